#include "kit/builder.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "kit/footprint.hpp"
#include "kit/solidity.hpp"
#include "mesh/colour.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {
namespace {

/// Inner sockets count from here until the outlines have all been numbered.
constexpr std::uint32_t kFirstInner = 1U << 30U;

CellOffset oriented(CellOffset cell, Orientation orientation) {
  const Vec3 turned =
      orient(Vec3{static_cast<float>(cell[0]), 0, static_cast<float>(cell[2])}, orientation);
  return {static_cast<int>(turned.x), cell[1], static_cast<int>(turned.z)};
}

std::array<Kit::Level, 4> oriented(const std::array<Kit::Level, 4>& levels,
                                   Orientation orientation) {
  std::array<Kit::Level, 4> result{};
  std::ranges::transform(source_places(2, 2, orientation), result.begin(),
                         [&](std::size_t place) { return levels[place]; });
  return result;
}

/// The parts in an order, and from an origin, that do not depend on how the piece was drawn.
std::vector<std::pair<CellOffset, std::array<std::uint32_t, kSideCount>>> layout_of(
    std::span<const Kit::Part> parts) {
  const CellOffset first = std::ranges::min(parts, {}, &Kit::Part::offset).offset;
  std::vector<std::pair<CellOffset, std::array<std::uint32_t, kSideCount>>> shape;
  for (const Kit::Part& part : parts) {
    shape.push_back(
        {{part.offset[0] - first[0], part.offset[1] - first[1], part.offset[2] - first[2]},
         part.sockets});
  }
  std::ranges::sort(shape);
  return shape;
}

}  // namespace

std::uint32_t Builder::socket_of(const Piece& piece, CellOffset cell, Side side) {
  Vec3 across;
  if (frame_.lattice == Lattice::kSquares) {
    if (std::ranges::count(piece.cells, beyond(cell, side)) > 0) {
      return Faced::kInner;
    }
    if (Outline outline = outline_of(piece, cell, side, frame_, kit_->materials);
        !outline.empty()) {
      return table_.add(std::move(outline), is_level(side));
    }
    across = frame_.position_of(beyond({}, side));
  } else if (TileShape(piece.corners, frame_.lattice).has(side)) {
    const FaceView view(piece, side, frame_);
    const Orientation turn = is_level(side) ? turned_by(angle_of(side)) : 0;
    if (Outline outline = outline_of(view.piece, {}, view.side, view.frame, kit_->materials);
        !outline.empty()) {
      return table_.oriented(table_.add(std::move(outline), is_level(side)), view.side, turn);
    }
    across = orient(view.frame.position_of(beyond({}, view.side)), turn);
  } else {
    return Kit::kNoSide;
  }
  // Just outside, in case a flat floor lies in this very face.
  const Vec3 beside = frame_.position_of(cell) + Vec3{0, frame_.cell.y / 2, 0} + across * 0.51F;
  return frame_.cube && is_solid_at(piece, beside) ? Kit::kSolid : Kit::kAir;
}

std::array<bool, kSideCount> Builder::closed_sides(const Piece& piece, CellOffset cell) const {
  std::array<bool, kSideCount> closed{};
  for (const Side side : sides_by_direction(true, frame_.lattice)) {
    if (!frame_.cube || side == Side::kDown ||
        !TileShape(piece.corners, frame_.lattice).has(side)) {
      continue;
    }
    if (frame_.lattice == Lattice::kSquares) {
      closed[index_of(side)] = is_closed(piece, cell, side, frame_);
    } else {
      const FaceView view(piece, side, frame_);
      closed[index_of(side)] = is_closed(view.piece, {}, view.side, view.frame, view.share);
    }
  }
  return closed;
}

Faced Builder::find_sockets(Piece piece, PieceSettings settings) {
  Faced faced{std::move(piece), {}, std::move(settings)};
  for (const CellOffset cell : faced.piece.cells) {
    std::array<std::uint32_t, kSideCount>& sockets = faced.sockets.emplace_back();
    for (const Side side : sides_by_direction(frame_.cube, frame_.lattice)) {
      sockets[index_of(side)] = socket_of(faced.piece, cell, side);
    }
  }
  return faced;
}

Builder::Variant Builder::variant_of(const Faced& faced, Orientation orientation) {
  Variant variant{{}, Likeness(faced.piece, orientation, frame_, kit_->materials)};
  for (std::size_t index = 0; index < faced.piece.cells.size(); ++index) {
    Kit::Part& part = variant.parts.emplace_back();
    part.module = static_cast<std::uint32_t>(kit_->modules.size());
    part.orientation = static_cast<int>(orientation);
    part.offset = oriented(faced.piece.cells[index], orientation);
    part.leads = index == 0;
    part.corners = faced.piece.corners;
    for (const Side side : sides_by_direction(true, frame_.lattice)) {
      const std::uint32_t socket = faced.sockets[index][index_of(side)];
      part.sockets[index_of(orient(side, orientation))] =
          socket >= Kit::kNoSide ? socket : table_.oriented(socket, side, orientation);
    }
  }
  return variant;
}

bool Builder::are_same(const Variant& one, const Variant& other) {
  return one.likeness.matches(other.likeness) && layout_of(one.parts) == layout_of(other.parts);
}

bool Builder::repeats(const Faced& faced) {
  for (Orientation orientation = 0; orientation < kOrientations; ++orientation) {
    const Variant variant = variant_of(faced, orientation);
    if (std::ranges::any_of(as_drawn_,
                            [&](const Variant& other) { return are_same(variant, other); })) {
      return true;
    }
  }
  return false;
}

