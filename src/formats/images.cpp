#include "formats/images.hpp"

#include <turbojpeg.h>

#include <memory>

#include "base/fail.hpp"

namespace holm {
namespace {

Image decode_jpeg(std::string_view bytes) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  const auto check = [&](int result) {
    if (result != 0) {
      fail("cannot be read as a JPEG: {}.", tjGetErrorStr2(decoder.get()));
    }
  };
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int unused = 0;
  check(tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &unused, &unused));
  Image image = blank_image(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  check(tjDecompress2(decoder.get(), data, bytes.size(),
                      reinterpret_cast<unsigned char*>(image.pixels.data()), width, 0, height,
                      TJPF_RGBA, TJFLAG_ACCURATEDCT));
  return image;
}

}  // namespace

void check_picture_size(std::size_t width, std::size_t height) {
  constexpr std::uint64_t kMaxPixels = std::uint64_t{8193} * 8193;
  if (width == 0 || height == 0 || std::uint64_t{width} * height > kMaxPixels) {
    fail("a picture of {}x{} is empty or past the limit of {} pixels.", width, height, kMaxPixels);
  }
}

Image blank_image(std::size_t width, std::size_t height) {
  check_picture_size(width, height);
  return {width, height, std::vector<Rgba>(width * height)};
}

Image decode_image(std::string_view bytes) {
  return bytes.starts_with("\xff\xd8") ? decode_jpeg(bytes) : decode_png(bytes);
}

}  // namespace holm
