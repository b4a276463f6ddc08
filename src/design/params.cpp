#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/groups.hpp"
#include "base/text.hpp"
#include "design/words.hpp"
#include "tiles/layout.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

using design::cells_in;
using Halves = std::pair<std::string_view, std::string_view>;

Halves split_at(std::string_view text, std::size_t mark, std::string_view form) {
  if (mark == std::string_view::npos) {
    fail("write it as {}.", form);
  }
  return {text.substr(0, mark), text.substr(mark + 1)};
}

/// `30%` is 0.3.
double number_of(std::string_view text, double most) {
  const bool percent = trim(text).ends_with('%') && most == 1;
  const std::optional<double> number =
      parse_number<double>(percent ? trim(text).substr(0, trim(text).size() - 1) : text);
  const double value = number.value_or(-1) / (percent ? 100 : 1);
  if (std::isnan(value) || value < 0 || value > most) {
    fail("\"{}\" is not a number from 0 to {}.", text, most);
  }
  return value;
}

class Reader {
 public:
  Reader(TileMap map, const DesignParams& params, const DesignInputs& inputs)
      : map_(std::move(map)), params_(&params), inputs_(&inputs) {}

  Design read() {
    const DesignParams& params = *params_;
    for (const bool banned : {false, true}) {
      each(banned ? "ban" : "pin", banned ? params.ban : params.pin,
           [&](const std::string& name, std::string_view text) {
             const auto [where, tiles] = split_at(text, text.find('='), "WHERE=TILES");
             Design::Limit& limit = design_.limits.emplace_back(
                 Design::Limit{name, cells_in(zone(where)), entries(tiles)});
             if (banned) {
               limit.entries.flip();
             }
           });
    }
    design_.cut = cells_of("cut", params.cut);
    each("weight", params.weight, [&](const std::string& /*name*/, std::string_view text) {
      const auto [where, rest] = split_at(text, text.find('='), "WHERE=TILES*FACTOR");
      const auto [tiles, factor] = split_at(rest, rest.rfind('*'), "WHERE=TILES*FACTOR");
      std::vector<float> factors = zone(where);
      std::ranges::transform(factors, factors.begin(),
                             [most = static_cast<float>(number_of(factor, 1e6))](float part) {
                               return 1 + (most - 1) * part;
                             });
      design_.weights.push_back({std::move(factors), entries(tiles)});
    });
    const auto with_numbers = [&](std::string_view flag, const std::vector<std::string>& texts,
                                  double most, const auto& add) {
      each(flag, texts, [&](const std::string& name, std::string_view text) {
        const auto [tiles, number] = split_at(text, text.rfind('='), "TILES=NUMBER");
        add(flag == "share" ? std::string(tiles) : name, entries(tiles), number_of(number, most));
      });
    };
    with_numbers("least", params.least, kMaxCells,
                 [&](const auto& name, const auto& set, double count) {
                   design_.counts.push_back({name, set, static_cast<Cell>(std::ceil(count))});
                 });
    with_numbers("most", params.most, kMaxCells,
                 [&](const auto& name, const auto& set, double count) {
                   design_.counts.push_back({name, set, 0, static_cast<Cell>(count)});
                 });
    with_numbers("apart", params.apart, 256,
                 [&](const auto& name, const auto& set, double distance) {
                   design_.spacings.push_back({name, set, distance});
                 });
    with_numbers("share", params.share, 1, [&](const auto& name, const auto& set, double share) {
      design_.shares.push_back({name, set, share});
    });
    read_paths();
    read_start();
    return std::move(design_);
  }

 private:
  [[nodiscard]] Entries entries(std::string_view text) const {
    return design::entries_named(*map_.legend, text);
  }
  [[nodiscard]] std::vector<float> zone(std::string_view text) const {
    std::vector<float> found = design::zone_named(map_, *inputs_, text);
    if (std::ranges::max(found) == 0) {
      fail("it has no cell in the map.");
    }
    return found;
  }

  template <typename Read>
  static void each(std::string_view flag, const std::vector<std::string>& texts, const Read& read) {
    for (const std::string& text : texts) {
      const std::string name = fmt::format("--{} {}", flag, text);
      at_place(name, [&] { read(name, text); });
    }
  }

  [[nodiscard]] std::vector<Cell> cells_of(std::string_view flag,
                                           const std::vector<std::string>& texts) const {
    std::vector<Cell> cells;
    each(flag, texts, [&](const std::string& /*name*/, std::string_view text) {
      std::ranges::copy(cells_in(zone(text)), std::back_inserter(cells));
    });
    return cells;
  }

