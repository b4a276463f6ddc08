#include <algorithm>
#include <numeric>
#include <random>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "formats/html.hpp"
#include "survey/charts.hpp"
#include "survey/survey.hpp"

namespace holm {
namespace {

constexpr std::string_view kStyle = R"(
.row { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); gap: 1rem }
figure { margin: 0; font-size: 13px } img { width: 100%; image-rendering: pixelated }
svg text { font-size: 10px; fill: #555 } .end { text-anchor: end }
svg path { fill: none; stroke: #888 } rect { fill: #3b7ea1 } circle { fill: #3b7ea1; opacity: .35 }
table { border-collapse: collapse } td, th { padding: .15rem 1.2rem .15rem 0; text-align: left;
  overflow-wrap: normal; vertical-align: top; border-bottom: 1px solid #e4e4e0 } h2 { margin: 1.8rem 0 .5rem }
)";

using Cells = std::vector<std::string>;

std::string table(const Cells& head, const std::vector<Cells>& rows) {
  std::string text = fmt::format("<table><tr><th>{}</th></tr>\n", fmt::join(head, "</th><th>"));
  for (Cells row : rows) {
    std::ranges::transform(row, row.begin(), escaped);
    text += fmt::format("<tr><td>{}</td></tr>\n", fmt::join(row, "</td><td>"));
  }
  return text + "</table>\n";
}

std::string failures(std::span<const SurveyRun> runs) {
  constexpr std::size_t kExamples = 6;
  std::map<std::string, std::vector<const SurveyRun*>> failed;
  std::map<std::string, std::int64_t> rejected;
  for (const SurveyRun& run : runs) {
    if (!run.ok) {
      failed[run.cause].push_back(&run);
    }
    for (const auto& [cause, count] : run.rejections) {
      rejected[cause] += count;
    }
  }
  std::vector<Cells> rows;
  for (const auto& [cause, all] : failed) {
    std::string seeds;
    for (const SurveyRun* const run : std::span(all).first(std::min(all.size(), kExamples))) {
      seeds += fmt::format("{}{}", seeds.empty() ? "" : ", ", run->seed);
    }
    rows.push_back({cause, std::to_string(all.size()), seeds, all.front()->message});
  }
  const std::string text =
      "<h2>Failures</h2>" +
      (rows.empty() ? "<p>None.</p>" : table({"Cause", "Seeds", "Such as", "The first"}, rows));
  rows.clear();
  for (const auto& [cause, count] : rejected) {
    rows.push_back({cause, std::to_string(count)});
  }
  return text + (rows.empty() ? "" : "<h2>Rejected tries</h2>" + table({"Cause", "Tries"}, rows));
}

std::string times(std::span<const SurveyRun> runs) {
  std::vector<double> values(runs.size());
  std::ranges::transform(runs, values.begin(), &SurveyRun::milliseconds);
  const Series time("ms", std::move(values));
  Cells row;
  for (const double share : {0.5, 0.9, 0.99, 1.0}) {
    row.push_back(figure_of(time.percentile(share)));
  }
  row.push_back(std::to_string(std::ranges::max_element(runs, {}, &SurveyRun::milliseconds)->seed));
  return "<h2>Time, in milliseconds</h2>" +
         table({"Median", "90%", "99%", "Most", "Slowest seed"}, {row});
}

std::string metrics(std::span<const Series> varying, std::span<const Series> all) {
  std::string text = "<h2>Metrics</h2><div class=\"row\">";
  std::ranges::for_each(varying, [&](const Series& series) { text += histogram(series); });
  Cells constant;
  for (const Series& series : all) {
    if (!series.varies()) {
      constant.push_back(
          fmt::format("{} {}", escaped(series.name), figure_of(series.sorted.front())));
    }
  }
  text += constant.empty()
              ? "</div>"
              : fmt::format("</div><p>Always the same: {}.</p>\n", fmt::join(constant, ", "));
  // A pair that is nearly one line says the same thing twice, so it comes last.
  constexpr std::size_t kMostCompared = 60;
  constexpr std::size_t kPlots = 8;
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t b = 0; b < std::min(varying.size(), kMostCompared); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      const double strength = std::abs(correlation(varying[a], varying[b]));
      pairs.emplace_back(strength > 0.97 ? 0 : -strength, a, b);
    }
  }
  std::ranges::sort(pairs);
  pairs.resize(std::min(pairs.size(), kPlots));
  text += pairs.empty() ? "<div>" : "<h2>Metrics that move together</h2><div class=\"row\">";
  for (const auto& [rank, a, b] : pairs) {
    text += scatter_plot(varying[a], varying[b]);
  }
  return text + "</div>\n";
}

std::string unused_tiles(std::span<const SurveyRun> valid, std::span<const SurveyTile> tiles) {
  std::vector<std::size_t> counts(tiles.size());
  for (const SurveyRun& run : valid) {
    for (std::size_t tile = 0; tile < std::min(tiles.size(), run.tiles.size()); ++tile) {
      counts[tile] += run.tiles[tile] == '1' ? 1U : 0U;
    }
  }
  std::map<std::string, std::array<std::string, 2>> by_step;
  for (std::size_t tile = 0; const auto& [step, name] : tiles) {
    const std::size_t count = counts[tile++];
    std::string& list = by_step[step][count == 0 ? 0 : 1];
    if (count * 20 < valid.size()) {
      list += (list.empty() ? "" : ", ") + name;
    }
  }
  std::vector<Cells> rows;
  rows.reserve(by_step.size());
  for (const auto& [step, lists] : by_step) {
    rows.push_back(
        {step, lists[0].empty() ? "none" : lists[0], lists[1].empty() ? "none" : lists[1]});
  }
  return rows.empty()
             ? ""
             : "<h2>Unused tiles</h2>" + table({"Step", "In no result", "In under 5%"}, rows);
}

std::string duplicates(std::span<const SurveyRun> valid) {
  constexpr std::size_t kListed = 10;
  const Likeness likeness = likeness_of(valid);
  std::string text = fmt::format(
      "<h2>Near duplicates</h2><p>Results that equal an earlier one: {}.", likeness.repeats);
  if (likeness.compared > 1) {
    text += fmt::format(
        " Two of the first {} differ in {:.0f}% of their sampled cells on average. Results within "
        "a quarter of that of an earlier one: {}.",
        likeness.compared, 100 * likeness.usual, likeness.near.size());
  }
  std::vector<Cells> rows;
  for (const Likeness::Pair& pair :
       std::span(likeness.near).first(std::min(likeness.near.size(), kListed))) {
    rows.push_back({fmt::format("{} and {}", pair.first, pair.second),
                    fmt::format("{:.1f}%", 100 * pair.difference)});
  }
  return text + "</p>\n" + (rows.empty() ? "" : table({"Seeds", "Difference"}, rows));
}

struct Shot {
  std::int64_t seed;
  std::string caption;
};

/// The picture that `holm run` would write, made small. Writers take only files.
std::string picture_of(const Pipeline& pipeline, const Shot& shot, const Control& control) {
  constexpr std::size_t kLongest = 400;
  const Path path =
      std::filesystem::temp_directory_path() /
      fmt::format("holm-{:08x}{:08x}.png", std::random_device()(), std::random_device()());
  const Made made = pipeline.make(static_cast<std::uint64_t>(shot.seed), control);
  if (!made.report.ok || !made.write({part_for("", path, pipeline.parts()), path}, control) ||
      control.cancelled()) {
    return "";
  }
  std::string image;
  try {
    const Image full = load_image(path);
    const std::size_t longest = std::max({full.width, full.height, kLongest});
    const Atlas small = resized({full.width, full.height, full.pixels},
                                std::max<std::size_t>(1, full.width * kLongest / longest),
                                std::max<std::size_t>(1, full.height * kLongest / longest));
    image = fmt::format(R"(<img alt="Seed {}" src="{}">)", shot.seed,
                        data_address({small.width, small.height, small.pixels}));
  } catch (const Error&) {
    image = "<p>The picture is too large to show.</p>";
  }
  std::filesystem::remove(path);
  return fmt::format("<figure>{}<figcaption>Seed {}{}</figcaption></figure>\n", image, shot.seed,
                     escaped(shot.caption));
}

std::string gallery(std::string_view title, std::span<const Shot> shots, const Pipeline& pipeline,
                    const Control& control) {
  std::vector<std::string> figures(shots.size());
  const auto at_once = static_cast<int>(std::clamp<std::uint64_t>(
      pipeline.most_at_once(), 1, static_cast<std::uint64_t>(thread_count(control.threads))));
  run_each(shots.size(), at_once, [&](std::size_t index) {
    figures[index] = picture_of(pipeline, shots[index], {control.cancel, {}, 1});
  });
  return shots.empty() ? ""
                       : fmt::format("<h2>{}</h2><div class=\"row\">{}</div>\n", title,
                                     fmt::join(figures, ""));
}

/// 0 for a metric that the recipe names, 2 for one that tells of the work or a place, and else 1.
int dullness(const std::string& name, const Demands& demands) {
  static constexpr auto kDull =
      names("choices", "revisions", "backtracks", "repairs", "rewinds", "restarts", "tries",
            "attempts", "actions", "candidates", "x", "z");
  for (const std::vector<Span>* const spans :
       {&demands.required, &demands.targets, &demands.difficulty}) {
    if (name == "difficulty" || std::ranges::count(*spans, name, &Span::name) > 0) {
      return 0;
    }
  }
  return std::ranges::count(kDull, split(name, '.').back()) > 0 ? 2 : 1;
}

/// The extremes are of the least dull metrics, and among those of the ones with the furthest ends.
std::string pictures(std::span<const SurveyRun> valid, std::span<const Series> varying,
                     const Pipeline& pipeline, const Control& control) {
  constexpr std::size_t kInRow = 4;
  if (std::ranges::none_of(pipeline.parts(), [](const ResultPart& part) {
        return std::ranges::count(part.extensions, ".png") > 0;
      })) {
    return "";
  }
  std::vector<Shot> typical;
  for (const std::size_t run : by_typicality(varying, valid.size())) {
    if (typical.size() < kInRow) {
      typical.push_back({valid[run].seed, ""});
    }
  }
  std::vector<std::tuple<int, double, const Series*>> ranked;
  ranked.reserve(varying.size());
  for (const Series& series : varying) {
    ranked.emplace_back(dullness(series.name, pipeline.demands()),
                        (series.sorted.front() - series.sorted.back()) / series.deviation, &series);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kInRow));
  std::vector<Shot> extreme;
  for (const auto& [dull, spread, series] : ranked) {
    for (const auto& [word, value] :
         {std::pair("least", series->sorted.front()), std::pair("most", series->sorted.back())}) {
      const auto run = static_cast<std::size_t>(std::ranges::find(series->values, value) -
                                                series->values.begin());
      extreme.push_back(
          {valid[run].seed, fmt::format(": {} {}, {}", word, series->name, figure_of(value))});
    }
  }
  return gallery("Typical seeds", typical, pipeline, control) +
         gallery("Extreme seeds", extreme, pipeline, control);
}

}  // namespace

