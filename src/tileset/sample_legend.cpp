#include "tileset/sample_legend.hpp"

#include <utf8.h>

#include <array>
#include <iterator>

#include "base/fail.hpp"
#include "holm/random.hpp"

namespace holm {
namespace {

/// Characters that roguelikes agree on get a fitting colour, and any other one of its own.
Rgba colour_of(std::uint32_t character) {
  switch (character) {
    case ' ':
      return {24, 26, 33, 255};
    case '#':
      return {62, 66, 82, 255};
    case '.':
      return {226, 214, 184, 255};
    case ',':
      return {172, 160, 134, 255};
    case '+':
      return {190, 98, 62, 255};
    case '~':
      return {78, 136, 172, 255};
    default:
      Random random(character);
      const auto channel = [&] { return static_cast<std::uint8_t>(70 + random.below(160)); };
      return {channel(), channel(), channel(), 255};  // Braces fix the order of the calls.
  }
}

std::string name_of(Rgba colour) {
  const std::string name = fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
  return colour.a == 255 ? name : fmt::format("{}{:02x}", name, colour.a);
}

std::string name_of(std::uint32_t character) {
  try {
    std::string name;
    utf8::append(character, std::back_inserter(name));
    return name;
  } catch (const utf8::exception&) {
    fail("A text sample holds {:#x}, which is not a code point.", character);
  }
}

}  // namespace

Legend sample_legend(std::span<const std::uint32_t> values, bool text) {
  Legend legend;
  legend.kind = text ? Legend::Kind::kCharacters : Legend::Kind::kColours;
  for (const std::uint32_t value : values) {
    const Rgba colour = text ? colour_of(value) : Rgba::from_bits(value);
    legend.entries.push_back({text ? name_of(value) : name_of(colour)});
    legend.atlas.pixels.push_back(colour);
  }
  return legend;
}

}  // namespace holm
