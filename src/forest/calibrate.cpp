// How many tries give a count depends on the crowns, the clumps and the taller layers. So each
// planting is sown once on a sample of its area, the same for every seed, until it has its count.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "forest/site.hpp"

namespace holm::forest {
namespace {

/// More than this many tries for each plant find hardly any more room.
constexpr double kMostTries = 50;

struct Trial {
  /// In a chunk.
  double count = 0;
  /// The plants of each variant.
  std::map<std::uint32_t, double> by_variant;
  double plants = 0;
};

/// Enough for a steady count, but not so much that the taller layers take long.
double sample_chunks(const Plan& plan, std::size_t layer, std::size_t area) {
  const Planting& planting = plan.plantings[layer][area];
  const bool clumped = std::ranges::any_of(
      planting.options, [](const Option& option) { return option.clumping > 0; });
  double taller = 1;
  for (std::size_t above = 0; above < layer; ++above) {
    taller += plan.plantings[above][area].count;
  }
  const double rarest = std::ranges::min(planting.options, {}, &Option::share).share;
  return std::min({std::clamp(40 / rarest, clumped ? 10000.0 : 2000.0, 40000.0) / planting.count,
                   8000 / taller, 2500.0});
}

/// Sets the planting's rounds.
Trial try_out(Site& site, std::size_t layer, Planting& planting, double chunks) {
  const auto chunk = static_cast<double>(site.plan().chunk);
  const auto side =
      static_cast<Millimetres>(std::max(chunk * std::sqrt(chunks), 12.0 * planting.widest));
  chunks = static_cast<double>(side) * static_cast<double>(side) / (chunk * chunk);
  // The sample must hold many clumps, however large they really are.
  double open = 0;
  std::vector<double> clump_sizes;
  clump_sizes.reserve(planting.options.size());
  for (Option& option : planting.options) {
    open += option.share / (1 - option.clumping);
    clump_sizes.push_back(std::exchange(
        option.clump_size, std::min(option.clump_size, static_cast<double>(side) / 30)));
  }
  std::size_t round = 0;
  double tries = 0;
  double before = 0;
  float rounds = 0;
  Trial trial;
  planting.rounds = kRounds;
  const auto after_round = [&](const std::vector<Sown>& plants) {
    const auto square = static_cast<double>(square_of_round(round));
    tries += chunk * chunk / (square * square);
    const double count = static_cast<double>(plants.size()) / chunks;
    const double share = count > planting.count ? (planting.count - before) / (count - before) : 1;
    rounds = static_cast<float>(static_cast<double>(round++) + share);
    trial.count = std::min(count, planting.count);
    before = count;
    return count < planting.count &&
           tries < kMostTries * open * std::max(count, planting.count / 20);
  };
  const auto margin = static_cast<Millimetres>(std::max(planting.gap, 2 * planting.widest));
  for (const Sown& plant :
       sow(site, layer, {0, 0, side, side}, margin, after_round).value_or(std::vector<Sown>())) {
    ++trial.by_variant[plant.variant];
    ++trial.plants;
  }
  planting.rounds = rounds;
  for (std::size_t index = 0; index < clump_sizes.size(); ++index) {
    planting.options[index].clump_size = clump_sizes[index];
  }
  return trial;
}

/// Large plants find room less often, and so need more of the tries. False if chance explains all.
bool rebalance(Planting& planting, Trial& trial) {
  const auto is_off = [&](const Option& option) {
    const double expected = option.share * trial.plants;
    return std::abs(trial.by_variant[option.variant] - expected) >
           2.5 * std::sqrt(expected * (1 - option.share)) + 1;
  };
  if (std::ranges::none_of(planting.options, is_off)) {
    return false;
  }
  for (Option& option : planting.options) {
    option.weight *= std::clamp(
        (option.share * trial.plants + 8) / (trial.by_variant[option.variant] + 8), 0.4, 2.5);
  }
  planting.set_aliases();
  return true;
}

std::vector<std::string> calibrate_area(Plan& plan, std::size_t area) {
  constexpr int kMostTrials = 7;
  std::vector<std::string> notes;
  Site site(plan, 0, static_cast<std::uint8_t>(area));
  for (std::size_t layer = 0; layer < plan.plantings.size(); ++layer) {
    Planting& planting = plan.plantings[layer][area];
    if (planting.options.empty()) {
      continue;
    }
    const double chunks = sample_chunks(plan, layer, area);
    Trial trial = try_out(site, layer, planting, chunks);
    for (int trials = 1;
         trials < kMostTrials && trial.count == planting.count && rebalance(planting, trial);
         ++trials) {
      trial = try_out(site, layer, planting, chunks);
    }
    for (const Option& option : planting.options) {
      const double expected = option.share * trial.plants;
      if (const double got = trial.by_variant[option.variant];
          got < 0.85 * expected - 3 * std::sqrt(expected)) {
        notes.push_back(
            fmt::format("{}{}\"{}\" should be {:.1f}% of the stand \"{}\", but finds room for only "
                        "{:.1f}%. Make it smaller, or give it a layer of its own.",
                        planting.origin, planting.origin.empty() ? "" : ": ",
                        plan.recipe.variants[option.variant].name, 100 * option.share,
                        planting.stand, 100 * got / trial.plants));
      }
    }
    if (trial.count < 0.95 * planting.count) {
      notes.push_back(
          fmt::format("{}{}the stand \"{}\" asks for {} plants a chunk, but only about {:.{}f} fit "
                      "as the {} of \"{}\". Lower its count, or "
                      "make its crowns smaller or lower than the crown bases above.",
                      planting.origin, planting.origin.empty() ? "" : ": ", planting.stand,
                      planting.count, trial.count, trial.count < 10 ? 1 : 0,
                      plan.recipe.layers[layer].name, plan.recipe.areas[area].name));
    }
  }
  return notes;
}

}  // namespace

void calibrate(Plan& plan, const Control& control) {
  run_in_order(plan.recipe.areas.size(), control.threads, [&](std::uint64_t area) -> Sequel {
    return [&plan, notes = calibrate_area(plan, static_cast<std::size_t>(area))] {
      std::ranges::copy(notes, std::back_inserter(plan.notes));
    };
  });
}

}  // namespace holm::forest
