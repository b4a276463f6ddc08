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

  Image read() {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    constexpr std::string_view kContext = "cannot be read as a PNG";
    errors_.guard(png_, kContext, [&] {
      png_set_read_fn(png_, &rest_, take_bytes);
      png_read_info(png_, info_);
    });
    Image image = blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    std::vector<png_bytep> rows(image.height);
    for (std::size_t y = 0; y < image.height; ++y) {
      rows[y] = reinterpret_cast<png_bytep>(&image.pixels[y * image.width]);
    }
    errors_.guard(png_, kContext, [&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      png_read_image(png_, rows.data());
      png_read_end(png_, nullptr);
    });
    return image;
  }

 private:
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

Image load_image(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  return at_place(path.string(), [&] { return decode_png(bytes); });
}

}  // namespace holm
