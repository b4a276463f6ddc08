#include "formats/heightmaps.hpp"

#include <tinyexr.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "formats/images.hpp"
#include "holm/io.hpp"

namespace holm {
namespace {

static_assert(std::endian::native == std::endian::little);

/// For what tinyexr allocates.
template <typename Value>
using Owned = std::unique_ptr<Value, decltype(&std::free)>;

void check_exr(bool done, const char* message, std::string_view context) {
  if (!done) {
    const std::string cause = message != nullptr ? message : "it is damaged";
    FreeEXRErrorMessage(message);
    fail("{}: {}", context, cause);
  }
}

Raster decode_exr(std::string_view bytes) {
  constexpr std::string_view kContext = "cannot be read as an EXR";
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  const char* message = nullptr;
  // The header first, so that a size past the limit is refused before it is allocated.
  EXRVersion version{};
  EXRHeader header{};
  const bool known =
      ParseEXRVersionFromMemory(&version, data, bytes.size()) == TINYEXR_SUCCESS &&
      ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), &message) == TINYEXR_SUCCESS;
  const EXRBox2i window = header.data_window;
  FreeEXRHeader(&header);
  check_exr(known, message, kContext);
  check_picture_size(static_cast<std::uint32_t>(std::int64_t{window.max_x} - window.min_x + 1),
                     static_cast<std::uint32_t>(std::int64_t{window.max_y} - window.min_y + 1));
  float* rgba = nullptr;
  int width = 0;
  int height = 0;
  const int result = LoadEXRFromMemory(&rgba, &width, &height, data, bytes.size(), &message);
  const Owned<float> pixels(rgba, std::free);
  check_exr(result == TINYEXR_SUCCESS, message, kContext);
  Raster heights(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  for (std::size_t point = 0; point < heights.values.size(); ++point) {
    heights.values[point] = rgba[4 * point];
  }
  return heights;
}

/// What the range file beside a heightmap says, if there is one.
nlohmann::json read_range_file(const Path& heightmap) {
  const Path path = range_file_of(heightmap);
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    return nlohmann::json::object();
  }
  nlohmann::json notes = nlohmann::json::parse(read_file(path), nullptr, false);
  for (const char* const key : {"width", "height", "min_height", "max_height"}) {
    if (!notes.is_object() || !notes.contains(key) || !notes[key].is_number()) {
      fail("{}: this must be JSON with the number \"{}\".", path.string(), key);
    }
  }
  if (notes.value("version", nlohmann::json(1)) != 1) {
    fail("{}: this is of a newer version than this release of Holm reads.", path.string());
  }
  return notes;
}

RasterOf<std::uint16_t> decode_r16(std::string_view bytes, const nlohmann::json& notes, Size size) {
  const std::size_t points = bytes.size() / 2;
  const auto fits = [&](double width, double height) {
    return width >= 1 && width * height * 2 == static_cast<double>(bytes.size()) &&
           width == std::floor(width);
  };
  double width = std::round(std::sqrt(static_cast<double>(points)));
  double height = width;
  if (notes.contains("width")) {
    width = notes["width"];
    height = notes["height"];
  } else if (fits(size.width, size.height)) {
    width = size.width;
    height = size.height;
  }
  if (!fits(width, height)) {
    fail(
        "{} bytes are not {}x{} points of 16 bits. For a raw file that is not square, give its "
        "--size.",
        bytes.size(), width, height);
  }
  RasterOf<std::uint16_t> levels(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  std::memcpy(levels.values.data(), bytes.data(), 2 * levels.values.size());
  return levels;
}

}  // namespace

RasterOf<std::uint16_t> quantised(const Raster& raster, float black, float white) {
  const double scale = white > black ? UINT16_MAX / (double{white} - black) : 0;
  RasterOf<std::uint16_t> levels(raster.width, raster.height);
  std::ranges::transform(raster.values, levels.values.begin(), [&](double value) {
    return static_cast<std::uint16_t>(
        std::clamp((value - black) * scale + 0.5, 0.0, double{UINT16_MAX}));
  });
  return levels;
}

void write_r16(const RasterOf<std::uint16_t>& levels, AtomicFile& file) {
  file.write({reinterpret_cast<const char*>(levels.values.data()), 2 * levels.values.size()});
}