  void read_paths() {
    const DesignParams& params = *params_;
    const std::size_t count = std::max(params.connect.size(), params.exits.size());
    if (count == 0 && (!params.path.empty() || !params.loops)) {
      fail("--path and --no-loops need --connect or --exits, to say what can be walked.");
    }
    if (count > 1 &&
        (!params.path.empty() || std::min(params.connect.size(), params.exits.size()) > 0)) {
      fail(
          "Several --connect or --exits make several regions, so they cannot go with each other or "
          "with --path. For one region, list its tiles with commas.");
    }
    for (std::size_t index = 0; index < count; ++index) {
      Design::Paths& paths = design_.paths.emplace_back(
          Design::Paths{"",
                        std::vector<std::uint16_t>(map_.legend->entries.size(), UINT16_MAX),
                        {},
                        params.loops});
      std::vector<std::string> flags;
      if (!params.exits.empty()) {
        paths.exits = at_place(flags.emplace_back("--exits " + params.exits[index]),
                               [&] { return design::exits_named(map_, params.exits[index]); });
      }
      if (!params.connect.empty()) {
        const Entries walkable = at_place(flags.emplace_back("--connect " + params.connect[index]),
                                          [&] { return entries(params.connect[index]); });
        std::ranges::transform(
            paths.exits, walkable, paths.exits.begin(),
            [](std::uint16_t exits, bool open) { return open ? exits : std::uint16_t{0}; });
      }
      each("path", params.path, [&](const std::string& name, std::string_view text) {
        flags.push_back(name);
        add_middles(cells_in(zone(text)), paths.places);
      });
      if (paths.places.size() == 1) {
        fail("--path must name two or more places.");
      }
      flags.insert(flags.end(), params.loops ? 0 : 1, "--no-loops");
      paths.name = fmt::format("{}", fmt::join(flags, " "));
    }
  }

  /// Of each part of a place, such as each object of one name.
  void add_middles(const std::vector<Cell>& cells, std::vector<Cell>& middles) const {
    const Grid grid = map_.surface && !map_.surface->in_rows() ? grid_of(map_) : box_of(map_);
    Groups parts(cells.size());
    for (std::size_t index = 0; index < cells.size() * static_cast<std::size_t>(grid.sides());
         ++index) {
      const Cell other =
          grid.link(cells[index % cells.size()], static_cast<int>(index / cells.size())).cell;
      if (const auto found = std::ranges::lower_bound(cells, other);
          found != cells.end() && *found == other) {
        parts.join(index % cells.size(), static_cast<std::size_t>(found - cells.begin()));
      }
    }
    std::map<std::size_t, std::vector<Cell>> by_part;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      by_part[parts.find(index)].push_back(cells[index]);
    }
    std::ranges::for_each(by_part,
                          [&](const auto& part) { middles.push_back(middle_of(part.second)); });
  }

  /// The middle cell of the middle row.
  [[nodiscard]] Cell middle_of(const std::vector<Cell>& cells) const {
    const auto width = static_cast<Cell>(map_.size.width);
    const auto row = std::ranges::equal_range(cells, cells[cells.size() / 2] / width, {},
                                              [&](Cell cell) { return cell / width; });
    return row[std::ssize(row) / 2];
  }

  /// Which cells of the start must stay as they are, even if that is empty.
  [[nodiscard]] std::vector<bool> held_cells(const TileMap& start) const {
    std::vector<bool> held(start.cells.size(), !params_->heal);
    // In a map that is to be filled in, what is blank is not painted yet.
    for (Cell cell = 0; cell < held.size() && !params_->heal && params_->reroll.empty(); ++cell) {
      held[cell] =
          start.cells[cell] == Draft::kForeign ||
          (start.cells[cell] != Draft::kFree && !start.legend->is_blank(start.cells[cell]));
    }
    std::ranges::for_each(cells_of("reroll", params_->reroll),
                          [&](Cell cell) { held[cell] = false; });
    std::ranges::for_each(cells_of("lock", params_->lock), [&](Cell cell) { held[cell] = true; });
    std::ranges::for_each(design_.cut, [&](Cell cell) { held[cell] = false; });
    return held;
  }

  void read_start() {
    if (!inputs_->start) {
      if (params_->heal || !params_->reroll.empty() || !params_->lock.empty()) {
        fail("--heal, --reroll and --lock need the map, as --start FILE.");
      }
      return;
    }
    if (params_->heal && !params_->reroll.empty()) {
      fail("--heal and --reroll cannot go together. Do one, and then the other.");
    }
    hold(inputs_->start->map);
  }

  void hold(const TileMap& start) {
    design_.legend = start.legend;
    design_.healed = params_->heal ? start.cells : std::vector<std::uint32_t>();
    const std::vector<bool> held = held_cells(start);
    std::map<std::uint32_t, std::vector<Cell>> by_entry;
    for (Cell cell = 0; cell < held.size(); ++cell) {
      if (held[cell] && start.cells[cell] == Draft::kForeign) {
        const auto row = static_cast<int>(cell) / start.size.width;
        fail("--start: the cell at ({}, {}{}) holds what these tiles do not have. Clear it, or {}.",
             static_cast<int>(cell) % start.size.width, row % start.size.height,
             start.cube ? fmt::format(", {}", row / start.size.height) : "",
             params_->heal ? "unlock it" : "pass --heal");
      }
      if (held[cell] && start.cells[cell] != Draft::kFree) {
        by_entry[start.cells[cell]].push_back(cell);
      } else if (held[cell]) {
        design_.cut.push_back(cell);
      }
    }
    for (auto& [entry, cells] : by_entry) {
      Entries only(map_.legend->entries.size());
      // The cells of a large module have one label.
      for (std::size_t other = 0; other < only.size(); ++other) {
        only[other] = other == entry ||
                      (map_.legend->kit && map_.legend->label(other) == map_.legend->label(entry));
      }
      design_.limits.push_back({fmt::format("the start's \"{}\"", map_.legend->label(entry)),
                                std::move(cells), std::move(only)});
    }
  }

  TileMap map_;
  const DesignParams* params_;
  const DesignInputs* inputs_;
  Design design_;
};