std::string survey_page(const Pipeline& pipeline, const Seeds& seeds, SurveyStore& store,
                        const Control& control) {
  std::vector<SurveyRun> runs = store.runs(seeds);
  const SurveyIdentity identity = store.identity();
  const std::size_t count = runs.size();
  const std::string outcomes = runs.empty() ? "" : failures(runs) + times(runs);
  std::erase_if(runs, [](const SurveyRun& run) { return !run.ok; });
  std::string page =
      page_head("Survey of " + identity.recipe, kStyle) +
      fmt::format(
          "<p><strong>{} of {} seeds gave a result.</strong> They are from {} to {}{}, under Holm "
          "{}.</p>\n{}",
          runs.size(), count, seeds.first, seeds.last,
          seeds.shard.count > 1
              ? fmt::format(" (shard {}/{})", seeds.shard.index + 1, seeds.shard.count)
              : "",
          escaped(identity.release), outcomes);
  if (!runs.empty()) {
    const std::vector<Series> all = series_of(runs);
    std::vector<Series> varying;
    std::ranges::copy_if(all, std::back_inserter(varying), &Series::varies);
    page += pictures(runs, varying, pipeline, control) + metrics(varying, all) +
            unused_tiles(runs, store.tiles()) + duplicates(runs);
  }
  return page + "</body></html>\n";
}

}  // namespace holm
