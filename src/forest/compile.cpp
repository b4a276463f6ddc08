#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "forest/plan.hpp"
#include "mesh/colour.hpp"

namespace holm::forest {
namespace {

constexpr double kFarthest = 1e9;

/// The index of the item whose `name` member is `name`.
template <typename Item>
std::size_t index_named(const std::vector<Item>& items, std::string Item::* member,
                        const std::string& name, std::string_view what, const std::string& origin) {
  const auto found = std::ranges::find(items, name, member);
  if (found == items.end()) {
    std::vector<std::string_view> known(items.size());
    std::ranges::transform(items, known.begin(), member);
    known.erase(std::ranges::unique(known).begin(), known.end());
    at_place(origin, [&] { fail("there is no {} \"{}\". {}", what, name, suggest(name, known)); });
  }
  return static_cast<std::size_t>(found - items.begin());
}

double total_weight(const std::vector<Share>& shares) {
  double total = 0;
  for (const Share& share : shares) {
    if (!std::isfinite(share.weight) || share.weight < 0) {
      at_place(share.origin, [&] { fail("the weight of \"{}\" must be 0 or more.", share.name); });
    }
    total += share.weight;
  }
  return total;
}

/// Sizes that are left out follow from the height and the shape.
void complete(Variant& variant) {
  struct Proportions {
    double crown;
    double base;
    double trunk;
  };
  constexpr std::array<Proportions, 6> kByShape{{{0.26, 0.4, 0.075},
                                                 {0.2, 0.25, 0.08},
                                                 {0.65, 0, 0.2},
                                                 {0.9, 0, 0.15},
                                                 {0.9, 0, 1},
                                                 {3, 0, 1}}};
  const Proportions& shape = kByShape[static_cast<std::size_t>(variant.shape)];
  const auto fill = [](std::vector<double>& range, const std::vector<double>& from, double factor) {
    range = range.empty() ? std::vector{from.front() * factor, from.back() * factor}
                          : std::vector{range.front(), range.back()};
  };
  if (variant.height.empty()) {
    fail("height is missing.");
  }
  for (const Param& param : describe(variant)) {
    if (const auto* const range = std::get_if<std::vector<double>*>(&param.field)) {
      at_place(param.name, [&] { check_plant_range(param.name, **range); });
    }
  }
  fill(variant.height, variant.height, 1);
  fill(variant.crown_radius, variant.height, shape.crown);
  fill(variant.crown_base, variant.height, shape.base);
  fill(variant.trunk_radius, variant.crown_radius, shape.trunk);
  for (std::size_t end = 0; end < 2; ++end) {
    if (variant.crown_base[end] >= variant.height[end]) {
      fail("\"{}\" has a crown-base of {} m, which must be under its height of {} m.", variant.name,
           variant.crown_base[end], variant.height[end]);
    }
    if (variant.trunk_radius[end] > variant.crown_radius[end]) {
      fail("\"{}\" has a trunk-radius of {} m, which is over its crown-radius of {} m.",
           variant.name, variant.trunk_radius[end], variant.crown_radius[end]);
    }
  }
}

Form form_of(const Variant& variant, const ForestRecipe& recipe) {
  const auto sizes = [&](std::size_t end) {
    const auto millimetres = [&](const std::vector<double>& range, double least) {
      return static_cast<float>(std::max(least, std::round(range[end] * 1000)));
    };
    return Sizes{millimetres(variant.trunk_radius, 1), millimetres(variant.crown_radius, 1),
                 millimetres(variant.crown_base, 0), millimetres(variant.height, 1)};
  };
  const auto limit = [](const std::vector<double>& range) {
    return range.empty()
               ? std::array{-HUGE_VALF, HUGE_VALF}
               : std::array{static_cast<float>(range.front()), static_cast<float>(range.back())};
  };
  const auto mask = [&](const std::string& name) -> const BitGrid* {
    const auto found = recipe.masks.find(name);
    if (!name.empty() && (found == recipe.masks.end() || found->second.cells() == 0)) {
      std::vector<std::string_view> known(recipe.masks.size());
      std::ranges::transform(recipe.masks, known.begin(),
                             [](const auto& one) { return std::string_view(one.first); });
      fail("there is no mask \"{}\". {}", name, suggest(name, known));
    }
    return name.empty() ? nullptr : &found->second;
  };
  Form form{sizes(0),
            sizes(1),
            {limit(variant.slope), limit(variant.altitude), limit(variant.moisture)},
            mask(variant.mask),
            mask(variant.avoid)};
  form.limits[1][0] =
      std::max(form.limits[1][0], static_cast<float>(recipe.params.sea_level.value_or(-HUGE_VAL)));
  form.limited = !variant.slope.empty() || !variant.altitude.empty() || !variant.moisture.empty() ||
                 recipe.params.sea_level || form.mask != nullptr || form.avoid != nullptr ||
                 recipe.avoid.cells() > 0;
  return form;
}

void add_options(const Stand& stand, const Share& kind, double share, const Plan& plan,
                 Planting& planting) {
  const std::vector<Variant>& variants = plan.recipe.variants;
  index_named(variants, &Variant::kind, kind.name, "kind", kind.origin);
  double total = 0;
  for (const Variant& variant : variants) {
    total += variant.kind == kind.name ? variant.weight : 0;
  }
  if (total == 0 && share > 0) {
    at_place(kind.origin, [&] { fail("every variant of \"{}\" has a weight of 0.", kind.name); });
  }
  for (std::uint32_t index = 0; index < variants.size(); ++index) {
    const Variant& variant = variants[index];
    if (variant.kind == kind.name && variant.weight * share > 0) {
      const bool own = variant.clumping > 0;
      const double part = share * variant.weight / total;
      const double clumping = own ? variant.clumping : stand.clumping;
      planting.options.push_back({index, part, part / (1 - clumping), clumping,
                                  1000 * (own ? variant.clump_size : stand.clump_size),
                                  hash_of(own ? variant.kind : stand.name)});
      planting.widest = std::max(planting.widest, plan.forms[index].most.crown);
      planting.limited = planting.limited || plan.forms[index].limited;
    }
  }
}

Planting planting_of(const Stand& stand, const Plan& plan) {
  // Gaps that cover this share of the ground are even, and still quick to find room for.
  constexpr double kCover = 0.35;
  Planting planting{{}, stand.count, 0, 0, 0, false, stand.name, stand.origin};
  const double total = total_weight(stand.kinds);
  if (total == 0 && stand.count > 0) {
    at_place(stand.origin, [&] {
      fail("the stand \"{}\" needs kinds, such as kinds = {{ oak = 3, pine = 1 }}.", stand.name);
    });
  }
  for (const Share& kind : stand.kinds) {
    add_options(stand, kind, total > 0 ? kind.weight / total : 0, plan, planting);
  }
  // The plants are as close as the most crowded of the clumps needs.
  double crowding = 1;
  for (const Option& option : planting.options) {
    crowding = std::max(crowding, 1 + (option.clumping == stand.clumping ? 1 : option.share) *
                                          option.clumping / (1 - option.clumping));
  }
  const auto side = static_cast<double>(plan.chunk);
  const double gap =
      2 * side * std::sqrt(kCover / (std::numbers::pi * std::max(stand.count, 1e-9) * crowding));
  planting.gap = static_cast<float>(std::floor(stand.evenness * std::min(gap, side / 2)));
  planting.set_aliases();
  return planting;
}

void add_area(const ForestArea& area, const std::vector<Planting>& stands, Plan& plan) {
  const ForestRecipe& recipe = plan.recipe;
  std::vector<float>& shares = plan.ground_shares.emplace_back(recipe.grounds.size());
  const double total = total_weight(area.ground);
  shares.front() = total > 0 ? 0 : 1;
  for (const Share& ground : area.ground) {
    shares[index_named(recipe.grounds, &GroundKind::name, ground.name, "ground", ground.origin)] +=
        static_cast<float>(total > 0 ? ground.weight / total : 0);
  }
  for (std::vector<Planting>& layer : plan.plantings) {
    layer.emplace_back();
  }
  for (const auto& [layer, stand, origin] : area.layers) {
    Planting& planting =
        plan.plantings[index_named(recipe.layers, &ForestLayer::name, layer, "layer", origin)]
            .back();
    const Planting& wanted =
        stands[index_named(recipe.stands, &Stand::name, stand, "stand", origin)];
    planting = area.weight > 0 && wanted.count > 0 ? wanted : Planting();
  }
  plan.area_ends.push_back(area.weight + (plan.area_ends.empty() ? 0 : plan.area_ends.back()));
}

void check_lengths(ForestRecipe& recipe) {
  constexpr std::size_t kMost = 255;
  constexpr std::size_t kMostLayers = 16;
  if (recipe.grounds.empty()) {
    recipe.grounds.push_back({"ground"});
  }
  if (recipe.areas.size() > kMost || recipe.grounds.size() > kMost ||
      recipe.layers.size() > kMostLayers) {
    fail("A forest has at most {} areas, {} grounds and {} layers.", kMost, kMost, kMostLayers);
  }
  check_params(recipe.params);
  const auto check_all = [](const auto& items) {
    std::ranges::for_each(items, [](const auto& item) { check_params(item); });
  };
  check_all(recipe.layers);
  check_all(recipe.grounds);
  check_all(recipe.variants);
  check_all(recipe.stands);
  check_all(recipe.areas);
  check_all(recipe.footprints);
  for (const Raster* const map : {&recipe.heights, &recipe.moisture}) {
    if (!std::ranges::all_of(map->values, [](float value) { return std::abs(value) < 1e6F; })) {
      fail("A map has a value that is not a number, or is over a million.");
    }
  }
}

}  // namespace

void Planting::set_aliases() {
  double total = 0;
  for (const Option& option : options) {
    total += option.weight;
  }
  std::vector<double> left(options.size());
  std::array<std::vector<std::uint32_t>, 2> light_and_heavy;
  auto& [light, heavy] = light_and_heavy;
  for (std::uint32_t index = 0; index < options.size(); ++index) {
    left[index] = options[index].weight * static_cast<double>(options.size()) / total;
    options[index].other = index;
    light_and_heavy[left[index] < 1 ? 0 : 1].push_back(index);
  }
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t small = light.back();
    const std::uint32_t large = heavy.back();
    light.pop_back();
    options[small].kept = static_cast<std::uint32_t>(std::ceil(left[small] * 65536));
    options[small].other = large;
    left[large] -= 1 - left[small];
    if (left[large] < 1) {
      heavy.pop_back();
      light.push_back(large);
    }
  }
}

