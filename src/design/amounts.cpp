// The goals about how many cells show something, and how near each other.

#include "design/mender.hpp"
#include "design/spacing.hpp"

namespace holm::design {
namespace {

Design::Weight leaning(const Entries& entries, bool more, unsigned attempt) {
  const float factor = std::array{30.0F, 1e3F, 3e4F}.at((attempt - 1) % 3);
  return {{more ? factor : 1 / factor}, entries};
}

/// Mostly small, and now and then larger as failures go on.
std::size_t radius_after(Random& random, unsigned failures) {
  return random.below(2 + std::min(8U, failures / 2));
}

class CountGoal : public Goal {
 public:
  CountGoal(Mender& mender, const Design::Count& count)
      : mender_(&mender),
        count_(count),
        sets_{mender.add_set(opposite(count.entries)), mender.add_set(count.entries)} {
    for (Cell cell = 0; cell < mender.plan().cells(); ++cell) {
      total_ += counted(cell, mender.shown()[cell]);
    }
  }

  bool pursue() override {
    const Cell cells = mender_->plan().cells();
    Random& random = mender_->random();
    for (unsigned failures = 0; shortfall(total_) > 0; ++failures) {
      const std::int64_t more = total_ < count_.least ? 1 : 0;
      // The next cell that could make a difference, from a random one on.
      Mender::Need need{random.below(cells), sets_[static_cast<std::size_t>(more)]};
      Cell passed = 0;
      for (; passed < cells &&
             (counted(need.cell, mender_->shown()[need.cell]) == more || !mender_->can_show(need));
           ++passed) {
        need.cell = need.cell + 1 < cells ? need.cell + 1 : 0;
      }
      if (passed == cells || failures > 400 || mender_->cancelled()) {
        too_few_ = more == 1;
        asked_ = count_.least;
        // What has been reached is what later patches must keep.
        count_.least = static_cast<Cell>(std::min<std::int64_t>(count_.least, total_));
        count_.most = static_cast<Cell>(std::max<std::int64_t>(count_.most, total_));
        return false;
      }
      if (mender_->attempt({&need, 1}, radius_after(random, failures), failures % 3 == 2,
                           [&](const Patch& patch) {
                             return shortfall(total_after(patch)) < shortfall(total_);
                           })) {
        total_ = after_;
        failures = 0;
      }
    }
    return true;
  }

  /// A few cells are better pinned than wished for, since their surroundings may be rare too.
  Hints hints(unsigned attempt) override {
    const Cell cells = mender_->plan().cells();
    if (!too_few_ || asked_ > 2 + cells / 400 || attempt % 3 == 0) {
      return {{}, {leaning(count_.entries, too_few_, attempt)}};
    }
    Design::Limit pins{count_.name, {}, count_.entries};
    for (Cell tries = 0; tries < cells && pins.cells.size() < asked_; ++tries) {
      if (const Cell cell = mender_->random().below(cells); mender_->can_show({cell, sets_[1]})) {
        pins.cells.push_back(cell);
      }
    }
    return {{pins}, {}};
  }

  bool allows(const Patch& patch) override { return shortfall(total_after(patch)) == 0; }
  void keep(const Patch& /*patch*/) override { total_ = after_; }

 private:
  [[nodiscard]] std::int64_t counted(Cell cell, std::uint32_t entry) const {
    return mender_->plan().counts(cell) && count_.entries[entry] ? 1 : 0;
  }
  [[nodiscard]] std::int64_t shortfall(std::int64_t total) const {
    return std::max({std::int64_t{0}, count_.least - total, total - count_.most});
  }

  std::int64_t total_after(const Patch& patch) {
    after_ = total_;
    for (std::size_t index = 0; const Cell cell : patch.cells) {
      after_ += counted(cell, mender_->shown()[cell]) - counted(cell, patch.before[index++]);
    }
    return after_;
  }

  Mender* mender_;
  Design::Count count_;
  std::array<Mender::Set, 2> sets_;
  std::int64_t total_ = 0;
  std::int64_t after_ = 0;
  /// When it gave up.
  bool too_few_ = false;
  Cell asked_ = 0;
};

/// Cells are looked at in order, and one that is too near an earlier one is taken out.
class SpacingGoal : public Goal {
 public:
  SpacingGoal(Mender& mender, const Design::Spacing& spacing)
      : mender_(&mender), spacing_(&spacing), others_(mender.add_set(opposite(spacing.entries))) {}

  bool pursue() override {
    for (Cell cell = 0; cell < mender_->plan().cells(); ++cell) {
      for (unsigned failures = 0; is_member(cell); ++failures) {
        const Cell other = too_near(cell, cell);
        if (other == kNoCell) {
          break;
        }
        if (failures > 200 || mender_->cancelled()) {
          return false;
        }
        const Mender::Need need{failures % 2 == 0 ? cell : other, others_};
        // A patch may leave new ones only where they will still be looked at, or have room.
        if (mender_->attempt({&need, 1}, radius_after(mender_->random(), failures),
                             failures % 3 == 2,
                             [&](const Patch& patch) { return keeps_apart(patch, cell + 1); })) {
          failures = 0;
        }
      }
    }
    return true;
  }

  Hints hints(unsigned attempt) override {
    return {{}, {leaning(spacing_->entries, false, attempt)}};
  }

  bool allows(const Patch& patch) override { return keeps_apart(patch, mender_->plan().cells()); }

 private:
  [[nodiscard]] bool is_member(Cell cell) const {
    return mender_->plan().counts(cell) && spacing_->entries[mender_->shown()[cell]];
  }

  /// Whether the patch adds none before `end` that is too near another before `end`.
  [[nodiscard]] bool keeps_apart(const Patch& patch, Cell end) const {
    for (std::size_t index = 0; index < patch.cells.size(); ++index) {
      const Cell cell = patch.cells[index];
      if (cell < end && is_member(cell) && !spacing_->entries[patch.before[index]] &&
          too_near(cell, end) != kNoCell) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] Cell too_near(Cell cell, Cell end) const {
    return find_near(mender_->plan(), cell, spacing_->distance,
                     [&](Cell other) { return other < end && is_member(other); });
  }

  Mender* mender_;
  const Design::Spacing* spacing_;
  Mender::Set others_;
};

}  // namespace

std::unique_ptr<Goal> spacing_goal(Mender& mender, const Design::Spacing& spacing) {
  return std::make_unique<SpacingGoal>(mender, spacing);
}

std::unique_ptr<Goal> count_goal(Mender& mender, const Design::Count& count) {
  return std::make_unique<CountGoal>(mender, count);
}

}  // namespace holm::design
