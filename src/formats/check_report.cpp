#include "formats/check_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "holm/kit.hpp"
#include "tileset/sides.hpp"

namespace holm {
namespace {

using Json = nlohmann::ordered_json;

std::string_view side_name(const TileModel& model, std::uint32_t direction) {
  return kSideNames[index_of(sides_by_direction(model.cube())[direction])];
}

std::uint32_t directions_of(const TileModel& model) { return model.cube() ? 6 : 4; }

bool is_inner(const TileModel& model, Tile tile, std::uint32_t direction) {
  const Kit* const kit = model.legend->kit.get();
  return kit != nullptr &&
         kit->tiles[tile].sockets[index_of(sides_by_direction(model.cube())[direction])] >=
             kit->first_inner_socket;
}

/// In a tile set, the sides that accept the same neighbours count as one socket.
std::string socket_name(const TileModel& model, Tile tile, std::uint32_t direction) {
  const Kit* const kit = model.legend->kit.get();
  if (kit == nullptr) {
    return fmt::format("{}-{}", side_name(model, direction),
                       model.rules.way(direction).socket[tile]);
  }
  const std::uint32_t socket =
      kit->tiles[tile].sockets[index_of(sides_by_direction(model.cube())[direction])];
  if (socket <= Kit::kSolid) {
    return socket == Kit::kAir ? "air" : "solid";
  }
  return is_inner(model, tile, direction) ? "inner" : fmt::format("s{}", socket - Kit::kSolid);
}

std::vector<std::string_view> modules_beside(const TileModel& model, Tile tile,
                                             std::uint32_t direction) {
  std::vector<std::string_view> modules;
  for (const Tile other : model.rules.neighbours(tile, direction)) {
    if (modules.empty() || modules.back() != model.legend->entries[other].name) {
      modules.emplace_back(model.legend->entries[other].name);
    }
  }
  return modules;
}

std::string heading_of(const TileModel& model, Tile first, Tile end) {
  const Kit* const kit = model.legend->kit.get();
  const std::size_t cells = kit != nullptr ? kit->module_of(first).cells.size() : 1;
  std::string text = fmt::format("{}: {}", model.legend->entries[first].name,
                                 counted((end - first) / cells, "orientation"));
  if (cells > 1) {
    text += fmt::format(", {} cells", cells);
  }
  if (kit != nullptr && model.cube()) {
    const std::vector<WalkArea>& areas = kit->module_of(first).areas;
    const bool stairs =
        std::ranges::any_of(areas, [](const WalkArea& area) { return area.lowest < area.highest; });
    const bool landing =
        std::ranges::any_of(areas, [](const WalkArea& area) { return area.landing.has_value(); });
    text += fmt::format(", {}{}{}", counted(areas.size(), "walkable area"),
                        stairs ? ", stairs" : "", landing ? ", landing" : "");
  }
  return text;
}

/// Calls `visit(tile, direction, face's name)` for each outer face of a module as it is drawn.
template <typename Visit>
void for_each_face(const TileModel& model, Tile first, Tile end, const Visit& visit) {
  const Kit* const kit = model.legend->kit.get();
  for (Tile tile = first; tile < end && model.legend->entries[tile].orientation == 0; ++tile) {
    const bool several = kit != nullptr && kit->module_of(tile).cells.size() > 1;
    const std::string cell =
        several ? fmt::format(" of {}", fmt::join(kit->tiles[tile].offset, ",")) : "";
    for (std::uint32_t direction = 0; direction < directions_of(model); ++direction) {
      if (!is_inner(model, tile, direction)) {
        visit(tile, direction, fmt::format("{}{}", side_name(model, direction), cell));
      }
    }
  }
}

/// The first tile of each module, and then the number of tiles.
std::vector<Tile> module_starts(const Legend& legend) {
  std::vector<Tile> starts;
  for (Tile tile = 0; tile <= legend.entries.size(); ++tile) {
    if (tile == 0 || tile == legend.entries.size() ||
        legend.entries[tile].name != legend.entries[tile - 1].name) {
      starts.push_back(tile);
    }
  }
  return starts;
}

Json tile_json(const TileModel& model, Tile tile) {
  const Legend::Entry& entry = model.legend->entries[tile];
  Json json{{"module", entry.name},
            {"orientation", entry.orientation},
            {"turns", entry.orientation % 4},
            {"mirrored", entry.orientation >= 4},
            {"weight", model.rules.weights[tile]}};
  if (model.legend->kit) {
    json["offset"] = model.legend->kit->tiles[tile].offset;
  }
  for (std::uint32_t direction = 0; direction < directions_of(model); ++direction) {
    json["sockets"][std::string(side_name(model, direction))] = socket_name(model, tile, direction);
  }
  return json;
}

}  // namespace

std::string check_text(const TileModel& model) {
  const std::vector<Tile> starts = module_starts(*model.legend);
  std::string text;
  std::string unfit;
  for (std::size_t module = 0; module + 1 < starts.size(); ++module) {
    text += heading_of(model, starts[module], starts[module + 1]) + '\n';
    for_each_face(
        model, starts[module], starts[module + 1],
        [&](Tile tile, std::uint32_t direction, const std::string& face) {
          const std::vector<std::string_view> beside = modules_beside(model, tile, direction);
          text += fmt::format("  {:<16} {:<9} {}\n", face, socket_name(model, tile, direction),
                              beside.empty() ? "(nothing)" : listed(beside));
          if (beside.empty()) {
            unfit += fmt::format("  {}: {}\n", model.legend->entries[tile].name, face);
          }
        });
  }
  text += fmt::format("\n{}, {}.\n", counted(starts.size() - 1, "module"),
                      counted(model.rules.tiles(), "tile"));
  for (const std::string& finding : findings_of(model)) {
    text += finding + '\n';
  }
  return text + (unfit.empty() ? "Something fits every face.\n"
                               : "Faces that fit nothing, as drawn:\n" + unfit);
}

std::string check_json(const TileModel& model) {
  Json head{{"format", "holm-check"},
            {"version", 1},
            {"grid", model.cube() ? "cube" : "square"},
            {"notes", findings_of(model)}};
  if (const Kit* const kit = model.legend->kit.get()) {
    head["cell"] = {kit->cell.x, kit->cell.y, kit->cell.z};
    head["corner"] = {kit->corner.x, kit->corner.y, kit->corner.z};
    head["props"] = Json::array();
    for (const Kit::Module& prop : kit->props) {
      head["props"].push_back(prop.name());
    }
  }
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    head["tiles"].push_back(tile_json(model, tile));
  }
  // There can be millions of pairs, so they are not held as JSON. Meshes have z where pictures have
  // y.
  std::string text = head.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.pop_back();
  const std::string_view axes = model.legend->kit && !model.cube() ? "xz" : "xyz";
  for (std::uint32_t direction = 0; direction < directions_of(model); ++direction) {
    text += fmt::format("{}\"{}{}\":[", direction == 0 ? ",\"pairs\":{" : ",",
                        direction % 2 == 0 ? '+' : '-', axes[direction / 2]);
    for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
      for (const Tile other : model.rules.neighbours(tile, direction)) {
        fmt::format_to(std::back_inserter(text), "{}[{},{}]", text.back() == '[' ? "" : ",", tile,
                       other);
      }
    }
    text += ']';
  }
  return text + "}}\n";
}

}  // namespace holm
