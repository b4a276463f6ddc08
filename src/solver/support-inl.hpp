// Finds the support of a domain, by one of three methods. Included once for each instruction set.

#if defined(HOLM_SOLVER_SUPPORT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOLM_SOLVER_SUPPORT_INL
#undef HOLM_SOLVER_SUPPORT_INL
#else
#define HOLM_SOLVER_SUPPORT_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "solver/bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::solver::HWY_NAMESPACE {

/// `kSquare` promises four sides and four directions, so that loops over them unroll.
template <std::size_t kWords, bool kSquare>
class Support {
 public:
  explicit Support(Wave& wave)
      : wave_(&wave),
        bits_(wave),
        rows_(wave.tables->rows.data()),
        row_words_(wave.tables->row_words),
        bytes_((wave.tables->tiles + 7) / 8),
        support_(wave.support.data()) {}

  /// The support that `find` left for a direction. For `Grid::directions()` it is every tile.
  [[nodiscard]] HWY_INLINE const Word* in(std::uint32_t direction) const {
    return support_ + direction * bits_.words();
  }

  /// `count` is the number of tiles in `domain`.
  HWY_INLINE void find(const Word* domain, std::uint32_t count) const {
    if constexpr (kWords != kWide && kWords <= kMaxByteWords) {
      from_bytes(domain);
    } else if (!already_found(domain, count)) {
      const Tile* const tiles = wave_->list.data();
      bits_.list(domain, wave_->list.data());
      if (kWords == kWide && bits_.words() > kMaxRowWords) {
        from_sockets(tiles, count);
      } else {
        join_rows(count, [tiles](std::size_t i) { return tiles[i]; });
      }
    }
    if constexpr (!kSquare) {
      // Padding in the rows has overwritten it.
      std::fill_n(support_ + wave_->tables->directions * bits_.words(), bits_.words(), ~Word{0});
    }
  }

 private:
  /// Large domains are dear, and come in runs of equal ones along borders and pinned rows.
  HWY_INLINE bool already_found(const Word* domain, std::uint32_t count) const {
    constexpr std::uint32_t kLarge = 96;
    if (HWY_LIKELY(count < kLarge)) {
      wave_->has_supported = false;
      return false;
    }
    if (wave_->has_supported && bits_.equal(domain, wave_->supported.data())) {
      return true;
    }
    bits_.copy(domain, wave_->supported.data());
    wave_->has_supported = true;
    return false;
  }

  /// One row for each byte of the domain: no branch depends on its contents.
  HWY_INLINE void from_bytes(const Word* domain) const {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(domain);
    join_rows(bytes_, [bytes](std::size_t i) { return i * 256 + bytes[i]; });
  }

  /// The union of `count` rows, as many words at a time as stay in registers.
  template <typename RowAt>
  HWY_INLINE void join_rows(std::size_t count, const RowAt& row_at) const {
    constexpr std::size_t kGroupWords =
        kGroupDirections * (kWords == kWide ? kMaxFixedWords : kWords);
    const hn::CappedTag<Word, kGroupWords> tag;
    constexpr std::size_t kLanes = hn::MaxLanes(tag);
    const std::size_t row_words = kSquare && kWords != kWide ? kGroupWords : row_words_;
    for (std::size_t group = 0; group < row_words; group += kGroupWords) {
      std::array<hn::Vec<decltype(tag)>, kGroupWords / kLanes> sums;
      sums.fill(hn::Zero(tag));
      for (std::size_t i = 0; i < count; ++i) {
        const Word* const row = rows_ + row_at(i) * row_words + group;
        for (std::size_t part = 0; part < sums.size(); ++part) {
          sums[part] = hn::Or(sums[part], hn::Load(tag, row + part * kLanes));
        }
      }
      for (std::size_t part = 0; part < sums.size(); ++part) {
        hn::Store(sums[part], tag, support_ + group + part * kLanes);
      }
    }
  }

  /// With thousands of tiles a row is nearly empty and shared by many tiles, so add each distinct
  /// socket once, and only the words that it has.
  HWY_INLINE void from_sockets(const Tile* tiles, std::uint32_t count) const {
    const Tables& tables = *wave_->tables;
    const std::size_t directions = tables.directions;
    const std::uint32_t* const sockets = tables.sockets.data();
    const std::uint32_t* const starts = tables.patch_starts.data();
    const Patch* const patches = tables.patches.data();
    std::uint64_t* const stamps = wave_->socket_stamps.data();
    const std::uint64_t stamp = ++wave_->stamp;
    for (std::size_t direction = 0; direction < directions; ++direction) {
      Word* const support = support_ + direction * bits_.words();
      bits_.clear(support);
      for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t socket = sockets[tiles[i] * directions + direction];
        if (stamps[socket] != stamp) {
          stamps[socket] = stamp;
          for (std::uint32_t patch = starts[socket]; patch < starts[socket + 1]; ++patch) {
            support[patches[patch].word] |= patches[patch].tiles;
          }
        }
      }
    }
  }

  Wave* wave_;
  Bits<kWords> bits_;
  const Word* rows_;
  std::size_t row_words_;
  std::size_t bytes_;
  Word* support_;
};

}  // namespace holm::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
