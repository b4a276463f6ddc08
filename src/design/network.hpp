#pragma once

#include "base/groups.hpp"
#include "design/mender.hpp"

namespace holm::design {

/// The parts of a map's walkable cells. Patches that split no part keep it up to date, at the cost
/// of their own cells.
class Network {
 public:
  static constexpr std::uint32_t kNoPart = UINT32_MAX;

  struct Step {
    Cell cell;
    unsigned side;
  };

  /// What a patch does, as far as can be seen from it and its rim.
  struct Effect {
    /// Cells of the rim, or places, that it joined are no longer joined through it.
    bool splits = false;
    /// It joins some that it did not.
    bool joins = false;
    /// A new loop lies within it, or if it splits nothing, through it.
    bool loop_within = false;
    bool loop_through = false;
    /// The change in the number of parts, if it splits nothing.
    int parts = 0;
  };

  Network(const Mender& mender, const Design::Paths& paths);

  /// Finds the parts anew.
  void survey();

  /// From the last survey: a cell of each part but the largest, and a link of each loop.
  [[nodiscard]] const std::vector<Cell>& lesser_parts() const { return lesser_; }
  [[nodiscard]] const std::vector<Step>& loops() const { return loops_; }

  [[nodiscard]] std::uint32_t part_of(Cell cell) {
    return labels_[cell] == kNoPart ? kNoPart
                                    : static_cast<std::uint32_t>(parts_.find(labels_[cell]));
  }

  [[nodiscard]] bool is_linked(Cell cell, unsigned side) const {
    const Cell next = neighbours_->of(cell, side);
    return next != cell && meet(exits_at(cell), exits_at(next), {cell, side});
  }

  [[nodiscard]] Effect effect_of(const Patch& patch);
  /// The patch that was last looked at stays. It must split nothing.
  void keep();

 private:
  /// A cell of a patch or of its rim.
  struct Node {
    Cell cell;
    unsigned before;
    unsigned after;
    /// It is on the rim, or a place.
    bool fixed;
  };

  [[nodiscard]] bool meet(unsigned one, unsigned other, Step step) const {
    return (one >> step.side & other >> neighbours_->back(step.cell, step.side) & 1U) != 0;
  }
  [[nodiscard]] unsigned exits_at(Cell cell) const {
    return plan_->counts(cell) ? paths_->exits[(*shown_)[cell]] : 0U;
  }
  void link_nodes(const Patch& patch, Effect& effect);

  const Plan* plan_;
  const Neighbours* neighbours_;
  const Design::Paths* paths_;
  const std::vector<std::uint32_t>* shown_;
  std::vector<std::uint32_t> labels_;
  Groups parts_{0};
  std::vector<Cell> lesser_;
  std::vector<Step> loops_;

  /// For each cell, its node while a patch is looked at.
  std::vector<std::uint32_t> slots_;
  std::vector<Node> nodes_;
  std::size_t patch_nodes_ = 0;
  Groups before_{0};
  Groups after_{0};
  /// For each group of nodes, one that is fixed.
  std::vector<std::uint32_t> fixed_before_;
  std::vector<std::uint32_t> fixed_after_;
  /// The parts that the patch joins, each with the one that it goes into.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> merges_;
};

}  // namespace holm::design
