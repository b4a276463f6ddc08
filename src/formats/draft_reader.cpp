#include <utf8.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/tiled_files.hpp"
#include "formats/tiled_legend.hpp"
#include "formats/vox_files.hpp"
#include "formats/voxels.hpp"
#include "holm/io.hpp"
#include "holm/kit.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

/// The label in each cell of each row of each layer, from the lowest.
using Row = std::vector<std::uint32_t>;
using Layers = std::vector<std::vector<Row>>;

class Labels {
 public:
  explicit Labels(const Legend& legend) {
    for (auto entry = static_cast<std::uint32_t>(legend.entries.size()); entry-- > 0;) {
      entries_[legend.label(entry)] = entry;
      entries_[legend.entries[entry].name] = entry;
    }
  }

  [[nodiscard]] std::uint32_t of(std::string_view label) const {
    // A name that a spreadsheet would run has a quote before it.
    for (const std::string& form :
         {std::string(label), std::string(trim(label)), lower(trim(label)),
          std::string(label.substr(label.starts_with('\'') ? 1 : 0))}) {
      if (const auto found = entries_.find(form); found != entries_.end()) {
        return found->second;
      }
    }
    return std::ranges::count(names("", "?", "blank", "blank 0", "#00000000"), trim(label)) > 0
               ? Draft::kFree
               : Draft::kForeign;
  }

 private:
  std::unordered_map<std::string, std::uint32_t> entries_;
};

Layers from_picture(const Path& path, const Legend& legend) {
  if (legend.kind != Legend::Kind::kColours) {
    fail(
        "{}: a picture is a start only for samples that are pictures. Give a .csv, or use the "
        "picture in --pin.",
        path.string());
  }
  const Image image = load_image(path);
  Layers layers{std::vector<Row>(image.height)};
  for (std::size_t index = 0; const Rgba pixel : image.pixels) {
    const auto found = std::ranges::find(legend.atlas.pixels, pixel);
    const std::uint32_t unknown = pixel.a == 0 ? Draft::kFree : Draft::kForeign;
    layers[0][index++ / image.width].push_back(
        found == legend.atlas.pixels.end()
            ? unknown
            : static_cast<std::uint32_t>(found - legend.atlas.pixels.begin()));
  }
  return layers;
}

Row characters_of(std::string_view line, const Labels& labels) {
  Row row;
  for (const auto* next = line.begin(); next != line.end();) {
    const auto* const first = next;
    utf8::unchecked::next(next);
    row.push_back(labels.of({first, next}));
  }
  return row;
}

Layers from_text(const Path& path, const TileModel& model) {
  const std::string text = read_file(path);
  if (!utf8::is_valid(text.begin(), text.end())) {
    fail("{}: this is not UTF-8 text.", path.string());
  }
  const Labels labels(*model.legend);
  const bool characters =
      extension_of(path) == ".txt" && model.legend->kind == Legend::Kind::kCharacters;
  const char separator = std::ranges::max(
      {',', ';', '\t'}, {}, [&](char mark) { return std::ranges::count(text, mark); });
  Layers layers(1);
  for (const std::string_view line : lines_of(text)) {
    if (line.empty() && (model.cube() || layers.back().empty())) {
      layers.emplace_back();
    } else if (characters) {
      layers.back().push_back(characters_of(line, labels));
    } else {
      Row& row = layers.back().emplace_back();
      std::ranges::transform(
          line.empty() ? std::vector<std::string>() : csv_fields(line, separator),
          std::back_inserter(row), [&](const std::string& field) { return labels.of(field); });
    }
  }
  std::erase(layers, std::vector<Row>());
  while (!layers.empty() && layers.back().back().empty()) {
    layers.back().pop_back();
  }
  return layers;
}

/// The tile of the same module and orientation at this offset.
std::uint32_t part_at(const Kit& kit, Tile tile, CellOffset offset) {
  const auto found = std::ranges::find_if(kit.tiles, [&](const Kit::Part& part) {
    return part.module == kit.tiles[tile].module &&
           part.orientation == kit.tiles[tile].orientation && part.offset == offset;
  });
  return found == kit.tiles.end() ? Draft::kForeign
                                  : static_cast<std::uint32_t>(found - kit.tiles.begin());
}

/// By the way between two offsets; `kNoCell` if that leaves the grid.
Cell moved(const Grid& grid, Cell cell, CellOffset from, CellOffset to) {
  for (int axis = grid.sides() / 2 - 1; axis >= 0; --axis) {
    const int steps = to[static_cast<std::size_t>(axis)] - from[static_cast<std::size_t>(axis)];
    for (int step = 0; step < std::abs(steps) && cell != kNoCell; ++step) {
      cell = grid.link(cell, 2 * axis + (steps < 0 ? 1 : 0)).cell;
    }
  }
  return cell;
}

/// The cells of a large module have one label. The first that is met is its first in the map's
/// order.
void tell_parts_apart(TileMap& map) {
  const Kit& kit = *map.legend->kit;
  const Grid grid = box_of(map);
  const std::vector<std::uint32_t> labels = map.cells;
  std::vector<bool> done(labels.size());
  for (Cell cell = 0; cell < labels.size(); ++cell) {
    if (labels[cell] >= Draft::kForeign || done[cell]) {
      continue;
    }
    const auto parts =
        std::span(kit.tiles).subspan(labels[cell], kit.module_of(labels[cell]).cells.size());
    const auto place = [&](const Kit::Part& part) {
      return map.cube ? part.offset : CellOffset{part.offset[0], part.offset[2], 0};
    };
    const CellOffset first = place(std::ranges::min(parts, {}, [](const Kit::Part& part) {
      return std::array{part.offset[2], part.offset[1], part.offset[0]};
    }));
    for (Tile tile = labels[cell]; const Kit::Part& part : parts) {
      const Cell at = moved(grid, cell, first, place(part));
      if (at != kNoCell && labels[at] == labels[cell] && !done[at]) {
        map.cells[at] = tile;
        done[at] = true;
      }
      ++tile;
    }
  }
}

