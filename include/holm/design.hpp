#pragma once

// What a designer asks of a map beyond its tiles' own rules. It speaks of the map's cells and the
// legend's entries, so it is the same for tile sets and learnt patterns.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "holm/raster.hpp"
#include "holm/tiles.hpp"

namespace holm {

/// For each entry of the legend, whether it is meant.
using Entries = std::vector<bool>;

/// Each rule has a name, for messages.
struct Design {
  /// Each of the cells holds one of the entries.
  struct Limit {
    std::string name;
    std::vector<Cell> cells;
    Entries entries;
  };

  /// The entries' weights are multiplied by a factor for each cell.
  struct Weight {
    std::vector<float> factors;
    Entries entries;
  };

  struct Count {
    std::string name;
    Entries entries;
    Cell least = 0;
    Cell most = UINT32_MAX;
  };

  /// No two cells with the entries are nearer than `distance` in a straight line; on a surface, in
  /// steps.
  struct Spacing {
    std::string name;
    Entries entries;
    double distance = 0;
  };

  /// A wish: the result comes as near as the rules allow.
  struct Share {
    std::string name;
    Entries entries;
    double share = 0;
  };

  /// Two neighbours are joined if each has an exit towards the other.
  struct Paths {
    static constexpr std::uint16_t kWalkable = 0x8000;

    std::string name;
    /// For each entry: 0, or `kWalkable` and a bit for each side with an exit.
    std::vector<std::uint16_t> exits;
    /// These are joined. Without any, all walkable cells are.
    std::vector<Cell> places{};
    bool loops = true;
  };

  std::vector<Limit> limits;
  std::vector<Weight> weights;
  std::vector<Count> counts;
  std::vector<Spacing> spacings;
  std::vector<Share> shares;
  std::vector<Paths> paths;
  /// Cells that are no part of the map. They get the legend's blank entry, and anything may lie
  /// beside them.
  std::vector<Cell> cut;
  /// A map to make valid with few changes, as `Draft::map`'s cells.
  std::vector<std::uint32_t> healed;
  /// The result's, if not the model's. It starts with the same entries.
  std::shared_ptr<const Legend> legend;
};

/// The same as users write it; docs/rules.md has the forms.
struct DesignParams {
  std::vector<std::string> pin;
  std::vector<std::string> ban;
  std::vector<std::string> cut;
  std::vector<std::string> weight;
  std::vector<std::string> least;
  std::vector<std::string> most;
  std::vector<std::string> apart;
  std::vector<std::string> share;
  std::vector<std::string> connect;
  std::vector<std::string> exits;
  std::vector<std::string> path;
  bool loops = true;
  std::vector<std::string> reroll;
  std::vector<std::string> lock;
  bool heal = false;

  bool operator==(const DesignParams&) const = default;
};

Params describe(DesignParams& params);

/// The files that the parameters name.
struct DesignInputs {
  std::optional<Draft> start;
  /// Gives a picture's shades from 0 to 1, by its name. Optional.
  std::function<Raster(const std::string&)> picture;
  /// Whether a name that starts with `@` is a picture's too.
  bool layers = false;
};

/// Takes the size from the start, if there is one. Throws `Error`, naming the parameter.
Design design_of(const TileModel& model, MapParams& map, const DesignParams& params,
                 const DesignInputs& inputs = {});

namespace design {
struct Plan;
}  // namespace design

/// Makes maps to a design. It can be used from any number of threads at once.
class Designer {
 public:
  /// Throws `Error` if the design does not suit the model or the size.
  Designer(TileModel model, const MapParams& params, Design design);

  /// The metrics include each share as asked and as got, and `changed` after healing. If the design
  /// is impossible, the explanation names a few of its rules that conflict, without any one of
  /// which the others no longer visibly do.
  [[nodiscard]] TileResult generate(std::uint64_t seed, const Control& control = {}) const;

  /// What a cell can still hold, as far as the design's limits visibly decide that.
  [[nodiscard]] Entries possible(Cell cell) const;

  [[nodiscard]] const TileModel& model() const;
  [[nodiscard]] const Design& design() const;
  /// With no cells, and the legend of the results.
  [[nodiscard]] const TileMap& blank_map() const;
  /// About how many bytes one result needs while it is made.
  [[nodiscard]] std::uint64_t memory() const;

 private:
  std::shared_ptr<const design::Plan> plan_;
};

}  // namespace holm
