#include "tileset/naming.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {

std::vector<std::string_view> names_of(const Tileset& tileset) {
  std::vector<std::string_view> names(tileset.modules.size());
  std::ranges::transform(tileset.modules, names.begin(), &Module::name);
  return names;
}

std::vector<Orientation> allowed_orientations(bool turn, bool mirror) {
  std::vector<Orientation> allowed;
  for (Orientation orientation = 0; orientation < kOrientations; ++orientation) {
    if ((turn || turns_of(orientation) == 0) && (mirror || !is_mirrored(orientation))) {
      allowed.push_back(orientation);
    }
  }
  return allowed;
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
                                                                          std::string_view text) {
  text = trim(text);
  const std::size_t space = text.rfind(' ');
  const std::optional<int> number =
      space == std::string_view::npos ? std::nullopt : parse_number<int>(text.substr(space));
  if (!number || std::ranges::count(names, text) > 0) {
    return {text, std::nullopt};
  }
  if (*number < 0 || std::cmp_greater_equal(*number, kOrientations)) {
    fail("\"{}\" has the orientation {}; it must be from 0 to 7.", text, *number);
  }
  return {trim(text.substr(0, space)), *number};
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
