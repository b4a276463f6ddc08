#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <vector>

#include "holm/doctor.hpp"
#include "holm/tileset.hpp"
#include "tileset/survival.hpp"

namespace holm::doctor {

using Direction = std::uint32_t;
using Kind = Finding::Kind;
using Severity = Finding::Severity;

constexpr Direction opposite(Direction direction) { return direction ^ 1U; }

/// A model as its author sees it: modules with named sides.
class Chart {
 public:
  /// Of a model as it is drawn.
  explicit Chart(const TileModel& model);

  [[nodiscard]] const TileModel& model() const { return *model_; }
  [[nodiscard]] const Rules& rules() const { return model_->rules; }
  /// Whether its tiles were learnt as patterns, which nobody can edit one by one.
  [[nodiscard]] bool patterned() const { return patterned_; }

  /// The tiles of each module, as drawn first.
  [[nodiscard]] const std::vector<std::vector<Tile>>& modules() const { return modules_; }
  [[nodiscard]] std::size_t module_of(Tile tile) const { return module_of_[tile]; }
  [[nodiscard]] std::string module_name(Tile tile) const;
  /// Those of the tiles' modules, each once, cut short if they are many.
  [[nodiscard]] std::string module_names(std::span<const Tile> tiles) const;
  /// In quotes, and with no orientation if it is as drawn.
  [[nodiscard]] std::string name(Tile tile) const;
  [[nodiscard]] bool is_as_drawn(Tile tile) const;

  [[nodiscard]] Direction directions() const { return static_cast<Direction>(sides_.size()); }
  [[nodiscard]] Side side(Direction direction) const { return sides_[direction]; }
  [[nodiscard]] Direction direction_of(Side side) const;
  [[nodiscard]] std::string_view side_name(Direction direction) const;

  /// Empty without socket words.
  [[nodiscard]] std::string_view socket_words(Tile tile, Direction direction) const;
  /// A kit's socket; 0 in other models.
  [[nodiscard]] std::uint32_t kit_socket(Tile tile, Direction direction) const;
  [[nodiscard]] bool is_square() const { return model_->legend->lattice == Lattice::kSquares; }
  /// A triangle has only every other side.
  [[nodiscard]] bool has_side(Tile tile, Direction direction) const;
  /// Whether the face lies between two cells of one module, or is not there.
  [[nodiscard]] bool is_inner(Tile tile, Direction direction) const;
  /// Whether two tiles fit, or would but for a deny rule.
  [[nodiscard]] bool would_fit(Tile tile, Direction direction, Tile other) const;

  /// For each tile: whether it may face out of a map that way.
  [[nodiscard]] const std::vector<bool>& outward(Direction direction) const {
    return outward_[direction];
  }
  /// Which of the tiles can be in a large map that ends only at its top, its bottom and `borders`.
  [[nodiscard]] Survival survival(std::vector<bool> present,
                                  std::span<const Side> borders = {}) const;
  /// The same for all tiles and no borders.
  [[nodiscard]] const Survival& inland() const { return inland_; }
  /// The largest family of those.
  [[nodiscard]] const std::vector<bool>& main_family() const { return main_family_; }

  /// A finding about the module of the first tile.
  [[nodiscard]] Finding finding(Kind kind, Severity severity, std::vector<Tile> tiles,
                                std::string cause, std::string mend) const;
  /// Two neighbours as they lie; nothing if one is above the other.
  [[nodiscard]] std::vector<Finding::Placed> sketch(Tile tile, Direction direction,
                                                    Tile other) const;

 private:
  const TileModel* model_;
  bool patterned_;
  std::span<const Side> sides_;
  std::vector<std::vector<Tile>> modules_;
  std::vector<std::size_t> module_of_;
  std::vector<std::vector<bool>> outward_;
  Survival inland_;
  std::vector<bool> main_family_;
};

/// Whether any of the tiles is marked.
bool any_of(std::span<const Tile> tiles, const std::vector<bool>& marks);

}  // namespace holm::doctor
