// Carries changes from cell to cell, and takes them back. Included once for each instruction set.

#if defined(HOLM_SOLVER_PROPAGATOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOLM_SOLVER_PROPAGATOR_INL
#undef HOLM_SOLVER_PROPAGATOR_INL
#else
#define HOLM_SOLVER_PROPAGATOR_INL
#endif

#include <hwy/highway.h>

#include "solver/support-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::solver::HWY_NAMESPACE {

/// Holds the wave's busiest fields in locals for as long as it lives, since the compiler must
/// otherwise reload them after every store to a domain.
template <std::size_t kWords, bool kSquare>
class Propagator {
 public:
  HWY_INLINE explicit Propagator(Wave& wave)
      : wave_(&wave),
        bits_(wave),
        support_(wave),
        domains_(wave.domains.data()),
        cells_(wave.cells.data()),
        keys_(wave.keys.data()),
        lookahead_(wave.lookahead),
        rank_mask_(wave.rank_mask) {
    load();
  }
  HWY_INLINE ~Propagator() { store(); }
  Propagator(const Propagator&) = delete;
  Propagator(Propagator&&) = delete;
  Propagator& operator=(const Propagator&) = delete;
  Propagator& operator=(Propagator&&) = delete;

  [[nodiscard]] HWY_INLINE Word* domain(Cell cell) const { return domains_ + cell * bits_.words(); }
  [[nodiscard]] HWY_INLINE std::size_t trail_size() const { return trail_size_; }

  /// Leaves only `tile` in the cell, and queues it. The queue is empty.
  HWY_INLINE void place(Cell cell, Tile tile) {
    ensure_room();
    trail_cells_[trail_size_] = cell;
    bits_.copy(domain(cell), trail_domain(trail_size_));
    ++trail_size_;
    bits_.clear(domain(cell));
    domain(cell)[kWords == 1 ? 0 : tile / kWordBits] = bit_of(tile);
    set_key(cells_[cell].slot, 1);
    queue_[queue_end_++] = cell;
  }

  HWY_INLINE bool propagate() {
    bool consistent = true;
    while (consistent && queue_start_ < queue_end_) {
      ensure_room();
      consistent = revise(queue_[queue_start_++]);
    }
    for (; queue_start_ < queue_end_; ++queue_start_) {
      cells_[queue_[queue_start_]].queued = false;
    }
    queue_start_ = queue_end_ = 0;
    return consistent;
  }

  HWY_INLINE void undo(std::size_t trail_size) {
    while (trail_size_ > trail_size) {
      const Cell cell = trail_cells_[--trail_size_];
      bits_.copy(trail_domain(trail_size_), domain(cell));
      refresh_key(cell);
    }
  }

  HWY_INLINE void refresh_key(Cell cell) const {
    set_key(cells_[cell].slot, bits_.count(domain(cell)));
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t sides() const { return kSquare ? 4 : wave_->sides; }

  [[nodiscard]] HWY_INLINE Word* trail_domain(std::size_t index) const {
    return trail_domains_ + index * bits_.words();
  }

  /// The rank is the count less two, so that a count of one wraps round to a decided key.
  HWY_INLINE void set_key(std::uint32_t slot, std::uint32_t count) const {
    if constexpr (kWords == kWide) {
      count = HWY_MIN(count, kDecidedKey >> kRankShift);
    }

    keys_[slot] = (((count - 2) << kRankShift) & rank_mask_) | slot;
  }

  /// Narrows each neighbour of `cell` to what fits beside it. False if one is left with nothing.
  HWY_INLINE bool revise(Cell cell) {
    cells_[cell].queued = false;
    const std::uint32_t count = bits_.count(domain(cell));
    if (HWY_UNLIKELY(count > lookahead_)) {
      return true;
    }
    ++wave_->revisions;
    support_.find(domain(cell), count);
    const Hop* const hops = wave_->hops + cells_[cell].shape * sides();
    for (std::size_t side = 0; side < sides(); ++side) {
      const Cell neighbour = cell + static_cast<Cell>(hops[side].offset);
      if (HWY_UNLIKELY(!narrow(neighbour, support_.in(hops[side].direction)))) {
        wave_->record_conflict(neighbour, {trail_domain(trail_size_ - 1), bits_.words()}, cell);
        return false;
      }
    }
    return true;
  }

  /// Whether a neighbour changes cannot be predicted. So the trail and the queue are written
  /// either way, and their ends move on only if it did.
  HWY_INLINE bool narrow(Cell cell, const Word* support) {
    if (kWords == kWide && bits_.within(domain(cell), support)) {
      return true;
    }
    const bool changed = bits_.narrow(domain(cell), support, trail_domain(trail_size_));
    const std::uint32_t count = bits_.count(domain(cell));
    trail_cells_[trail_size_] = cell;
    trail_size_ += static_cast<std::size_t>(changed);
    // An unchanged cell keeps its key, which may be an entropy; the write goes to a spare slot.
    static_assert(kSlotAhead == 0);
    set_key(cells_[cell].slot & (0U - static_cast<unsigned>(changed)), count);

    const auto queued = static_cast<unsigned>(cells_[cell].queued);
    const auto due = static_cast<unsigned>(changed) & static_cast<unsigned>(count <= lookahead_);
    queue_[queue_end_] = cell;
    queue_end_ += due & ~queued;
    cells_[cell].queued = static_cast<bool>(due | queued);
    return count != 0;
  }

  HWY_INLINE void ensure_room() {
    if (HWY_UNLIKELY(trail_size_ + sides() >= wave_->trail_cells.size() ||
                     queue_end_ + sides() >= wave_->queue.size())) {
      store();
      wave_->make_room();
      load();
    }
  }

  HWY_INLINE void load() {
    trail_cells_ = wave_->trail_cells.data();
    trail_domains_ = wave_->trail_domains.data();
    trail_size_ = wave_->trail_size;
    queue_ = wave_->queue.data();
    queue_start_ = wave_->queue_start;
    queue_end_ = wave_->queue_end;
  }

  HWY_INLINE void store() const {
    wave_->trail_size = trail_size_;
    wave_->queue_start = queue_start_;
    wave_->queue_end = queue_end_;
  }

  Wave* wave_;
  Bits<kWords> bits_;
  Support<kWords, kSquare> support_;
  Word* domains_;
  CellState* cells_;
  std::uint32_t* keys_;
  std::uint32_t lookahead_;
  std::uint32_t rank_mask_;
  Cell* trail_cells_ = nullptr;
  Word* trail_domains_ = nullptr;
  std::size_t trail_size_ = 0;
  Cell* queue_ = nullptr;
  std::size_t queue_start_ = 0;
  std::size_t queue_end_ = 0;
};

}  // namespace holm::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
