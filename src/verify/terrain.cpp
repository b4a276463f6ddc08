#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "holm/verify.hpp"

namespace holm {
namespace {

std::optional<std::string> fault_of(const Terrain& terrain, std::size_t number) {
  const auto& path = terrain.rivers[number].path;
  const Raster& heights = terrain.heights;
  if (path.size() < 2 || std::ranges::any_of(path, [&](auto at) {
        return at[0] >= heights.width || at[1] >= heights.height;
      })) {
    return "has no length, or leaves the map";
  }
  for (std::size_t index = 1; index < path.size(); ++index) {
    const auto [x, y] = path[index];
    const auto [from_x, from_y] = path[index - 1];
    if (std::max(std::max(x, from_x) - std::min(x, from_x),
                 std::max(y, from_y) - std::min(y, from_y)) != 1) {
      return fmt::format("has a gap before ({}, {})", x, y);
    }
    if (heights.at(x, y) > heights.at(from_x, from_y)) {
      return fmt::format("rises at ({}, {})", x, y);
    }
  }
  const auto [x, y] = path.back();
  const bool joins = std::ranges::any_of(
      std::span(terrain.rivers).first(number),
      [&](const River& other) { return std::ranges::count(other.path, path.back()) > 0; });
  const bool on_edge = x == 0 || y == 0 || x + 1 == heights.width || y + 1 == heights.height;
  if (heights.at(x, y) > terrain.sea_level && !joins && !on_edge) {
    return fmt::format("ends on dry land at ({}, {})", x, y);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_fault(const Terrain& terrain, std::optional<double> land) {
  const std::vector<float>& heights = terrain.heights.values;
  if (!std::ranges::all_of(heights, [&](float height) {
        return height >= terrain.min_height && height <= terrain.max_height;
      })) {
    return "A height is outside the stated range.";
  }
  const auto dry =
      std::ranges::count_if(heights, [&](float height) { return height > terrain.sea_level; });
  if (const double share = static_cast<double>(dry) / static_cast<double>(heights.size());
      land && std::abs(share - *land) > 0.02) {
    return fmt::format("Land is {:.3f} of the map, and {} was asked for.", share, *land);
  }
  for (std::size_t number = 0; number < terrain.rivers.size(); ++number) {
    if (const std::optional<std::string> fault = fault_of(terrain, number)) {
      return fmt::format("River {} {}.", number, *fault);
    }
  }
  return std::nullopt;
}

}  // namespace holm