void Builder::join_parts(std::span<Kit::Part> parts) {
  const std::span<const Side> sides = sides_by_direction(true);
  for (Kit::Part& part : parts) {
    for (std::size_t direction = 0; direction < sides.size(); direction += 2) {
      const auto other =
          std::ranges::find(parts, beyond(part.offset, sides[direction]), &Kit::Part::offset);
      if (other != parts.end()) {
        part.sockets[index_of(sides[direction])] = other->sockets[index_of(sides[direction + 1])] =
            kFirstInner + inner_sockets_++;
      }
    }
  }
}

void Builder::add(const Faced& faced, const std::optional<Areas>& areas) {
  const Piece& piece = faced.piece;
  std::vector<std::array<Kit::Level, 4>> levels(piece.cells.size());
  std::vector<std::array<bool, kSideCount>> closed(piece.cells.size());
  for (std::size_t index = 0; frame_.cube && index < piece.cells.size(); ++index) {
    levels[index] = levels_of(piece, piece.cells[index], frame_, kit_->materials);
    closed[index] = closed_sides(piece, piece.cells[index]);
  }

  const auto first = static_cast<Tile>(kit_->tiles.size());
  TilesOfModule& tiles = tiles_of_modules_.emplace_back();
  std::vector<Variant> distinct;
  for (const Orientation orientation :
       allowed_orientations(faced.settings.turn.value_or(true),
                            faced.settings.mirror.value_or(true), frame_.lattice)) {
    Variant variant = variant_of(faced, orientation);
    const auto same = std::ranges::find_if(
        distinct, [&](const Variant& other) { return are_same(variant, other); });
    if (same != distinct.end() && (!twisted_ || piece.cells.size() <= 1)) {
      tiles[orientation] = tiles[static_cast<std::size_t>(same->parts.front().orientation)];
      continue;
    }
    distinct.push_back(variant);
    join_parts(variant.parts);
    for (std::size_t index = 0; Kit::Part & part : variant.parts) {
      part.levels = oriented(levels[index], orientation % kOrientations);
      part.exits = areas ? areas->exits(piece.cells[index], orientation) : std::vector<Exit>{};
      closed_.emplace_back();
      for (const Side side : sides_by_direction(true, frame_.lattice)) {
        closed_.back()[index_of(orient(side, orientation))] = closed[index][index_of(side)];
      }
      tiles[orientation].push_back(static_cast<Tile>(kit_->tiles.size()));
      kit_->tiles.push_back(std::move(part));
      ++index;
    }
  }
  as_drawn_.push_back(std::move(distinct.front()));
  weights_.resize(kit_->tiles.size(), faced.settings.weight.value_or(1) /
                                          static_cast<double>(kit_->tiles.size() - first));
  add_module(piece.mesh, piece.cells, faced.settings);
  if (areas) {
    areas->describe(kit_->modules.back());
  }
}

void Builder::add_plain(const PieceSettings& settings, std::uint32_t socket) {
  const Lattice lattice = frame_.lattice;
  TilesOfModule& tiles = tiles_of_modules_.emplace_back();
  const std::size_t first = kit_->tiles.size();
  for (const int corners :
       lattice == Lattice::kMixed ? std::vector{4, 3} : std::vector{corners_in(lattice)}) {
    for (const Orientation orientation : allowed_orientations(true, true, lattice)) {
      Kit::Part part{static_cast<std::uint32_t>(kit_->modules.size()),
                     static_cast<int>(orientation)};
      part.corners = corners;
      part.levels.fill(socket == Kit::kAir ? Kit::Level::kBelow : Kit::Level::kAbove);
      for (const Side side : sides_by_direction(true, lattice)) {
        part.sockets[index_of(side)] =
            TileShape(corners, lattice).oriented(orientation).has(side) ? socket : Kit::kNoSide;
      }
      const auto same = std::ranges::find(kit_->tiles.begin() + static_cast<std::ptrdiff_t>(first),
                                          kit_->tiles.end(), part.sockets, &Kit::Part::sockets);
      tiles[orientation].push_back(static_cast<Tile>(same - kit_->tiles.begin()));
      if (same == kit_->tiles.end()) {
        kit_->tiles.push_back(part);
      }
    }
  }
  weights_.resize(kit_->tiles.size(),
                  settings.weight.value_or(1) / static_cast<double>(kit_->tiles.size() - first));
  closed_.resize(kit_->tiles.size());
  add_module({settings.names.front(), {}}, {CellOffset{}}, settings);
}

void Builder::add_module(Mesh mesh, std::vector<CellOffset> cells, const PieceSettings& settings) {
  if (kit_->tiles.size() > kMaxDrawnTiles) {
    fail("more than {} tiles, counting turns, mirrors and cells.", kMaxDrawnTiles);
  }
  const bool wet = std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
    return is_water(kit_->materials[triangle.material]);
  });
  kit_->modules.push_back({std::make_shared<const Mesh>(std::move(mesh)), std::move(cells),
                           settings.tags, settings.theme, wet});
}

void Builder::finish() {
  kit_->first_inner_socket = table_.end();
  for (Kit::Part& part : kit_->tiles) {
    for (std::uint32_t& socket : part.sockets) {
      socket = socket >= kFirstInner && socket != Kit::kNoSide ? socket - kFirstInner + table_.end()
                                                               : socket;
    }
  }
}

}  // namespace holm::kit