void write_exr(const Raster& raster, AtomicFile& file) {
  std::array<EXRChannelInfo, 3> channels{};
  std::array<int, 3> types{};
  std::array<unsigned char*, 3> planes{};
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    channels[channel].name[0] = "BGR"[channel];
    types[channel] = TINYEXR_PIXELTYPE_FLOAT;
    planes[channel] = reinterpret_cast<unsigned char*>(const_cast<float*>(raster.values.data()));
  }
  EXRHeader header{};
  header.num_channels = channels.size();
  header.channels = channels.data();
  header.pixel_types = types.data();
  header.requested_pixel_types = types.data();
  // Floats hardly shrink, and deflating them would take ten times as long as all the rest.
  header.compression_type = TINYEXR_COMPRESSIONTYPE_NONE;
  EXRImage image{};
  image.num_channels = header.num_channels;
  image.images = planes.data();
  image.width = static_cast<int>(raster.width);
  image.height = static_cast<int>(raster.height);
  unsigned char* bytes = nullptr;
  const char* message = nullptr;
  const std::size_t count = SaveEXRImageToMemory(&image, &header, &bytes, &message);
  const Owned<unsigned char> owned(bytes, std::free);
  check_exr(count > 0, message, "cannot write an EXR");
  file.write(std::span(bytes, count));
}

Path range_file_of(const Path& heightmap) { return Path(heightmap) += ".json"; }

Heightmap load_heightmap(const std::filesystem::path& path, std::span<const double> range,
                         Size size) {
  const std::string extension = extension_of(path);
  if (extension != ".png" && extension != ".r16" && extension != ".raw" && extension != ".exr") {
    fail("{}: a heightmap is a grey .png, a .r16, a .raw or an .exr.", path.string());
  }
  if (!range.empty() && (range.size() != 2 || range[0] >= range[1])) {
    fail("--heightmap-range takes the heights of black and white, lowest first, as in 0,600.");
  }
  const std::string bytes = read_file(path);
  const nlohmann::json notes = read_range_file(path);
  const auto noted = [&](const char* key) {
    return notes.contains(key) && notes[key].is_number() ? std::optional(notes[key].get<double>())
                                                         : std::nullopt;
  };
  Heightmap map{{}, range.empty() ? noted("sea_level") : std::nullopt, noted("extent")};
  double black = range.empty() ? noted("min_height").value_or(0) : range[0];
  double white = range.empty() ? noted("max_height").value_or(600) : range[1];
  at_place(path.string(), [&] {
    if (extension == ".exr") {
      map.heights = decode_exr(bytes);
      black = range.empty() ? 0 : black;
      white = range.empty() ? 1 : white;
      return;
    }
    const RasterOf<std::uint16_t> levels =
        extension == ".png" ? decode_grey_png(bytes) : decode_r16(bytes, notes, size);
    map.heights = Raster(levels.width, levels.height);
    std::ranges::copy(levels.values, map.heights.values.begin());
    white = black + (white - black) / UINT16_MAX;
  });
  std::ranges::transform(map.heights.values, map.heights.values.begin(), [&](double level) {
    return static_cast<float>(black + level * (white - black));
  });
  return map;
}

BitGrid load_mask(const std::filesystem::path& path) {
  const Image image = load_image(path);
  const auto is_light = [](Rgba pixel) { return 2 * pixel.r + 5 * pixel.g + pixel.b >= 8 * 128; };
  const auto is_painted = [](Rgba pixel) { return pixel.a >= 128; };
  // On a clear layer, paint of any one shade marks the land.
  const bool any_paint = !std::ranges::all_of(image.pixels, is_painted) &&
                         std::ranges::none_of(image.pixels, [&](Rgba pixel) {
                           return is_painted(pixel) && is_light(pixel);
                         });
  BitGrid mask(image.width, image.height);
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const Rgba pixel = image.pixels[y * image.width + x];
      mask.set(is_painted(pixel) && (any_paint || is_light(pixel)), x, y);
    }
  }
  if (mask.count() == 0) {
    fail("{}: the mask is dark all over. Paint it white where it is to apply.", path.string());
  }
  return mask;
}

}  // namespace holm