std::vector<Cell> neighbours_of(const Surface& surface) {
  std::vector<Cell> all;
  for (Cell cell = 0; cell < surface.cells(); ++cell) {
    for (int side = 0; side < surface.sides_of(cell); ++side) {
      all.push_back(surface.link(cell, side).cell);
    }
  }
  return all;
}

}  // namespace

Params describe(DesignParams& params) {
  return {
      {"pin", &params.pin,
       "WHERE=TILES: only these may lie there. WHERE is X,Y, X0,Y0:X1,Y1, border, a side, all, an "
       "object's name or a .png, with or without \"not\"."},
      {"ban", &params.ban,
       "WHERE=TILES: these may not. TILES is names, tags, colours or characters, with commas "
       "between."},
      {"cut", &params.cut, "WHERE: those cells are no part of the map."},
      {"weight", &params.weight,
       "WHERE=TILES*FACTOR: multiplies their weights there; in a picture, fully where it is "
       "white."},
      {"least", &params.least, "TILES=N: at least this many cells."},
      {"most", &params.most, "TILES=N: at most this many."},
      {"apart", &params.apart, "TILES=D: no two are nearer than this many cells."},
      {"share", &params.share, "TILES=0.3: aim for this share of the map."},
      {"connect", &params.connect,
       "TILES: make them one region, joined by sides; repeat it for other regions."},
      {"exits", &params.exits,
       "The same, joined only across sides with this word in their socket, or this #rrggbb on "
       "their edge."},
      {"path", &params.path,
       "WHERE: join only the middles of these places, and let other regions be."},
      {"loops", &params.loops, "Let what is connected have loops."},
      {"reroll", &params.reroll,
       "WHERE: solve this part of the start again, and change nothing else."},
      {"lock", &params.lock, "WHERE: keep these cells of the start through --reroll or --heal."},
      {"heal", &params.heal, "Make the start valid, with few changes."},
  };
}

Design design_of(const TileModel& model, MapParams& map, const DesignParams& params,
                 const DesignInputs& inputs) {
  const Tiling* const tiling = model.legend->tiling.get();
  // The size of a sphere or an irregular grid is not its number of cells.
  const bool in_rows = tiling == nullptr || tiling->kind <= SurfaceKind::kTriangles;
  if (inputs.start && map.size.width == 0 && in_rows) {
    map.size = inputs.start->map.size;
  }
  if (inputs.start && map.size.width == 0 && tiling != nullptr &&
      tiling->kind == SurfaceKind::kSphere) {
    const Size size = inputs.start->map.size;
    map.size = {std::max(1, static_cast<int>(std::sqrt(size.width / 20.0))), size.height,
                size.depth};
  }
  TileMap blank = Layout(model, map).blank_map();
  if (inputs.start && inputs.start->map.size != blank.size) {
    fail("The map has {} cells, but the start has {}. {}", to_string(blank.size),
         to_string(inputs.start->map.size),
         in_rows ? "Leave --size out." : "Give the --size and --grid-seed that it was made with.");
  }
  if (inputs.start && !in_rows && !inputs.start->neighbours.empty() &&
      inputs.start->neighbours != neighbours_of(*blank.surface)) {
    fail(
        "The start's cells are joined otherwise than this grid's. Give the --grid, --size and "
        "--grid-seed that it was made with.");
  }
  return Reader(std::move(blank), params, inputs).read();
}

}  // namespace holm
