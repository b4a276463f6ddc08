#include "recipe/step.hpp"

#include <algorithm>

namespace holm {
namespace {

std::vector<Step> all_of(std::initializer_list<std::vector<Step> (*)()> groups) {
  std::vector<Step> steps;
  for (const auto group : groups) {
    std::ranges::move(group(), std::back_inserter(steps));
  }
  return steps;
}

}  // namespace

std::vector<Step> generator_steps() { return all_of({tile_steps, land_steps, forest_steps}); }

std::vector<Step> operation_steps() { return all_of({layer_steps, world_steps}); }

Params joined(std::initializer_list<Params> groups, std::span<const std::string_view> without) {
  Params all;
  for (const Params& group : groups) {
    std::ranges::copy_if(group, std::back_inserter(all), [&](const Param& param) {
      return std::ranges::count(without, param.name) == 0;
    });
  }
  return all;
}

}  // namespace holm
