#include "kit/fitting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "tileset/families.hpp"
#include "tileset/survival.hpp"

namespace holm::kit {
namespace {

bool is_plain(const Kit& kit, Tile tile) { return kit.module_of(tile).mesh->triangles.empty(); }

/// Calls `visit(tile, side, neighbour)` for each pair of facing sides with one socket.
template <typename Visit>
void for_each_match(const Kit& kit, std::span<const Side> sides, const Visit& visit) {
  for (std::size_t direction = 0; direction < sides.size(); direction += 2) {
    std::map<std::uint32_t, std::vector<Tile>> facing;
    for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
      facing[kit.tiles[tile].sockets[index_of(sides[direction + 1])]].push_back(tile);
    }
    for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
      for (const Tile neighbour : facing[kit.tiles[tile].sockets[index_of(sides[direction])]]) {
        visit(tile, sides[direction], neighbour);
      }
    }
  }
}

void allow_air_on_lids(const Kit& kit, const Builder& builder, Pairs& pairs) {
  for (Tile air = 0; air < kit.tiles.size(); ++air) {
    for (Tile tile = 0;
         is_plain(kit, air) && kit.tiles[air].sockets[index_of(Side::kUp)] == Kit::kAir &&
         tile < kit.tiles.size();
         ++tile) {
      for (const Side side : pairs.sides()) {
        if (builder.closed()[tile][index_of(side)]) {
          pairs.set(tile, side, air, true);
        }
      }
    }
  }
}

Ruling keep_apart(const TilesOfModule& tiles, const PieceSettings& settings, Lattice lattice) {
  Ruling ruling{false, settings.origin, {}};
  const auto mirror_across = [](Side side) { return turned_by(24 - 2 * angle_of(side), true); };
  const std::vector<Orientation> all = allowed_orientations(true, true, lattice);
  for (std::size_t pair = 0; pair < all.size() * all.size(); ++pair) {
    const Orientation one = all[pair / all.size()];
    const Orientation other = all[pair % all.size()];
    for (const Side side : sides_by_direction(false, lattice)) {
      if (settings.beside_itself == false ||
          (settings.beside_mirror == false && other == compose(one, mirror_across(side)))) {
        ruling.blocks.push_back({tiles[one], {side}, tiles[other]});
      }
    }
  }
  return ruling;
}

/// Nothing is outside a map to hold the rest of a module, and above a map there is only air.
std::vector<Tile> border_tiles(const Kit& kit, const Builder& builder, Side side,
                               const std::vector<bool>& used) {
  std::vector<Tile> tiles;
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    const std::uint32_t socket = kit.tiles[tile].sockets[index_of(side)];
    const bool open_top =
        side == Side::kUp && socket != Kit::kAir && !builder.closed()[tile][index_of(side)];
    if (used[tile] && socket < kit.first_inner_socket && !open_top) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

}  // namespace

std::vector<Relation> relations_of(const Legend& legend, const Builder& builder, bool cube,
                                   bool empty_faces_meet, std::span<const PieceSettings> settings,
                                   std::span<const PairRule> rules,
                                   std::span<const std::string_view> names, Evidence& evidence) {
  const Kit& kit = *legend.kit;
  Pairs pairs(static_cast<Tile>(kit.tiles.size()), cube, kit.lattice);
  for_each_match(kit, pairs.sides(), [&](Tile tile, Side side, Tile neighbour) {
    const bool empty = kit.tiles[tile].sockets[index_of(side)] <= Kit::kSolid;
    pairs.set(tile, side, neighbour,
              !empty || empty_faces_meet || is_plain(kit, tile) || is_plain(kit, neighbour));
  });
  allow_air_on_lids(kit, builder, pairs);

  // Rules may name pieces that are not modules here, which then have no tiles.
  std::vector<TilesOfModule> by_name(names.size());
  for (std::size_t module = 0; module < kit.modules.size(); ++module) {
    by_name[static_cast<std::size_t>(std::ranges::find(names, kit.modules[module].name()) -
                                     names.begin())] = builder.tiles_of_modules()[module];
  }
  evidence.rulings = rulings_of(rules, names, by_name, kit.lattice);
  evidence.turned =
      turned_tiles(builder.tiles_of_modules(), static_cast<Tile>(kit.tiles.size()), kit.lattice);
  for (std::size_t module = 0; module < kit.modules.size(); ++module) {
    Ruling ruling = keep_apart(builder.tiles_of_modules()[module], settings[module], kit.lattice);
    if (!ruling.blocks.empty()) {
      evidence.rulings.push_back(std::move(ruling));
    }
  }
  apply_rulings(evidence, pairs);

  // No rule may pull a module's cells apart, or put another tile between them.
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    for (std::size_t direction = 0; direction < pairs.sides().size(); ++direction) {
      const std::uint32_t socket = kit.tiles[tile].sockets[index_of(pairs.sides()[direction])];
      for (Tile other = 0; socket >= kit.first_inner_socket && other < kit.tiles.size(); ++other) {
        pairs.set(tile, pairs.sides()[direction], other,
                  kit.tiles[other].sockets[index_of(pairs.sides()[direction ^ 1U])] == socket);
      }
    }
  }
  pairs.close_missing_sides(legend);
  return pairs.relations();
}

void limit_maps(const Kit& kit, const Builder& builder, TileModel& model) {
  std::vector<bool> used(kit.tiles.size(), true);
  if (!model.cube()) {
    // A tile that fits only at the border, or only among a few of its kind, spoils a flat map.
    const std::vector<bool> kept = survival_of(model.rules, used).alive;
    used = std::count(kept.begin(), kept.end(), true) > 0 ? largest_family(model, kept) : used;
  }
  std::vector<std::string_view> left_out;
  for (std::size_t module = 0; module < kit.modules.size(); ++module) {
    const TilesOfModule& tiles = builder.tiles_of_modules()[module];
    if (std::ranges::none_of(tiles, [&](const std::vector<Tile>& parts) {
          return !parts.empty() && used[parts.front()];
        })) {
      left_out.emplace_back(kit.modules[module].name());
    }
  }
  if (!left_out.empty()) {
    model.notes.push_back(fmt::format("Maps leave out {} that the others cannot surround: {}.",
                                      counted(left_out.size(), "module"), listed(left_out)));
  }
  for (Tile tile = 0; tile < kit.tiles.size(); ++tile) {
    if (!used[tile]) {
      model.left_out.push_back(tile);
    }
  }
  for (const Side side : sides_of(model)) {
    model.borders.push_back(border_tiles(kit, builder, side, used));
  }
  // Under a map is solid ground or open sea, so no wall may go on below it; unless all stand on
  // lids.
  if (model.cube()) {
    const auto down = static_cast<std::size_t>(std::ranges::find(sides_of(model), Side::kDown) -
                                               sides_of(model).begin());
    std::vector<Tile> grounded = model.borders[down];
    std::erase_if(grounded, [&](Tile tile) {
      return kit.tiles[tile].sockets[index_of(Side::kDown)] > Kit::kSolid;
    });
    if (!std::ranges::all_of(grounded, [&](Tile tile) { return is_plain(kit, tile); })) {
      model.borders[down] = std::move(grounded);
    }
  }
}

}  // namespace holm::kit
