#include <algorithm>

#include "base/fail.hpp"
#include "base/groups.hpp"
#include "holm/constraints.hpp"
#include "solver/domain.hpp"

namespace holm {
namespace {

/// Tracks the areas that can be reached from the anchors through decided cells, and the *openings*:
/// their exits into cells that are not decided yet. Deciding a cell costs only what it adds;
/// taking back a cell that was reached floods the region again.
class Connected : public Constraint {
 public:
  Connected(Grid grid, Connection connection)
      : grid_(std::move(grid)),
        wanted_(std::move(connection)),
        passages_(wanted_.passages.get()),
        seen_(grid_.cells(), solver::kNoTile),
        owners_(grid_.cells() * Passage::kMostAreas, kNobody) {}

  Cell check(const Domains& domains, std::span<const Cell> changed) override {
    const auto taken_back = [&](Cell cell) {
      return seen_[cell] != solver::kNoTile && seen_[cell] != solver::only_tile(domains[cell]);
    };
    if (parts_.empty() || std::ranges::any_of(changed, taken_back)) {
      start_over();
    }
    flood(domains);
    if (is_met()) {
      return kNoCell;
    }
    for (std::size_t anchor = 0; anchor < parts_.size(); ++anchor) {
      if (groups_.find(anchor) == anchor && parts_[anchor].openings == 0) {
        return parts_[anchor].latest;
      }
    }
    return kNoCell;
  }

  /// The part with the fewest openings is the nearest to being sealed off, so it goes first.
  Cell wanted_cell(const Domains& /*domains*/) override {
    const auto urgent = std::ranges::min_element(
        openings_, {}, [&](const Opening& opening) { return part_of(opening).openings; });
    return is_met() || urgent == openings_.end() ? kNoCell : urgent->cell;
  }

  void weigh(Cell cell, std::span<const Tile> tiles, std::span<double> weights) override {
    constexpr double kDeadEnd = 0.05;
    constexpr double kNeeded = 40;
    const auto opening = std::ranges::find(openings_, cell, &Opening::cell);
    if (opening == openings_.end()) {
      return;
    }
    const Part& part = part_of(*opening);
    const int storey = grid_.position(cell)[1];
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const Passage& passage = (*passages_)[tiles[i]];
      double factor = kDeadEnd;
      for_each_entry(passage, *opening, [&](std::uint8_t number) {
        const Passage::Area area = passage.areas[number];
        const bool needed =
            (area.goal && goals_ < wanted_.goals) || storey - area.descent < part.lowest;
        factor = std::max(factor, needed ? kNeeded : 1);
      });
      weights[i] *= factor;
    }
  }

 private:
  static constexpr std::uint32_t kNobody = UINT32_MAX;
  /// As the side of an opening: the anchor's own cell, whose area 0 is entered.
  static constexpr int kFromWithin = -1;

  struct Opening {
    Cell cell;
    int side;
    std::uint64_t places;
    std::uint32_t anchor;
  };

  /// What is known of the areas joined to an anchor, kept under the least of the anchors joined.
  struct Part {
    std::size_t openings = 0;
    int lowest = INT32_MAX;
    Cell latest = kNoCell;
  };

  Part& part_of(const Opening& opening) { return parts_[groups_.find(opening.anchor)]; }
  [[nodiscard]] bool is_met() const {
    return apart_ <= 1 && entered_ == parts_.size() && goals_ >= wanted_.goals;
  }

  template <typename Visit>
  static void for_each_entry(const Passage& passage, const Opening& opening, const Visit& visit) {
    if (opening.side == kFromWithin && !passage.areas.empty()) {
      visit(std::uint8_t{0});
    }
    for (const Exit& exit : passage.exits) {
      if (exit.direction == opening.side && (exit.places & opening.places) != 0) {
        visit(exit.area);
      }
    }
  }

  void start_over() {
    for (const Cell cell : seen_cells_) {
      seen_[cell] = solver::kNoTile;
      std::fill_n(&owners_[cell * Passage::kMostAreas], Passage::kMostAreas, kNobody);
    }
    seen_cells_.clear();
    openings_.clear();
    apart_ = wanted_.anchors.size();
    groups_ = Groups(apart_);
    parts_.assign(apart_, {1});
    goals_ = entered_ = 0;
    for (std::uint32_t anchor = 0; anchor < apart_; ++anchor) {
      openings_.push_back({wanted_.anchors[anchor], kFromWithin, 0, anchor});
    }
  }

  /// Goes through each opening whose cell is now decided, and through those that this adds.
  void flood(const Domains& domains) {
    std::size_t kept = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t index = 0; index < openings_.size(); ++index) {
      const Opening opening = openings_[index];
      const Tile tile = seen_[opening.cell] != solver::kNoTile
                            ? seen_[opening.cell]
                            : solver::only_tile(domains[opening.cell]);
      if (tile == solver::kNoTile) {
        openings_[kept++] = opening;
        continue;
      }
      if (seen_[opening.cell] == solver::kNoTile) {
        seen_[opening.cell] = tile;
        seen_cells_.push_back(opening.cell);
      }
      --part_of(opening).openings;
      part_of(opening).latest = opening.cell;
      for_each_entry((*passages_)[tile], opening, [&](std::uint8_t area) { enter(opening, area); });
    }
    openings_.resize(kept);
  }

  void enter(const Opening& opening, std::uint8_t area) {
    entered_ += opening.side == kFromWithin ? 1 : 0;
    std::uint32_t& owner = owners_[opening.cell * Passage::kMostAreas + area];
    if (owner != kNobody) {
      join(groups_.find(owner), groups_.find(opening.anchor));
      return;
    }
    owner = opening.anchor;
    const Passage& passage = (*passages_)[seen_[opening.cell]];
    Part& part = part_of(opening);
    goals_ += passage.areas[area].goal ? 1U : 0U;
    part.lowest = std::min(part.lowest, grid_.position(opening.cell)[1]);
    for (const Exit& exit : passage.exits) {
      if (const Link link = exit.area == area ? grid_.link(opening.cell, exit.direction) : Link{};
          link.cell != kNoCell) {
        openings_.push_back({link.cell, link.side, exit.places, opening.anchor});
        ++part.openings;
      }
    }
  }

  void join(std::size_t one, std::size_t other) {
    if (one != other) {
      Part& kept = parts_[std::min(one, other)];
      const Part& gone = parts_[std::max(one, other)];
      kept.openings += gone.openings;
      kept.lowest = std::min(kept.lowest, gone.lowest);
      groups_.join(one, other);
      --apart_;
    }
  }

  Grid grid_;
  Connection wanted_;
  const std::vector<Passage>* passages_;
  /// For each cell that the flood has come to, the tile that it had.
  std::vector<Tile> seen_;
  std::vector<Cell> seen_cells_;
  /// For each area of each cell, the anchor from which it was reached.
  std::vector<std::uint32_t> owners_;
  std::vector<Opening> openings_;
  std::vector<Part> parts_;
  Groups groups_{0};
  std::size_t apart_ = 0;
  std::size_t entered_ = 0;
  std::size_t goals_ = 0;
};

}  // namespace

std::unique_ptr<Constraint> connected(const Grid& grid, Connection connection) {
  const auto is_outside = [&](Cell cell) { return cell >= grid.cells(); };
  if (!connection.passages || connection.anchors.empty() ||
      std::ranges::any_of(connection.anchors, is_outside)) {
    fail("A connection needs passages, and one or more anchors in the grid.");
  }
  return std::make_unique<Connected>(grid, std::move(connection));
}

}  // namespace holm
