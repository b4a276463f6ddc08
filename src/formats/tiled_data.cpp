// The encodings and compressions of a tile layer's data.

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "formats/tiled_document.hpp"

namespace holm {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes decode_base64(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::string_view kPadding = "= \t\r\n";
  Bytes bytes;
  std::size_t bits = 0;
  unsigned held = 0;
  for (const char letter : text) {
    const std::size_t digit = kDigits.find(letter);
    if (digit != std::string_view::npos) {
      bits = bits << 6U | digit;
      held += 6;
    } else if (kPadding.find(letter) == std::string_view::npos) {
      fail("its data is not base64: it has the byte {:#04x}.", static_cast<std::uint8_t>(letter));
    }
    if (held >= 8) {
      held -= 8;
      bytes.push_back(static_cast<std::uint8_t>(bits >> held));
    }
  }
  return bytes;
}

/// Never unpacks more than `size` bytes, whatever the data claims.
Bytes unpacked(const Bytes& packed, std::string_view compression, std::size_t size) {
  Bytes bytes(size);
  bool whole = false;
  if (compression == "zstd") {
    size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    whole = ZSTD_isError(size) == 0;
  } else if (compression == "zlib" || compression == "gzip") {
    constexpr int kEitherHeader = 32;
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    whole = inflateInit2(&stream, MAX_WBITS + kEitherHeader) == Z_OK &&
            inflate(&stream, Z_FINISH) == Z_STREAM_END;
    size = stream.total_out;
    inflateEnd(&stream);
  } else {
    fail("the compression \"{}\" is unknown. Use zlib, gzip or zstd.", compression);
  }
  if (!whole) {
    fail("its {} data is damaged, or holds more than its {} cells.", compression, bytes.size() / 4);
  }
  bytes.resize(size);
  return bytes;
}

std::uint32_t parse_gid(std::string_view text) {
  const std::optional<std::uint32_t> gid = parse_number<std::uint32_t>(text);
  if (!gid) {
    fail("its data has \"{}\" in place of a tile id.", trim(text).substr(0, 20));
  }
  return *gid;
}

}  // namespace

std::vector<std::uint32_t> decode_gids(pugi::xml_node data, pugi::xml_node holder,
                                       std::size_t count) {
  const std::string_view encoding = data.attribute("encoding").value();
  const std::string_view compression = data.attribute("compression").value();
  const std::string_view text = trim(holder.text().get());
  std::vector<std::uint32_t> gids;
  if (encoding == "base64") {
    Bytes bytes = decode_base64(text);
    if (!compression.empty()) {
      bytes = unpacked(bytes, compression, 4 * count);
    }
    gids.resize(bytes.size() / 4);
    for (std::size_t at = 0; at < 4 * gids.size(); ++at) {
      gids[at / 4] |= std::uint32_t{bytes[at]} << (8 * (at % 4));
    }
  } else if (encoding == "csv") {
    for (const std::string_view field :
         split(text.substr(0, text.size() - (text.ends_with(',') ? 1 : 0)), ',')) {
      gids.push_back(parse_gid(field));
    }
  } else if (encoding.empty()) {
    for (const pugi::xml_node tile : holder.children("tile")) {
      gids.push_back(parse_gid(tile.attribute("gid").as_string("0")));
    }
  } else {
    fail("the encoding \"{}\" is unknown. Use csv or base64.", encoding);
  }
  if (gids.size() != count) {
    fail("its data has {}, but its size calls for {}.", counted(gids.size(), "cell"), count);
  }
  return gids;
}

}  // namespace holm
