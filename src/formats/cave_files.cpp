#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/glb_writer.hpp"
#include "formats/writers.hpp"
#include "render/cave_picture.hpp"

namespace holm {
namespace {

CavePaint paint_from_image(const Image& image) {
  const BitGrid blank(image.width, image.height);
  CavePaint paint{blank, blank};
  for (std::size_t index = 0; index < image.pixels.size(); ++index) {
    const auto [r, g, b, a] = image.pixels[index];
    paint.walls.set(a >= 128 && std::max({r, g, b}) < 64, index % image.width, index / image.width);
    paint.floors.set(a >= 128 && std::min({r, g, b}) >= 192, index % image.width,
                     index / image.width);
  }
  return paint;
}

/// The rows of each layer, with their line numbers. Editors add and strip spaces, so those count as
/// cells only in a text that has one before some other cell. Empty lines part the layers of cubes.
using Layers = std::vector<std::vector<std::pair<std::string_view, std::size_t>>>;

Layers layers_of(std::string_view text, bool cubes) {
  const std::vector<std::string_view> lines = lines_of(text);
  const auto inked = [](std::string_view line) {
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  };
  const bool spaces_count = std::ranges::any_of(lines, [&](std::string_view line) {
    return inked(line).find(' ') != std::string_view::npos;
  });
  Layers layers(1);
  for (std::size_t number = 0; const std::string_view whole : lines) {
    const std::string_view line = spaces_count ? whole : inked(whole);
    ++number;
    if (!line.empty() || (!cubes && (spaces_count || !layers.back().empty()))) {
      layers.back().emplace_back(line, number);
    } else if (!layers.back().empty()) {
      layers.emplace_back();
    }
  }
  std::erase(layers, Layers::value_type());
  while (!layers.empty() && layers.back().back().first.empty()) {
    layers.back().pop_back();
  }
  return layers;
}

CavePaint paint_from_text(const Path& path, Size size) {
  const bool cubes = size.depth != 0;
  const std::string text = read_file(path);
  const Layers layers = layers_of(text, cubes);
  std::size_t width = 0;
  for (const auto& rows : layers) {
    if (rows.size() != layers.front().size()) {
      fail("{}:{}: this layer has {} rows, but the first has {}.", path.string(),
           rows.front().second, rows.size(), layers.front().size());
    }
    for (const auto& [row, number] : rows) {
      width = std::max(width, row.size());
    }
  }
  if (width == 0) {
    fail("{}: it has only blank lines.", path.string());
  }
  const BitGrid blank = at_place(path.string(), [&] {
    return BitGrid(
        std::max(width, static_cast<std::size_t>(size.width)),
        std::max(layers.front().size(), static_cast<std::size_t>(cubes ? size.depth : size.height)),
        layers.size());
  });
  CavePaint paint{blank, blank};
  for (std::size_t row = 0; row < layers.front().size() * layers.size(); ++row) {
    const std::size_t layer = row / layers.front().size();
    const std::size_t y = row % layers.front().size();
    const auto& [cells, number] = layers[layer][y];
    if (const std::size_t other = cells.find_first_not_of("#.?- ");
        other != std::string_view::npos) {
      fail("{}:{}:{}: write # for wall, . for floor, and ? or a space for a free cell.",
           path.string(), number, other + 1);
    }
    for (std::size_t x = 0; x < cells.size(); ++x) {
      paint.walls.set(cells[x] == '#', x, y, layer);
      paint.floors.set(cells[x] == '.', x, y, layer);
    }
  }
  return paint;
}

void write_cave_json(const Cave& cave, AtomicFile& file) {
  using Json = nlohmann::ordered_json;
  const BitGrid& walls = cave.walls;
  const bool cubes = walls.layers() > 1;
  const auto place = [&](std::size_t x, std::size_t y, std::size_t layer) {
    return cubes ? Json{x, layer, y} : Json{x, y};
  };
  Json layers = Json::array();
  for (std::size_t layer = 0; layer < walls.layers(); ++layer) {
    Json& rows = layers.emplace_back();
    for (std::size_t y = 0; y < walls.rows(); ++y) {
      rows.push_back(text_of_row(walls, y, layer, {'.', '#'}));
    }
  }
  Json document{{"format", "holm-cave"},
                {"version", 1},
                {"size", place(walls.width(), walls.rows(), walls.layers())}};
  for (const auto& [name, cell] :
       {std::pair("entrance", cave.entrance), std::pair("exit", cave.exit)}) {
    document[name] = cell ? place(cell->x, cell->y, cell->layer) : Json();
  }
  document["origin"] = {cave.x, cave.y};
  document[cubes ? "layers" : "rows"] = std::move(cubes ? layers : layers.front());
  file.write(document.dump() + '\n');
}

void write_cave_glb(const Cave& cave, AtomicFile& file) {
  const IndexedMesh mesh = mesh_of(cave);
  write_glb(markers_of(cave), false, file, {&mesh, 1});
}

}  // namespace

CavePaint load_cave_paint(const std::filesystem::path& path, Size size) {
  if (extension_of(path) != ".png" && extension_of(path) != ".txt") {
    fail("{}: painted cells are a .png or a .txt.", path.string());
  }
  return extension_of(path) == ".png" ? paint_from_image(load_image(path))
                                      : paint_from_text(path, squared(size));
}

void save(const Cave& cave, const std::filesystem::path& path, const OutputParams& params,
          const Control& control) {
  check_params(params);
  check_extension(path, names(".png", ".txt", ".csv", ".json", ".glb"));
  if (cave.status != Status::kSolved) {
    fail("{}: there is no cave to write.", path.string());
  }
  const std::string extension = extension_of(path);
  write_file(path, control, [&](AtomicFile& file) {
    if (extension == ".png") {
      write_png(draw_cave(cave, static_cast<std::size_t>(params.picture_width), control), file);
    } else if (extension == ".json") {
      write_cave_json(cave, file);
    } else if (extension == ".glb") {
      write_cave_glb(cave, file);
    } else if (extension == ".csv") {
      write_rows(cave.walls, {'0', '1'}, ",", file);
    } else {
      write_rows(cave.walls, {'.', '#'}, "", file);
    }
  });
}

}  // namespace holm
