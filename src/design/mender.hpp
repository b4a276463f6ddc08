#pragma once

#include <algorithm>
#include <utility>

#include "design/plan.hpp"
#include "solver/patcher.hpp"

namespace holm::design {

/// Cells of the map that have just been solved again, and what they showed before.
struct Patch {
  std::vector<Cell> cells;
  std::vector<std::uint32_t> before;
};

/// What helps a solve towards a rule that patches could not meet. It binds only that solve.
struct Hints {
  std::vector<Design::Limit> limits;
  /// Each has one factor, for every cell.
  std::vector<Design::Weight> weights;
};

class Mender;

/// A rule that is met by patching a finished map.
class Goal {
 public:
  Goal() = default;
  Goal(const Goal&) = delete;
  Goal(Goal&&) = delete;
  Goal& operator=(const Goal&) = delete;
  Goal& operator=(Goal&&) = delete;
  virtual ~Goal() = default;

  /// Patches until the rule holds. False if it gives up.
  virtual bool pursue() = 0;
  /// Once it has given up. Hints get stronger with the `attempt`, from 1 on.
  virtual Hints hints(unsigned attempt) = 0;
  /// Once it holds: whether it still would after the patch.
  [[nodiscard]] virtual bool allows(const Patch& patch) = 0;
  /// The patch that it has just allowed stays.
  virtual void keep(const Patch& /*patch*/) {}
};

/// A finished map, and the means to change a little of it at a time while it stays valid.
class Mender {
 public:
  /// A set of entries, as `add_set` numbers them.
  using Set = std::size_t;

  struct Need {
    Cell cell;
    Set set;
  };

  Mender(const Plan& plan, std::vector<Tile> tiles, std::uint64_t seed, const Control& control);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  /// The entry that each cell shows.
  [[nodiscard]] const std::vector<std::uint32_t>& shown() const { return shown_; }
  [[nodiscard]] Random& random() { return patcher_.random(); }
  [[nodiscard]] bool cancelled() const { return control_->cancelled(); }

  Set add_set(Entries entries);
  /// Whether the pins leave the cell any of the set.
  [[nodiscard]] bool can_show(Need need) {
    return plan_->counts(need.cell) &&
           solver::overlap(patcher_.possible(plan_->sources[need.cell]), tiles_for(need));
  }

  /// Solves again within `radius` of the needs' cells, with as few changes as it easily can unless
  /// `afresh`. The patch stays if `accept` and all guards allow it.
  bool attempt(std::span<const Need> needs, std::size_t radius, bool afresh,
               const std::function<bool(const Patch&)>& accept);

  /// From now on, every patch must keep this goal met.
  void guard(std::unique_ptr<Goal> goal) { guards_.push_back(std::move(goal)); }

 private:
  solver::ConstDomain tiles_for(Need need) { return sets_[need.set].tiles_for(need.cell); }
  void add_covering(Cell source);

  const Plan* plan_;
  const Control* control_;
  solver::Patcher patcher_;
  std::vector<Tile> tiles_;
  std::vector<std::uint32_t> shown_;
  std::vector<EntrySet> sets_;
  std::vector<std::unique_ptr<Goal>> guards_;
  std::vector<Cell> seeds_;
  std::vector<solver::Patcher::Need> needs_;
  Patch patch_;
};

std::unique_ptr<Goal> spacing_goal(Mender& mender, const Design::Spacing& spacing);
std::unique_ptr<Goal> count_goal(Mender& mender, const Design::Count& count);
std::unique_ptr<Goal> paths_goal(Mender& mender, const Design::Paths& paths);

/// Valid tiles that show as much of `Design::healed` as they easily can, if any are found.
std::optional<std::vector<Tile>> healed_tiles(const Plan& plan, std::uint64_t seed,
                                              const Control& control);

/// Steers a solve by the design's weights and towards its shares.
Constraints preferences_of(const Plan& plan, std::span<const Design::Weight> more = {});

/// A share that is further off than this counts as missed.
inline constexpr double kMissed = 0.01;

/// For the shares with too great an excess either way: random areas of `part` of the size asked,
/// and weights multiplied or divided by `factor`.
Hints hints_for_shares(const Plan& plan, std::span<const double> excesses, double part,
                       float factor, Random& random);

}  // namespace holm::design