Layers from_json(const Path& path, const Legend& legend, std::vector<Cell>& neighbours) try {
  const nlohmann::json document = nlohmann::json::parse(read_file(path));
  if (document.at("format") != "holm-tile-map" || document.at("version") != 1) {
    fail("{}: this is not a tile map of a version that this release of Holm reads.", path.string());
  }
  const auto grid = document.at("grid").get<std::string>();
  if (const std::string_view own = grid_name(legend, grid == "cube"); own != grid) {
    fail("{}: its grid is {}, and this map's is {}. Give the --grid that it was made with.",
         path.string(), grid, own);
  }
  for (const nlohmann::json& cell : document.value("neighbours", nlohmann::json::array())) {
    for (const nlohmann::json& other : cell) {
      neighbours.push_back(other.is_null() ? kNoCell : other.get<Cell>());
    }
  }
  const Labels labels(legend);
  Row entries;
  for (const nlohmann::json& entry : document.at("legend")) {
    entries.push_back(labels.of(entry.contains("name")
                                    ? fmt::format("{} {}", entry.at("name").get<std::string>(),
                                                  entry.at("orientation").get<int>())
                                    : entry.front().get<std::string>()));
    if (legend.kit && entry.contains("offset") && entries.back() < Draft::kForeign) {
      entries.back() = part_at(*legend.kit, entries.back(), entry["offset"].get<CellOffset>());
    }
  }
  Layers layers = document.value("stacked", document.at("grid") == "cube")
                      ? document.at("cells").get<Layers>()
                      : Layers{document.at("cells").get<std::vector<Row>>()};
  for (std::vector<Row>& rows : layers) {
    for (Row& row : rows) {
      std::ranges::transform(row, row.begin(), [&](std::uint32_t index) {
        return index < entries.size() ? entries[index] : Draft::kFree;
      });
    }
  }
  return layers;
} catch (const nlohmann::json::exception& error) {
  fail("{}: this is not one of Holm's tile maps: {}", path.string(), error.what());
}

}  // namespace

std::shared_ptr<const Legend> with_blank(std::shared_ptr<const Legend> legend) {
  if (legend->blank() || legend->kit) {
    return legend;
  }
  const auto wider = std::make_shared<Legend>(*legend);
  constexpr std::array kNames{"blank", "#00000000", " "};
  wider->entries.push_back({kNames.at(static_cast<std::size_t>(legend->kind)), 0, {"blank"}});
  wider->atlas.pixels.resize(wider->atlas.pixels.size() + wider->atlas.width * wider->atlas.height);
  if (legend->tiled) {
    const auto tiled = std::make_shared<TiledLegend>(*legend->tiled);
    tiled->stacks.emplace_back(legend->tiled->stacks.front().size());
    wider->tiled = tiled;
  }
  if (legend->voxels) {
    const auto voxels = std::make_shared<VoxelLegend>(*legend->voxels);
    std::ranges::fill(voxels->blocks.emplace_back(legend->voxels->blocks.front()).cells, 0);
    wider->voxels = voxels;
  }
  return wider;
}

Draft load_draft(const Path& path, const TileModel& model, std::vector<Path>* files) {
  std::vector<Path> unwanted;
  std::vector<Path>& read = files != nullptr ? *files : unwanted;
  if (is_tiled_map(path)) {
    return load_tiled_draft(path, model, read);
  }
  read.push_back(path);
  const std::string extension = extension_of(path);
  if (extension == ".vox" && model.legend->voxels && model.learnt()) {
    return load_vox_draft(path, model);
  }
  Layers layers;
  std::vector<Cell> neighbours;
  if (extension == ".png") {
    layers = from_picture(path, *model.legend);
  } else if (extension == ".json") {
    layers = from_json(path, *model.legend, neighbours);
  } else if (extension == ".csv" ||
             (extension == ".txt" && model.legend->kind != Legend::Kind::kColours)) {
    layers = from_text(path, model);
  } else {
    fail("{}: a start is a .csv or .json as Holm writes them, or a file of the samples' kind.",
         path.string());
  }
  std::size_t width = 0;
  std::size_t rows = 0;
  for (const std::vector<Row>& layer : layers) {
    rows = std::max(rows, layer.size());
    std::ranges::for_each(layer, [&](const Row& row) { width = std::max(width, row.size()); });
  }
  if (width == 0 || (!model.cube() && layers.size() > 1) ||
      std::max({width, rows, layers.size()}) > kMaxCells) {
    fail("{}: it has no cells, too many, or layers that a flat map cannot have.", path.string());
  }
  const auto length = [](std::size_t cells) { return static_cast<int>(cells); };
  const Size size = model.cube() ? Size{length(width), length(layers.size()), length(rows)}
                                 : Size{length(width), length(rows), 1};
  at_place(path.string(), [&] { check_grid_size(size); });
  Draft draft{
      {size, model.cube(), {}, Row(width * rows * layers.size(), Draft::kFree), model.legend},
      {},
      std::move(neighbours)};
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (std::size_t row = 0; row < layers[layer].size(); ++row) {
      std::ranges::copy(layers[layer][row],
                        &draft.map.cells[(layer + layers.size() * row) * width]);
    }
  }
  if (model.legend->kit && !model.legend->tiling && extension != ".json") {
    tell_parts_apart(draft.map);
  }
  return draft;
}

}  // namespace holm
