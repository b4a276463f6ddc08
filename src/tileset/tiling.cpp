#include "tileset/tiling.hpp"

#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "holm/kit.hpp"
#include "tileset/evidence.hpp"

namespace holm {
namespace {

using enum SurfaceKind;

constexpr Tile kLost = UINT32_MAX;

SurfaceKind kind_for(const TilesetParams& params, Lattice lattice) {
  const SurfaceKind own = std::array{kSquares, kHexagons, kHexagons, kTriangles,
                                     kTriangles}[static_cast<std::size_t>(lattice)];
  return params.surface == kAuto ? own : params.surface;
}

std::string_view plural_of(std::size_t corners) {
  return names("triangles", "squares", "", "hexagons")[corners - 3];
}

class Layer {
 public:
  Layer(TileModel drawn, const TilesetParams& params, Stagger stagger)
      : drawn_(std::make_shared<const TileModel>(std::move(drawn))),
        lattice_(drawn_->legend->lattice),
        sides_(sides_of(*drawn_)) {
    stagger.columns = lattice_ == Lattice::kHexagonColumns;
    *tiling_ = {
        kind_for(params, lattice_), stagger, params.grid_seed, params.given, {}, drawn_, {}, {}};
    const std::set<std::size_t> counts = counts_of_sides();
    most_ = *counts.rbegin();
    choose_tiles(counts);
    list_joints();
  }

  TileModel lay() {
    TileModel model;
    model.stacked = drawn_->cube();
    model.notes = drawn_->notes;
    model.sample_names = drawn_->sample_names;
    for (const Tile tile : tiles()) {
      model.rules.weights.push_back(drawn_->rules.weights[tile]);
    }
    for (const Joint joint : tiling_->joints) {
      model.rules.relations.push_back(relation_of(joint));
    }
    model.patterns.resize(tiles().size());
    std::iota(model.patterns.begin(), model.patterns.end(), 0);
    model.left_out =
        tiles_where([&](Tile tile) { return std::ranges::binary_search(drawn_->left_out, tile); });
    for (std::size_t side = 0; side < cell_sides() && !drawn_->borders.empty(); ++side) {
      model.borders.push_back(tiles_where([&](Tile tile) {
        return !std::ranges::binary_search(drawn_->left_out, tile) &&
               std::ranges::binary_search(drawn_->borders[direction_of(side_of(tile, side))], tile);
      }));
    }
    model.legend = std::make_shared<const Legend>(legend());
    return model;
  }

 private:
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiling_->drawn_tiles; }
  [[nodiscard]] std::size_t cell_sides() const { return most_ + (drawn_->cube() ? 2 : 0); }
  [[nodiscard]] TileShape shape(Tile tile) const { return shape_of(*drawn_->legend, tile); }

  [[nodiscard]] Side side_of(Tile tile, std::size_t side) const {
    if (side >= most_) {
      return side == most_ ? Side::kUp : Side::kDown;
    }
    return shape(tile).side(side);
  }
  [[nodiscard]] std::uint32_t direction_of(Side side) const {
    return static_cast<std::uint32_t>(std::ranges::find(sides_, side) - sides_.begin());
  }

  /// Of the new model, by what is true of them as they are drawn.
  template <typename Wanted>
  [[nodiscard]] std::vector<Tile> tiles_where(const Wanted& wanted) const {
    std::vector<Tile> found;
    for (Tile tile = 0; tile < tiles().size(); ++tile) {
      if (wanted(tiles()[tile])) {
        found.push_back(tile);
      }
    }
    return found;
  }

  [[nodiscard]] Tile turned(Tile tile, std::size_t twelfths) const {
    for (std::size_t steps = twelfths % 12 * turns_in(lattice_) / 12; steps > 0 && tile != kLost;
         --steps) {
      tile = drawn_->evidence ? drawn_->evidence->turned[tile] : kLost;
    }
    return tile;
  }

  /// On a graph, a tile whose sides are all alike suits a cell with any number of them.
  [[nodiscard]] bool suits(Tile tile, std::size_t sides) const {
    const TileShape own = shape(tile);
    if (own.first != TileShape(static_cast<int>(own.corners), lattice_).first) {
      return false;
    }
    const std::vector<std::uint32_t>& sockets = drawn_->rules.way(direction_of(own.side(0))).socket;
    bool alike = tiling_->kind == kGiven && !tiling_->given->has_faces();
    for (std::size_t side = 1; alike && side < own.corners; ++side) {
      const Tile other = turned(tile, side * 12 / own.corners);
      alike = other != kLost && sockets[other] == sockets[tile];
    }
    return alike || own.corners == sides;
  }

  [[nodiscard]] std::set<std::size_t> counts_of_sides() const {
    if (tiling_->kind != kGiven) {
      const std::size_t flat = tiling_->kind == kHexagons ? 6 : 3;
      return {tiling_->kind == kIrregular || tiling_->kind == kSquares ? 4 : flat};
    }
    if (!tiling_->given) {
      fail("no surface is given.");
    }
    std::set<std::size_t> counts{static_cast<std::size_t>(tiling_->given->sides())};
    for (Cell cell = 0; cell < tiling_->given->cells(); ++cell) {
      counts.insert(static_cast<std::size_t>(tiling_->given->sides_of(cell)));
    }
    return counts;
  }