void compile(Plan& plan) {
  ForestRecipe& recipe = plan.recipe;
  plan.notes = recipe.notes;
  ForestParams& params = recipe.params;
  check_lengths(recipe);
  plan.chunk = std::llround(params.chunk * 1000);
  params.chunk = static_cast<double>(plan.chunk) / 1000;
  params.map_extent = params.map_extent.value_or(params.world > 0 ? params.world : 6000);
  const auto half = static_cast<std::int32_t>(
      std::ceil((params.world > 0 ? params.world / 2 : kFarthest) / params.chunk));
  plan.bounds = {{-half, -half}, {half - 1, half - 1}};
  plan.solid = static_cast<float>(1 - params.overlap);
  for (Variant& variant : recipe.variants) {
    at_place(variant.origin, [&] {
      complete(variant);
      parse_colour(variant.colour);
      parse_colour(variant.bark);
      plan.forms.push_back(form_of(variant, recipe));
    });
  }
  for (const GroundKind& ground : recipe.grounds) {
    plan.ground_colours.push_back(
        at_place(ground.origin, [&] { return parse_colour(ground.colour); }));
  }
  std::vector<Planting> stands(recipe.stands.size());
  std::ranges::transform(recipe.stands, stands.begin(),
                         [&](const Stand& stand) { return planting_of(stand, plan); });
  plan.plantings.resize(recipe.layers.size());
  for (const ForestArea& area : recipe.areas) {
    add_area(area, stands, plan);
  }
  if (plan.area_ends.empty() || plan.area_ends.back() == 0) {
    fail("A forest needs an area whose weight is above 0.");
  }
  const double total = plan.area_ends.back();
  std::ranges::transform(plan.area_ends, plan.area_ends.begin(),
                         [&](double end) { return end / total; });
}

}  // namespace holm::forest
