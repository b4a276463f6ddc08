#include <algorithm>
#include <new>

#include "formats/files.hpp"
#include "formats/images.hpp"
#include "formats/png_call.hpp"
#include "holm/io.hpp"

namespace holm {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &errors_, PngErrors::on_error,
                                    PngErrors::on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader(PngReader&&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  PngReader& operator=(PngReader&&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Red, green, blue and alpha of 8 bits.
  Image read() {
    read_header();
    Image image = blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    read_rows(std::as_writable_bytes(std::span(image.pixels)), [&] {
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    });
    return image;
  }

  RasterOf<std::uint16_t> read_grey() {
    read_header();
    const std::size_t channels =
        (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1;
    RasterOf<std::uint16_t> levels(png_get_image_width(png_, info_),
                                   png_get_image_height(png_, info_));
    std::vector<std::uint16_t> samples(channels * levels.values.size());
    read_rows(std::as_writable_bytes(std::span(samples)), [&] {
      png_set_expand_16(png_);
      png_set_strip_alpha(png_);
    });
    for (std::size_t point = 0; point < levels.values.size(); ++point) {
      const std::span<const std::uint16_t> own =
          std::span(samples).subspan(point * channels, channels);
      if (own.front() != own[channels / 2] || own.front() != own.back()) {
        fail("the pixel at ({}, {}) is coloured, and a heightmap is grey.", point % levels.width,
             point / levels.width);
      }
      const auto [high, low] = std::bit_cast<std::array<std::uint8_t, 2>>(own.front());
      levels.values[point] = static_cast<std::uint16_t>(high << 8U | low);
    }
    return levels;
  }

 private:
  static constexpr std::string_view kContext = "cannot be read as a PNG";

  void read_header() {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    errors_.guard(png_, kContext, [&] {
      png_set_read_fn(png_, &rest_, take_bytes);
      png_read_info(png_, info_);
    });
    check_picture_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
  }

  /// `convert` asks for the form of pixel that fills `pixels`.
  template <typename Convert>
  void read_rows(std::span<std::byte> pixels, const Convert& convert) {
    std::vector<png_bytep> rows(png_get_image_height(png_, info_));
    for (std::size_t y = 0; y < rows.size(); ++y) {
      rows[y] = reinterpret_cast<png_bytep>(&pixels[y * (pixels.size() / rows.size())]);
    }
    errors_.guard(png_, kContext, [&] {
      png_set_expand(png_);
      convert();
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      png_read_image(png_, rows.data());
      png_read_end(png_, nullptr);
    });
  }

  static void take_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) {
      png_error(png, "the file is cut off");
    }
    std::copy_n(rest.begin(), count, bytes);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  PngErrors errors_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image decode_png(std::string_view bytes) { return PngReader(bytes).read(); }

RasterOf<std::uint16_t> decode_grey_png(std::string_view bytes) {
  return PngReader(bytes).read_grey();
}

Image load_image(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  return at_place(path.string(), [&] { return decode_png(bytes); });
}

}  // namespace holm
