#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/raster_ops.hpp"
#include "holm/layer.hpp"

namespace holm {
namespace {

template <typename Change>
Layer changed(Layer layer, LayerType type, const Change& change) {
  std::ranges::transform(layer.values.values, layer.values.values.begin(), change);
  return {type, std::move(layer.values), layer.extent};
}

float combined(float a, float b, Combination how) {
  switch (how) {
    case Combination::kAny:
      return std::max(a, b);
    case Combination::kAll:
      return std::min(a, b);
    case Combination::kSubtract:
      return a - b;
    case Combination::kMultiply:
      return a * b;
    default:
      return a + b;
  }
}

}  // namespace

std::string_view to_string(LayerType type) {
  static constexpr auto kNames =
      names("a mask", "numbers", "points", "a tile map", "a terrain", "a site", "a scene");
  return kNames.at(static_cast<std::size_t>(type));
}

std::optional<Ground> ground_of(const Layer& layer) {
  if (!layer.extent) {
    return std::nullopt;
  }
  const auto steps = [](std::size_t points) {
    return std::max(1.0, static_cast<double>(points) - 1);
  };
  const double longest = steps(std::max(layer.values.width, layer.values.height));
  return Ground{*layer.extent * steps(layer.values.width) / longest,
                *layer.extent * steps(layer.values.height) / longest};
}

Layer mask_layer(const BitGrid& cells, std::optional<double> extent) {
  Layer layer{LayerType::kMask, Raster(cells.width(), cells.rows()), extent};
  for (std::size_t y = 0; y < cells.rows(); ++y) {
    cells.for_each_run(true, y, 0, [&](std::size_t first, std::size_t end) {
      std::ranges::fill(layer.values.row(y).subspan(first, end - first), 1.0F);
    });
  }
  return layer;
}

Layer threshold(const Layer& layer, double least, double most) {
  return changed(layer, LayerType::kMask,
                 [low = static_cast<float>(least), high = static_cast<float>(most)](float value) {
                   return value >= low && value <= high ? 1.0F : 0.0F;
                 });
}

Layer invert(Layer layer) {
  const LayerType type = layer.type;
  return changed(std::move(layer), type, [](float value) { return 1 - value; });
}

Layer combine(std::span<const Layer> layers, Combination how) {
  if (layers.empty()) {
    fail("There are no layers to combine.");
  }
  const Raster& largest = std::ranges::max_element(layers, {}, [](const Layer& layer) {
                            return layer.values.values.size();
                          })->values;
  Layer all = resample(layers.front(), largest.width, largest.height);
  bool mask = all.type == LayerType::kMask && how != Combination::kAdd && how != Combination::kMean;
  for (const Layer& layer : layers.subspan(1)) {
    std::ranges::transform(
        all.values.values, resample(layer, largest.width, largest.height).values.values,
        all.values.values.begin(), [how](float a, float b) { return combined(a, b, how); });
    mask = mask && layer.type == LayerType::kMask;
    all.extent = all.extent ? all.extent : layer.extent;
  }
  const auto parts = static_cast<float>(how == Combination::kMean ? layers.size() : 1);
  if (mask) {
    return threshold(all, 0.5, 1);
  }
  all.type = LayerType::kNumbers;
  std::ranges::transform(all.values.values, all.values.values.begin(),
                         [parts](float value) { return value / parts; });
  return all;
}

Layer distance(const Layer& mask) {
  const std::size_t points = std::max({mask.values.width, mask.values.height, std::size_t{2}});
  const auto spacing =
      static_cast<float>(mask.extent ? *mask.extent / static_cast<double>(points - 1) : 1);
  return changed({mask.type, distances_to(above(mask.values, 0.5F), true), mask.extent},
                 LayerType::kNumbers, [spacing](float cells) { return cells * spacing; });
}

Layer resample(const Layer& layer, std::size_t width, std::size_t height) {
  if (width == layer.values.width && height == layer.values.height) {
    return layer;
  }
  Layer other{layer.type, Raster(width, height), layer.extent, layer.sea_level};
  if (layer.type == LayerType::kNumbers) {
    other.values = resampled(layer.values, width, height);
    return other;
  }
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      other.values.at(x, y) = layer.values.at((2 * x + 1) * layer.values.width / (2 * width),
                                              (2 * y + 1) * layer.values.height / (2 * height));
    }
  }
  return other;
}

Layer rescale(Layer layer, std::array<double, 2> from, std::array<double, 2> to) {
  return changed(std::move(layer), LayerType::kNumbers, [&](float value) {
    const double share = from[0] == from[1] ? 0 : (value - from[0]) / (from[1] - from[0]);
    return static_cast<float>(to[0] + (to[1] - to[0]) * std::clamp(share, 0.0, 1.0));
  });
}

}  // namespace holm
