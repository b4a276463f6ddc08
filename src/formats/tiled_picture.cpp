// A map as Tiled draws it: layer by layer, each tile from the bottom-left corner of its cell.

#include <algorithm>
#include <cmath>

#include "field/image_ops.hpp"
#include "formats/images.hpp"
#include "formats/tiled_files.hpp"
#include "formats/tiled_geometry.hpp"
#include "formats/tiled_legend.hpp"

namespace holm {
namespace {

using Pixel = TiledGeometry::Point;

/// What a layer and the groups around it do to its pictures.
struct Look {
  bool visible = true;
  std::array<double, 2> offset{};
  /// Multiplies red, green, blue and alpha.
  std::array<double, 4> factors{1, 1, 1, 1};
};

/// A picture, and where its top-left corner lies from the foot of its cell.
struct Sprite {
  Image image;
  Pixel corner{};
};

Look look_of(pugi::xml_node layer) {
  Look look;
  for (pugi::xml_node node = layer; !node.empty() && !is_named(node, "map"); node = node.parent()) {
    const Rgba tint = parse_tiled_colour(node.attribute("tintcolor").as_string("ffffff"));
    const double opacity = std::clamp(real_attribute(node, "opacity", 1), 0.0, 1.0);
    look.visible = look.visible && node.attribute("visible").as_bool(true);
    look.offset[0] += real_attribute(node, "offsetx", 0);
    look.offset[1] += real_attribute(node, "offsety", 0);
    look.factors = {look.factors[0] * tint.r / 255, look.factors[1] * tint.g / 255,
                    look.factors[2] * tint.b / 255, look.factors[3] * tint.a / 255 * opacity};
  }
  return look;
}

void apply_look(const Look& look, Image& image) {
  for (Rgba& pixel : image.pixels) {
    const auto times = [&](std::uint8_t value, std::size_t channel) {
      return static_cast<std::uint8_t>(std::lround(value * look.factors[channel]));
    };
    pixel = {times(pixel.r, 0), times(pixel.g, 1), times(pixel.b, 2), times(pixel.a, 3)};
  }
}

/// Turns it clockwise about its middle.
void turn_by_sixths(Sprite& sprite, std::size_t sixths) {
  constexpr double kSine = 0.8660254037844386;
  constexpr std::array<std::array<double, 2>, 4> kTurns{
      {{1, 0}, {0.5, kSine}, {-0.5, kSine}, {-1, 0}}};
  const auto [cosine, sine] = kTurns[sixths];
  const Image old = std::move(sprite.image);
  const std::size_t rim = std::max(old.width, old.height) / 2;
  sprite.image = blank_image(old.width + 2 * rim, old.height + 2 * rim);
  sprite.corner[0] -= static_cast<std::int64_t>(rim);
  sprite.corner[1] -= static_cast<std::int64_t>(rim);
  const auto width = static_cast<double>(old.width);
  const auto height = static_cast<double>(old.height);
  for (std::size_t row = 0; row < sprite.image.height; ++row) {
    for (std::size_t column = 0; column < sprite.image.width; ++column) {
      const double x = static_cast<double>(column) + 0.5 - static_cast<double>(rim) - width / 2;
      const double y = static_cast<double>(row) + 0.5 - static_cast<double>(rim) - height / 2;
      const double from_x = x * cosine + y * sine + width / 2;
      const double from_y = y * cosine - x * sine + height / 2;
      if (from_x >= 0 && from_x < width && from_y >= 0 && from_y < height) {
        sprite.image.pixels[row * sprite.image.width + column] =
            old.pixels[static_cast<std::size_t>(from_y) * old.width +
                       static_cast<std::size_t>(from_x)];
      }
    }
  }
}

Sprite sprite_of(const TiledFrame& frame, Gid gid, const Look& look) {
  const TiledSet::Tile* const tile = frame.tile_of(gid);
  if (tile == nullptr || !look.visible) {
    return {};
  }
  const TiledSet& set = *frame.set_of(gid)->set;
  const auto shown = tile->first_frame ? set.tiles.find(*tile->first_frame) : set.tiles.end();
  Image image = shown != set.tiles.end() ? shown->second.image : tile->image;
  if (set.fills_cell) {
    Atlas scaled = resized({image.width, image.height, image.pixels},
                           static_cast<std::size_t>(frame.tile_width),
                           static_cast<std::size_t>(frame.tile_height));
    image = {scaled.width, scaled.height, std::move(scaled.pixels)};
  }
  const bool hexagonal = frame.shape == TiledFrame::Shape::kHexagonal;
  Sprite sprite{oriented(image, orientation_of(hexagonal ? gid & ~kFlipDiagonal : gid))};
  sprite.corner = {set.offset_x, set.offset_y - static_cast<std::int64_t>(sprite.image.height)};
  if (hexagonal && (gid & (kFlipDiagonal | kThirdTurn)) != 0) {
    turn_by_sixths(sprite,
                   ((gid & kFlipDiagonal) != 0 ? 1U : 0U) + ((gid & kThirdTurn) != 0 ? 2U : 0U));
  }
  apply_look(look, sprite.image);
  return sprite;
}

Rgba over(Rgba top, Rgba below) {
  if (top.a == 255 || top.a == 0) {
    return top.a == 0 ? below : top;
  }
  const int own = top.a * 255;
  const int other = below.a * (255 - top.a);
  const auto mix = [&](int one, int another) {
    return static_cast<std::uint8_t>((one * own + another * other + (own + other) / 2) /
                                     (own + other));
  };
  return {mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b),
          static_cast<std::uint8_t>((own + other + 127) / 255)};
}

void paint(Image& canvas, const Sprite& sprite, Pixel foot) {
  const auto length = [](std::size_t value) { return static_cast<std::int64_t>(value); };
  const std::int64_t left = foot[0] + sprite.corner[0];
  const std::int64_t top = foot[1] + sprite.corner[1];
  const std::int64_t right = std::min(left + length(sprite.image.width), length(canvas.width));
  const std::int64_t bottom = std::min(top + length(sprite.image.height), length(canvas.height));
  for (std::int64_t y = std::max<std::int64_t>(top, 0); y < bottom; ++y) {
    for (std::int64_t x = std::max<std::int64_t>(left, 0); x < right; ++x) {
      Rgba& pixel = canvas.pixels[static_cast<std::size_t>(y * length(canvas.width) + x)];
      const std::int64_t from = (y - top) * length(sprite.image.width) + x - left;
      pixel = over(sprite.image.pixels[static_cast<std::size_t>(from)], pixel);
    }
  }
}

/// The cells that a picture covers, which on an infinite map are whole chunks.
struct Extent {
  Pixel first;
  Pixel size;
};

Extent extent_of(const TileMap& map) {
  const TiledFrame& frame = map.legend->tiled->frame;
  if (!frame.infinite()) {
    return {{0, 0}, {map.size.width, map.size.height}};
  }
  const Pixel first{chunk_start(frame.left), chunk_start(frame.top)};
  return {first,
          {chunk_start(frame.left + map.size.width - 1) + kTiledChunkSide - first[0],
           chunk_start(frame.top + map.size.height - 1) + kTiledChunkSide - first[1]}};
}

/// Each cell with its foot, in the order of drawing.
std::vector<std::pair<Pixel, std::uint32_t>> drawing_order(const TileMap& map) {
  const TiledFrame& frame = map.legend->tiled->frame;
  const TiledGeometry geometry(frame);
  const Extent extent = extent_of(map);
  std::vector<std::pair<Pixel, std::uint32_t>> cells;
  cells.reserve(map.cells.size());
  for (std::int64_t cell = 0; cell < std::ssize(map.cells); ++cell) {
    cells.emplace_back(geometry.foot({cell % map.size.width + frame.left - extent.first[0],
                                      cell / map.size.width + frame.top - extent.first[1]},
                                     extent.size[1]),
                       static_cast<Cell>(cell));
  }
  const std::string_view order = frame.shape == TiledFrame::Shape::kOrthogonal
                                     ? frame.root().attribute("renderorder").value()
                                     : "";
  const Pixel sign{order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
  std::ranges::sort(cells, {}, [&](const auto& cell) {
    return std::tuple(cell.first[1] * sign[1], cell.first[0] * sign[0], cell.second);
  });
  return cells;
}

}  // namespace

Image draw_stack(const TiledFrame& frame, const Stack& stack) {
  Image canvas = blank_image(static_cast<std::size_t>(frame.tile_width),
                             static_cast<std::size_t>(frame.tile_height));
  for (std::size_t index = 0; const pugi::xml_node layer : frame.layers()) {
    paint(canvas, sprite_of(frame, stack[index++], look_of(layer)), {0, frame.tile_height});
  }
  return canvas;
}

std::optional<Image> draw_tiled(const TileMap& map) {
  constexpr double kMostPixels = 0x1p26;
  const TiledLegend& legend = *map.legend->tiled;
  std::vector<pugi::xml_node> layers = elements_under(legend.frame.root());
  std::erase_if(layers, [](pugi::xml_node node) {
    return !is_named(node, "layer") && !is_named(node, "imagelayer") &&
           !is_named(node, "objectgroup");
  });
  // The picture grows by as much as any layer is moved.
  std::array<double, 2> before{};
  std::array<double, 2> after{};
  for (const pugi::xml_node layer : layers) {
    const std::array<double, 2> offset = look_of(layer).offset;
    before = {std::max(before[0], std::ceil(-offset[0])),
              std::max(before[1], std::ceil(-offset[1]))};
    after = {std::max(after[0], std::ceil(offset[0])), std::max(after[1], std::ceil(offset[1]))};
  }
  const Extent extent = extent_of(map);
  const Pixel size = TiledGeometry(legend.frame).picture_size(extent.size);
  const double width = static_cast<double>(size[0]) + before[0] + after[0];
  const double height = static_cast<double>(size[1]) + before[1] + after[1];
  if (width * height > kMostPixels) {
    return std::nullopt;
  }
  Image canvas = blank_image(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  const auto cells = drawing_order(map);
  std::size_t index = 0;
  for (const pugi::xml_node layer : layers) {
    const Look look = look_of(layer);
    const Pixel shift{std::llround(before[0] + look.offset[0]),
                      std::llround(before[1] + look.offset[1])};
    if (is_named(layer, "layer")) {
      std::map<Gid, Sprite> sprites;
      for (const auto& [foot, cell] : cells) {
        const auto [sprite, is_new] = sprites.try_emplace(legend.gid_at(map, cell, index));
        if (is_new) {
          sprite->second = sprite_of(legend.frame, sprite->first, look);
        }
        paint(canvas, sprite->second, {foot[0] + shift[0], foot[1] + shift[1]});
      }
      ++index;
    } else if (look.visible && *layer.child("image").attribute("source").value() != '\0') {
      std::vector<Path> files;
      Sprite sprite{load_tiled_image(layer.child("image"), files),
                    {-extent.first[0] * legend.frame.tile_width,
                     -extent.first[1] * legend.frame.tile_height}};
      apply_look(look, sprite.image);
      paint(canvas, sprite, shift);
    }
  }
  return canvas;
}

}  // namespace holm
