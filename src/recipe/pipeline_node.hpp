#pragma once

#include <algorithm>

#include "recipe/pipeline.hpp"

namespace holm {

struct Pipeline::Node {
  StepText text;
  Configured configured;
  /// The steps whose layers it takes.
  std::set<std::size_t> needs{};
  /// From the rehearsal. If it needs no step, this also makes its results.
  std::shared_ptr<const Maker> maker{};
  std::vector<LayerName> layers{};
  /// The maker's `own_parts`, and then its other masks and numbers.
  std::vector<ResultPart> parts{};
  std::size_t own_parts = 0;
  /// `STEP.PART` for each.
  std::vector<std::string> part_names{};

  [[nodiscard]] bool is_layer(std::string_view part) const {
    return std::ranges::count(std::span(parts).subspan(own_parts), part, &ResultPart::name) > 0;
  }

  /// With the step's name and the separator before it, unless this is a verb.
  [[nodiscard]] std::string own(std::string_view what, std::string_view separator = ".") const {
    return text.name.empty() ? std::string(what)
                             : text.name + std::string(separator) + std::string(what);
  }
};

}  // namespace holm
