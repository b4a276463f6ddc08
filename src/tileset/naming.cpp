#include "tileset/naming.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "tileset/sides.hpp"

namespace holm {

std::vector<std::string_view> names_of(const Tileset& tileset) {
  std::vector<std::string_view> names(tileset.modules.size());
  std::ranges::transform(tileset.modules, names.begin(), &Module::name);
  return names;
}

std::vector<Orientation> allowed_orientations(bool turn, bool mirror, Lattice lattice) {
  std::vector<Orientation> allowed;
  for (int number = 0; std::cmp_less(number, 2 * turns_in(lattice)); ++number) {
    const Orientation orientation = orientation_of(number, lattice);
    if ((turn || twelfths_of(orientation) == 0) && (mirror || !is_mirrored(orientation))) {
      allowed.push_back(orientation);
    }
  }
  return allowed;
}

std::vector<Tile> turned_tiles(std::span<const TilesOfModule> modules, Tile tiles,
                               Lattice lattice) {
  std::vector<Tile> turned(tiles, UINT32_MAX);
  for (const TilesOfModule& module : modules) {
    for (Orientation orientation = 0; orientation < kAllOrientations; ++orientation) {
      const std::vector<Tile>& after = module[compose(orientation, orientation_of(1, lattice))];
      for (std::size_t part = 0; part < std::min(after.size(), module[orientation].size());
           ++part) {
        turned[module[orientation][part]] = after[part];
      }
    }
  }
  return turned;
}

std::vector<std::size_t> find_modules(Names names, std::string_view pattern) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (matches(pattern, names[index])) {
      found.push_back(index);
    }
  }
  if (found.empty()) {
    fail("no tile is named \"{}\". {}", pattern, suggest(pattern, names));
  }
  return found;
}

std::pair<std::string_view, std::optional<Orientation>> split_orientation(Names names,
                                                                          std::string_view text,
                                                                          Lattice lattice) {
  text = trim(text);
  const std::size_t space = text.rfind(' ');
  const std::optional<int> number =
      space == std::string_view::npos ? std::nullopt : parse_number<int>(text.substr(space));
  if (!number || std::ranges::count(names, text) > 0) {
    return {text, std::nullopt};
  }
  if (*number < 0 || std::cmp_greater_equal(*number, 2 * turns_in(lattice))) {
    fail("\"{}\" has the orientation {}; it must be from 0 to {}.", text, *number,
         2 * turns_in(lattice) - 1);
  }
  return {trim(text.substr(0, space)), orientation_of(*number, lattice)};
}

std::vector<bool> members_of(std::span<const Subset> subsets, Names names, std::string_view wanted,
                             std::string_view origin) {
  std::vector<bool> members(names.size(), wanted.empty());
  if (wanted.empty()) {
    return members;
  }
  const auto subset = std::ranges::find(subsets, wanted, &Subset::name);
  if (subset == subsets.end()) {
    std::vector<std::string_view> known(subsets.size());
    std::ranges::transform(subsets, known.begin(), &Subset::name);
    at_place(origin,
             [&] { fail("there is no subset \"{}\". {}", wanted, suggest(wanted, known)); });
  }
  for (const std::string& pattern : subset->modules) {
    for (const std::size_t index :
         at_place(subset->origin, [&] { return find_modules(names, pattern); })) {
      members[index] = true;
    }
  }
  return members;
}

}  // namespace holm
