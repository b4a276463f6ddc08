// Which sides fit before any rule: by the words of their sockets, or by their edge pixels.

#include <algorithm>

#include <map>

#include "field/image_ops.hpp"
#include "tileset/pairs.hpp"
#include "tileset/shape.hpp"

namespace holm {
namespace {

bool are_close(const Edge& edge, const Edge& other, int tolerance) {
  return std::ranges::equal(edge, other, [tolerance](std::uint32_t one, std::uint32_t two) {
    return look_alike(Rgba::from_bits(one), Rgba::from_bits(two), tolerance);
  });
}

/// The tiles that have each distinct socket or edge on one side.
struct Rims {
  Rims(const Catalogue& catalogue, Side side, std::size_t samples) {
    for (Tile tile = 0; tile < catalogue.size(); ++tile) {
      const Catalogue::Entry& entry = catalogue.tiles[tile];
      if (entry.module->fit == Module::Fit::kEdgePixels && is_level(side) &&
          entry.shape.has(side)) {
        by_edge[read_edge(entry.image, entry.shape, side, samples)].push_back(tile);
      } else if (!entry.sockets[index_of(side)].empty()) {
        by_socket[entry.sockets[index_of(side)]].push_back(tile);
      }
    }
  }

  std::map<Edge, std::vector<Tile>> by_edge;
  std::map<std::string_view, std::vector<Tile>> by_socket;
};

}  // namespace

Edge read_edge(const Image& image, TileShape shape, Side side, std::size_t samples) {
  if (shape.corners != 4) {
    return read_slanting_edge(image, shape, side, samples);
  }
  const bool across = side == Side::kNorth || side == Side::kSouth;
  const std::size_t length = across ? image.width : image.height;
  const std::size_t step = across ? 1 : image.width;
  std::size_t first = side == Side::kEast ? image.width - 1 : 0;
  first += side == Side::kSouth ? (image.height - 1) * image.width : 0;
  const std::size_t points = samples == 0 ? length : std::min(samples, length);
  Edge edge;
  for (std::size_t point = 0; point < points; ++point) {
    const std::size_t centre = (2 * point + 1) * length;
    ColourMean colour;
    colour.add(image.pixels[first + (centre - 1) / (2 * points) * step], 1);
    colour.add(image.pixels[first + centre / (2 * points) * step], 1);
    edge.push_back(colour.mean().bits());
  }
  return edge;
}

void allow_by_sockets(const Catalogue& catalogue, const TilesetParams& params, Pairs& pairs) {
  const auto samples = static_cast<std::size_t>(params.edge_samples.value_or(0));
  const int tolerance = params.edge_tolerance.value_or(kDefaultEdgeTolerance);
  for (std::size_t direction = 0; direction < pairs.sides().size(); direction += 2) {
    const Side side = pairs.sides()[direction];
    const Rims fronts(catalogue, side, samples);
    Rims backs(catalogue, pairs.sides()[direction + 1], samples);
    for (const auto& [socket, tiles] : fronts.by_socket) {
      pairs.set_all(tiles, side, backs.by_socket[socket], true);
    }
    for (const auto& [edge, tiles] : fronts.by_edge) {
      for (const auto& [other, neighbours] : backs.by_edge) {
        if (are_close(edge, other, tolerance)) {
          pairs.set_all(tiles, side, neighbours, true);
        }
      }
    }
  }
}

}  // namespace holm