  void choose_tiles(const std::set<std::size_t>& counts) {
    for (Tile tile = 0; tile < drawn_->rules.tiles(); ++tile) {
      if (std::ranges::any_of(counts, [&](std::size_t sides) { return suits(tile, sides); })) {
        tiling_->drawn_tiles.push_back(tile);
      }
    }
    tiling_->by_sides.resize(tiling_->kind == kGiven ? most_ + 1 : 0);
    for (const std::size_t sides : counts) {
      const std::vector<Tile> suited = tiles_where([&](Tile tile) { return suits(tile, sides); });
      if (suited.empty() && tiling_->kind == kGiven) {
        Cell cell = 0;
        while (std::cmp_not_equal(tiling_->given->sides_of(cell), sides)) {
          ++cell;
        }
        fail("cell {} of the grid has {}, and no tile has.", cell, counted(sides, "side"));
      }
      if (suited.empty() || tiling_->kind == kSquares) {
        fail("this grid needs {}, but the tiles are {}.", plural_of(sides),
             plural_of(shape(0).corners));
      }
      if (tiling_->kind == kGiven) {
        tiling_->by_sides[sides] = suited;
      }
    }
  }

  void list_joints() {
    const auto most = static_cast<int>(most_);
    // A small surface of each kind has all the joints that any has. Diamonds keep those of
    // hexagons.
    constexpr int kSmall = 6;
    tiling_->joints = (tiling_->kind == kHexagons ? Surface::hexagons(kSmall, kSmall)
                                                  : surface_for(*tiling_, kSmall, kSmall, {}))
                          .joints();
    if (tiling_->joints.empty()) {
      tiling_->joints.emplace_back();
    }
    if (drawn_->cube()) {
      tiling_->joints.push_back({most, most + 1});
    }
  }

  /// The neighbour is turned until its side faces the tile's.
  [[nodiscard]] Relation relation_of(Joint joint) const {
    std::vector<Side> fronts;
    std::vector<std::span<const Tile>> accepted;
    std::array<std::vector<Tile>, kSideCount> facing;
    for (const Tile tile : tiles()) {
      const Side front = fronts.emplace_back(side_of(tile, static_cast<std::size_t>(joint.side)));
      accepted.push_back(drawn_->rules.neighbours(tile, direction_of(front)));
      std::vector<Tile>& others = facing[index_of(front)];
      for (std::size_t index = others.size(); index < tiles().size(); ++index) {
        const Side back = side_of(tiles()[index], static_cast<std::size_t>(joint.other_side));
        others.push_back(
            turned(tiles()[index], is_level(front) ? angle_of(front) + 18 - angle_of(back) : 0));
        if (others.back() == kLost) {
          fail("on this grid every tile must be able to turn, and {} cannot.",
               drawn_->tile_name(tiles()[index]));
        }
      }
    }
    return Relation::from_pairs(static_cast<Tile>(tiles().size()), [&](Tile one, Tile other) {
      return std::ranges::binary_search(accepted[one], facing[index_of(fronts[one])][other]);
    });
  }

  [[nodiscard]] Legend legend() const {
    const Legend& whole = *drawn_->legend;
    Legend legend = whole;
    legend.tiling = tiling_;
    legend.entries.clear();
    legend.atlas.pixels.clear();
    const auto kit = whole.kit ? std::make_shared<Kit>(*whole.kit) : nullptr;
    for (const Tile tile : tiles()) {
      Legend::Entry& entry = legend.entries.emplace_back(whole.entries[tile]);
      entry.sockets.resize(entry.sockets.empty() ? 0 : cell_sides());
      for (std::size_t side = 0; side < entry.sockets.size(); ++side) {
        entry.sockets[side] = whole.entries[tile].sockets[direction_of(side_of(tile, side))];
      }
      std::ranges::copy(whole.atlas.picture(tile), std::back_inserter(legend.atlas.pixels));
      if (kit) {
        kit->tiles[legend.entries.size() - 1] = whole.kit->tiles[tile];
      }
    }
    if (kit) {
      kit->tiles.resize(tiles().size());
    }
    legend.kit = kit;
    return legend;
  }

  std::shared_ptr<const TileModel> drawn_;
  Lattice lattice_;
  std::span<const Side> sides_;
  std::shared_ptr<Tiling> tiling_ = std::make_shared<Tiling>();
  /// The most level sides of a cell.
  std::size_t most_ = 0;
};

}  // namespace

bool is_twisted(const TilesetParams& params, Lattice lattice) {
  return kind_for(params, lattice) != kSquares && kind_for(params, lattice) != kHexagons;
}

TileModel laid_on_surface(TileModel drawn, const TilesetParams& params, Stagger stagger) {
  if (drawn.legend->lattice == Lattice::kSquares &&
      kind_for(params, Lattice::kSquares) == kSquares) {
    return drawn;
  }
  return Layer(std::move(drawn), params, stagger).lay();
}

Surface surface_for(const Tiling& tiling, int width, int rows, Wrap wrap) {
  if (tiling.kind == kHexagons) {
    return Surface::hexagons(width, rows, tiling.stagger, wrap);
  }
  if (tiling.kind == kTriangles) {
    return Surface::triangles(width, rows, wrap);
  }
  if (wrap != Wrap()) {
    fail("Only squares, cubes, hexagons and triangles can wrap around.");
  }
  if (tiling.kind == kGiven) {
    return *tiling.given;
  }
  return tiling.kind == kSphere ? Surface::sphere(width)
                                : Surface::irregular(width, rows, tiling.seed);
}

std::string_view grid_name(const Legend& legend, bool cube) {
  if (!legend.tiling) {
    return cube ? "cube" : "square";
  }
  if (legend.tiling->kind == kGiven) {
    return legend.tiling->given->has_faces() ? "mesh" : "graph";
  }
  return kSurfaceNames[static_cast<std::size_t>(legend.tiling->kind)];
}

}  // namespace holm
