#include <zlib.h>

#include <algorithm>
#include <new>

#include "field/image_ops.hpp"
#include "formats/images.hpp"
#include "formats/png_call.hpp"
#include "formats/writers.hpp"
#include "render/palette.hpp"

namespace holm {
namespace {

/// The longest side that graphics cards and most viewers take.
constexpr std::size_t kUsualSide = 16384;
/// From here on, writing fast matters more than a small file.
constexpr std::size_t kLargePicture = std::size_t{1} << 22U;

/// An atlas in the bytes of one of PNG's colour types.
struct Encoded {
  int colour_type;
  std::size_t pixel_bytes;
  std::vector<std::uint8_t> bytes;
  std::vector<png_color> palette;
  std::vector<png_byte> alphas;
};

Encoded encode(const Atlas& atlas, bool has_gaps, bool large) {
  if (Indexed indexed = large ? index_colours(atlas.pixels) : Indexed{}; indexed.exact) {
    Encoded encoded{PNG_COLOR_TYPE_PALETTE, 1, std::move(indexed.indices), {}, {}};
    for (const Rgba colour : indexed.palette) {
      encoded.palette.push_back({colour.r, colour.g, colour.b});
      encoded.alphas.push_back(colour.a);
    }
    return encoded;
  }
  const bool opaque =
      !has_gaps && std::ranges::all_of(atlas.pixels, [](Rgba pixel) { return pixel.a == 255; });
  Encoded encoded{opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, opaque ? 3U : 4U, {}, {}, {}};
  for (const Rgba pixel : atlas.pixels) {
    const std::array channels{pixel.r, pixel.g, pixel.b, pixel.a};
    std::copy_n(channels.begin(), encoded.pixel_bytes, std::back_inserter(encoded.bytes));
  }
  return encoded;
}

/// A picture's rows, in the bytes of its colour type.
struct Rows {
  std::size_t width;
  std::size_t height;
  int bits;
  std::function<const std::uint8_t*(std::size_t)> row;
};

class PngWriter {
 public:
  /// Writes to the file, or without one to `bytes`.
  explicit PngWriter(AtomicFile* file)
      : file_(file),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, &errors_, PngErrors::on_error,
                                     PngErrors::on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngWriter(const PngWriter&) = delete;
  PngWriter(PngWriter&&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  PngWriter& operator=(PngWriter&&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

  std::string bytes;

  void write(const Rows& rows, const Encoded& encoded, int filter, bool large) {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    errors_.guard(png_, "cannot write a PNG", [&] {
      png_set_write_fn(png_, this, put_bytes, [](png_structp /*png*/) {});
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_IHDR(png_, info_, static_cast<png_uint_32>(rows.width),
                   static_cast<png_uint_32>(rows.height), rows.bits, encoded.colour_type,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      if (const auto colours = static_cast<int>(encoded.palette.size()); colours > 0) {
        png_set_PLTE(png_, info_, encoded.palette.data(), colours);
        png_set_tRNS(png_, info_, encoded.alphas.data(), colours, nullptr);
        png_set_check_for_invalid_index(png_, 0);
      }

      png_set_filter(png_, 0, filter);
      png_set_compression_level(png_, large ? Z_BEST_SPEED : 4);
      // What a filter leaves of smooth shades is noise and flats, with no repeats to search for.
      png_set_compression_strategy(png_, filter == PNG_FILTER_NONE ? Z_DEFAULT_STRATEGY : Z_RLE);
      png_write_info(png_, info_);
      png_set_swap(png_);
      for (std::size_t y = 0; y < rows.height; ++y) {
        if (file_ != nullptr && !file_->keep_going(y, rows.height)) {
          return;
        }
        png_write_row(png_, rows.row(y));
      }
      png_write_end(png_, nullptr);
    });
  }

 private:
  static void put_bytes(png_structp png, png_bytep data, std::size_t count) {
    PngWriter& writer = *static_cast<PngWriter*>(png_get_io_ptr(png));
    if (writer.file_ != nullptr) {
      writer.file_->write(std::span(data, count));
    } else {
      writer.bytes.append(reinterpret_cast<const char*>(data), count);
    }
  }

  AtomicFile* file_;
  PngErrors errors_;
  png_structp png_;
  png_infop info_;
};

void write_image(const Image& image, PngWriter& writer) {
  const bool opaque = std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.a == 255; });
  std::vector<std::uint8_t> row(3 * image.width);
  const auto row_at = [&](std::size_t y) {
    const auto* const rgba = reinterpret_cast<const std::uint8_t*>(&image.pixels[y * image.width]);
    for (std::size_t x = 0; opaque && x < image.width; ++x) {
      std::copy_n(rgba + 4 * x, 3, &row[3 * x]);
    }
    return opaque ? row.data() : rgba;
  };
  writer.write({image.width, image.height, 8, row_at},
               {opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, 0, {}, {}, {}}, PNG_FILTER_UP,
               false);
}

}  // namespace

TileSize png_tile_size(const TileMap& map, const OutputParams& params) {
  constexpr double kMaxPixels = 0x1p32;
  constexpr double kMaxAtlasPixels = 0x1p27;
  check_params(params);
  const Atlas& atlas = map.legend->atlas;
  const TileSize size = tile_size_for_width(
      atlas, params.tile_pixels ? static_cast<std::size_t>(*params.tile_pixels)
                                : std::min(atlas.width, widest_tile_within(map, kUsualSide)));
  const auto area = static_cast<double>(size.width * size.height);
  if (area * static_cast<double>(Picture::columns_of(map) * map.rows()) > kMaxPixels ||
      area * static_cast<double>(atlas.count()) > kMaxAtlasPixels) {
    fail("Tiles of {}x{} pixels make the picture too large. Lower --tile-pixels.", size.width,
         size.height);
  }
  return size;
}

void write_png(const TileMap& map, const OutputParams& params, AtomicFile& file) {
  const TileSize size = png_tile_size(map, params);
  const bool large = map.cells.size() * size.width * size.height >= kLargePicture;
  const Encoded encoded =
      encode(resized(map.legend->atlas, size.width, size.height), map.layers() > 1, large);
  Picture picture(map, size, encoded.bytes, encoded.pixel_bytes);
  // Tiles repeat exactly, which deflate finds best when no filter has blurred their edges.
  PngWriter(&file).write(
      {picture.width(), picture.height(), 8, [&](std::size_t y) { return picture.row(y).data(); }},
      encoded, PNG_FILTER_NONE, large);
}

void write_png(const Image& image, AtomicFile& file) {
  PngWriter writer(&file);
  write_image(image, writer);
}

void write_png(const RasterOf<std::uint16_t>& levels, AtomicFile& file) {
  const auto row_at = [&](std::size_t y) {
    return reinterpret_cast<const std::uint8_t*>(levels.row(y).data());
  };
  PngWriter(&file).write({levels.width, levels.height, 16, row_at},
                         {PNG_COLOR_TYPE_GRAY, 0, {}, {}, {}}, PNG_FILTER_UP, false);
}

std::string encode_png(const Image& image) {
  PngWriter writer(nullptr);
  write_image(image, writer);
  return std::move(writer.bytes);
}

}  // namespace holm
