// Vector operations on domains. Included once for each instruction set.

#if defined(HOLM_SOLVER_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOLM_SOLVER_BITS_INL
#undef HOLM_SOLVER_BITS_INL
#else
#define HOLM_SOLVER_BITS_INL
#endif

#include <hwy/highway.h>

#include <bit>

#include "solver/wave.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::solver::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The width of a domain that is known only at run time, and is then a multiple of 8 words.
inline constexpr std::size_t kWide = 0;

/// Operations on domains of `kWords` words.
template <std::size_t kWords>
class Bits {
 public:
  explicit Bits(const Wave& wave) : words_(wave.words) {}

  [[nodiscard]] HWY_INLINE std::size_t words() const { return kWords == kWide ? words_ : kWords; }

  [[nodiscard]] HWY_INLINE std::uint32_t count(const Word* domain) const {
    std::size_t total = 0;
    for (std::size_t word = 0; word < words(); ++word) {
      total += hwy::PopCount(domain[word]);
    }
    return static_cast<std::uint32_t>(total);
  }

  HWY_INLINE void copy(const Word* from, Word* to) const {
    for (std::size_t word = 0; word < words(); word += kLanes) {
      hn::Store(hn::Load(Tag(), from + word), Tag(), to + word);
    }
  }

  HWY_INLINE void clear(Word* domain) const {
    for (std::size_t word = 0; word < words(); word += kLanes) {
      hn::Store(hn::Zero(Tag()), Tag(), domain + word);
    }
  }

  [[nodiscard]] HWY_INLINE bool equal(const Word* domain, const Word* other) const {
    return !any(domain, other, [](auto a, auto b) HWY_ATTR { return hn::Xor(a, b); });
  }

  [[nodiscard]] HWY_INLINE bool within(const Word* domain, const Word* other) const {
    return !any(domain, other, [](auto a, auto b) HWY_ATTR { return hn::AndNot(b, a); });
  }

  /// Copies `domain` to `before`, then keeps only what is in `support`. True if a tile went.
  HWY_INLINE bool narrow(Word* domain, const Word* support, Word* before) const {
    if constexpr (kWords == 1 || kWords == 2) {
      Word gone = 0;
      for (std::size_t word = 0; word < kWords; ++word) {
        const Word old = domain[word];
        const Word kept = old & support[word];
        before[word] = old;
        domain[word] = kept;
        gone |= old ^ kept;
      }
      return gone != 0;
    } else {
      auto gone = hn::Zero(Tag());
      for (std::size_t word = 0; word < words(); word += kLanes) {
        const auto old = hn::Load(Tag(), domain + word);
        const auto allowed = hn::Load(Tag(), support + word);
        hn::Store(old, Tag(), before + word);
        hn::Store(hn::And(old, allowed), Tag(), domain + word);
        gone = hn::Or(gone, hn::AndNot(allowed, old));
      }
      return !hn::AllTrue(Tag(), hn::Eq(gone, hn::Zero(Tag())));
    }
  }

  /// Writes the domain's tiles in ascending order, and returns how many there are.
  HWY_INLINE std::uint32_t list(const Word* domain, Tile* tiles) const {
    Tile* end = tiles;
    if constexpr (kWords == kWide) {
      for (std::size_t first = 0; first < words(); first += kWordBits) {
        for (Word used = used_words(domain, first); used != 0; used &= used - 1) {
          const std::size_t word = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(used);
          end = list_word(domain, word, end);
        }
      }
    } else {
      for (std::size_t word = 0; word < kWords; ++word) {
        end = list_word(domain, word, end);
      }
    }
    return static_cast<std::uint32_t>(end - tiles);
  }

  /// The lowest tile of a domain that is not empty.
  [[nodiscard]] HWY_INLINE Tile first(const Word* domain) const {
    std::size_t word = 0;  // NOLINT(misc-const-correctness): constant for one word only.
    if constexpr (kWords != 1) {
      Word used = used_words(domain, 0);
      while (used == 0) {
        word += kWordBits;
        used = used_words(domain, word);
      }
      word += hwy::Num0BitsBelowLS1Bit_Nonzero64(used);
    }
    return static_cast<Tile>(word * kWordBits + hwy::Num0BitsBelowLS1Bit_Nonzero64(domain[word]));
  }

 private:
  using Tag = hn::CappedTag<Word, kWords == kWide ? kMaxFixedWords : kWords>;
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());

  template <typename Combine>
  HWY_INLINE bool any(const Word* domain, const Word* other, const Combine& combine) const {
    auto found = hn::Zero(Tag());
    for (std::size_t word = 0; word < words(); word += kLanes) {
      found = hn::Or(found, combine(hn::Load(Tag(), domain + word), hn::Load(Tag(), other + word)));
    }
    return !hn::AllTrue(Tag(), hn::Eq(found, hn::Zero(Tag())));
  }

  /// A bit for each of the 64 words from `first` on, set where the word has a tile.
  HWY_INLINE Word used_words(const Word* domain, std::size_t first) const {
    const std::size_t count = HWY_MIN(words() - first, std::size_t{kWordBits});
    Word used = 0;
    for (std::size_t word = 0; word < count; word += kLanes) {
      std::array<std::uint8_t, 8> lanes{};
      const auto bits = hn::Load(Tag(), domain + first + word);
      hn::StoreMaskBits(Tag(), hn::Ne(bits, hn::Zero(Tag())), lanes.data());
      used |= Word{lanes[0]} << word;
    }
    return used;
  }

  /// Writes a few tiles at a time, needed or not: a branch on each would be mispredicted.
  static HWY_INLINE Tile* list_word(const Word* domain, std::size_t word, Tile* tiles) {
    constexpr Word kTopBit = Word{1} << (kWordBits - 1);
    const auto base = static_cast<Tile>(word * kWordBits);
    Word rest = domain[word];
    Tile* const end = tiles + hwy::PopCount(rest);
    do {
      for (std::uint32_t i = 0; i < kListBatch; ++i) {
        *tiles++ = base + static_cast<Tile>(hwy::Num0BitsBelowLS1Bit_Nonzero64(rest | kTopBit));
        rest &= rest - 1;
      }
    } while (HWY_UNLIKELY(rest != 0));
    return end;
  }

  std::size_t words_;
};

}  // namespace holm::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
