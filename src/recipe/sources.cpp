#include "recipe/sources.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/raster_ops.hpp"
#include "formats/heightmaps.hpp"

namespace holm {
namespace {

Raster load_shades(const Path& path) {
  const Image image = load_image(path);
  Raster shades(image.width, image.height);
  std::ranges::transform(image.pixels, shades.values.begin(), [](Rgba pixel) {
    return static_cast<float>((2 * pixel.r + 5 * pixel.g + pixel.b) * pixel.a) / (8 * 255 * 255);
  });
  // A mask may be painted in any colour on a clear layer.
  if (std::ranges::max(shades.values) <= 0.5F &&
      std::ranges::count(image.pixels, 0, &Rgba::a) > 0) {
    std::ranges::transform(image.pixels, shades.values.begin(),
                           [](Rgba pixel) { return static_cast<float>(pixel.a) / 255; });
  }
  return shades;
}

}  // namespace

std::optional<std::string_view> layer_named(std::string_view text) {
  text = trim(text);
  text = lower(text).starts_with("not ") ? trim(text.substr(4)) : text;
  if (!text.starts_with('@') || text.size() == 1) {
    return std::nullopt;
  }
  return trim(text.substr(1, text.find('=') - 1));
}

std::string key_of(const Params& params) {
  std::string key;
  for (const Param& param : params) {
    key += value_of(param) + '\n';
  }
  return key;
}

Path Sources::path(std::string_view name) const {
  if (is_layer(name)) {
    fail("{} is a layer, and this takes only a file.", name);
  }
  return confined(shelf_->folder ? resolve(*shelf_->folder, name) : Path(name));
}

std::shared_ptr<const Layer> Sources::layer(std::string_view name, LayerType type) const {
  if (name.empty()) {
    return nullptr;
  }
  if (is_layer(name)) {
    const bool rest = !trim(name).starts_with('@');
    if (name.find('=') != std::string_view::npos || (rest && type > LayerType::kNumbers)) {
      fail("\"{}\" has more than the name of {}.", name, to_string(type));
    }
    const std::shared_ptr<const Layer> found = find_(layer_named(name).value_or(""), type);
    return rest ? std::make_shared<const Layer>(invert(*found)) : found;
  }
  if (type > LayerType::kNumbers || extension_of(name).empty()) {
    fail("\"{}\" is not a layer. This takes {}, written as \"@STEP\" or \"@STEP.LAYER\".", name,
         to_string(type));
  }
  return file(to_string(type), name, [&](const Path& path) {
    Layer layer =
        type == LayerType::kMask ? mask_layer(load_mask(path)) : Layer{type, load_shades(path)};
    if (std::ranges::all_of(layer.values.values,
                            [](float value) { return value == 0 || value == 1; })) {
      layer.type = LayerType::kMask;
    }
    return std::make_shared<const Layer>(std::move(layer));
  });
}

BitGrid Sources::mask(std::string_view name) const {
  if (!is_layer(name)) {
    return name.empty() ? BitGrid() : file("bits", name, load_mask);
  }
  const std::shared_ptr<const Layer> found = layer(name, LayerType::kMask);
  return rehearsal_ ? BitGrid() : above(found->values, 0.5F);
}

Heightmap Sources::heights(std::string_view name, std::span<const double> range, Size size) const {
  if (name.empty()) {
    return {};
  }
  if (is_layer(name)) {
    const std::shared_ptr<const Layer> found = layer(name, LayerType::kNumbers);
    if (range.empty()) {
      return {found->values, found->sea_level, found->extent};
    }
    return {rescale(*found, {0, 1}, {range.size() > 1 ? range.front() : 0, range.back()}).values,
            {},
            found->extent};
  }
  const Path found = path(name);
  return once(
      fmt::format("heights\n{}\n{}\n{}", found.string(), fmt::join(range, ","), to_string(size)),
      [&](std::vector<Path>& files) {
        files.insert(files.end(), {found, range_file_of(found)});
        return load_heightmap(found, range, size);
      });
}

Raster Sources::shades(std::string_view name) const {
  if (name.empty()) {
    return {};
  }
  Raster shades = layer(name, LayerType::kNumbers)->values;
  if (shades.values.empty()) {
    shades = Raster(2, 2);
    shades.values = {0, 1, 1, 0};
  }
  std::ranges::transform(shades.values, shades.values.begin(),
                         [](float value) { return std::clamp(value, 0.0F, 1.0F); });
  return shades;
}

}  // namespace holm
