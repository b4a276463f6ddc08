#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "field/raster_ops.hpp"
#include "formats/glb_writer.hpp"
#include "formats/heightmaps.hpp"
#include "formats/images.hpp"
#include "formats/terrain_files.hpp"
#include "formats/writers.hpp"
#include "holm/layer.hpp"
#include "mesh/geometry.hpp"
#include "render/terrain_picture.hpp"
#include "scene_picture/scene_picture.hpp"
#include "terrain/mesh.hpp"

namespace holm {
namespace {

using Json = nlohmann::ordered_json;
using terrain::Piece;

constexpr auto kSurfaces = names("sand", "grass", "rock", "snow");

/// Writes a piece of a layer that is ready.
using PieceWriter = std::function<void(const Piece&, AtomicFile&)>;

template <typename Value>
RasterOf<Value> part_of(const RasterOf<Value>& whole, const Piece& piece) {
  return cropped(whole, piece.x, piece.y, piece.width, piece.height);
}

Image part_of(const Image& whole, const Piece& piece) {
  return cropped(whole, piece.x, piece.y, piece.width, piece.height);
}

PieceWriter picture_writer(Image image) {
  return [whole = std::move(image)](const Piece& piece, AtomicFile& file) {
    write_png(part_of(whole, piece), file);
  };
}

PieceWriter raster_writer(const Raster& raster, float black, float white,
                          const std::string& extension) {
  if (extension == ".exr") {
    return
        [raster](const Piece& piece, AtomicFile& file) { write_exr(part_of(raster, piece), file); };
  }
  return
      [levels = quantised(raster, black, white), extension](const Piece& piece, AtomicFile& file) {
        extension == ".png" ? write_png(part_of(levels, piece), file)
                            : write_r16(part_of(levels, piece), file);
      };
}

template <typename Value, typename Colour>
Image image_of(const RasterOf<Value>& raster, const Colour& colour) {
  Image image{raster.width, raster.height, std::vector<Rgba>(raster.values.size())};
  std::ranges::transform(raster.values, image.pixels.begin(), colour);
  return image;
}

/// Adds the things after the ground's and the water's materials.
void write_mesh(const Terrain& terrain, const Piece& piece, Image colours, std::size_t step,
                const Scene& things, Vec3 origin, AtomicFile& file) {
  std::string bytes = encode_png(colours);
  Scene scene;
  scene.materials = {
      {"ground",
       {1, 1, 1, 1},
       std::make_shared<const Texture>(Texture{"ground", std::move(bytes), std::move(colours)})},
      {"water", {0.05F, 0.25F, 0.42F, 0.55F}, {}, 0, 0.15F}};
  add_scene(scene, things);
  std::array meshes{terrain::ground_mesh(terrain, piece, step, false),
                    terrain::water_mesh(terrain, piece, step)};
  for (IndexedMesh& mesh : meshes) {
    for (Vertex& vertex : mesh.vertices) {
      vertex.position = vertex.position - origin;
    }
  }
  write_glb(scene, false, file, meshes);
}

PieceWriter mesh_writer(const Terrain& terrain, const TerrainOutputParams& params,
                        const Control& control) {
  return [&terrain, params, colours = draw_terrain(terrain, false, control)](const Piece& piece,
                                                                             AtomicFile& file) {
    // Every tile has the step of a whole one, so that they meet.
    const std::size_t side = params.tile_size ? static_cast<std::size_t>(*params.tile_size)
                                              : std::max(piece.width, piece.height);
    const std::size_t step = divide_up(side - 1, static_cast<std::size_t>(params.mesh_size) - 1);
    write_mesh(terrain, piece, part_of(colours, piece), step, {}, {}, file);
  };
}

PieceWriter writer_for(const Terrain& terrain, std::string_view layer, const std::string& extension,
                       const TerrainOutputParams& params, const Control& control) {
  constexpr float kWhiteWater = 2;
  if (extension == ".glb") {
    return mesh_writer(terrain, params, control);
  }
  if (layer == "colour" || (layer == "terrain" && extension == ".png")) {
    return picture_writer(draw_terrain(terrain, layer == "terrain", control));
  }
  if (layer == "normals") {
    const float north = params.engine == Engine::kUnreal ? 1 : -1;
    return picture_writer(image_of(normals_of(terrain), [&](Vec3 normal) {
      const auto level = [](float part) { return static_cast<std::uint8_t>(128 + 127.5F * part); };
      return Rgba{level(normal.x), level(north * normal.z), level(normal.y), 255};
    }));
  }
  if (layer == "surface") {
    return picture_writer(
        image_of(surfaces_of(terrain), [](auto shares) { return std::bit_cast<Rgba>(shares); }));
  }
  if (const auto* const kind = std::ranges::find(kSurfaces, layer); kind != kSurfaces.end()) {
    Raster shares(terrain.heights.width, terrain.heights.height);
    std::ranges::transform(surfaces_of(terrain).values, shares.values.begin(), [&](auto all) {
      return static_cast<float>(all[static_cast<std::size_t>(kind - kSurfaces.begin())]) / 255;
    });
    return raster_writer(shares, 0, 1, extension);
  }
  if (layer == "slope" || layer == "moisture") {
    return layer == "slope" ? raster_writer(slopes_of(terrain), 0, 90, extension)
                            : raster_writer(moisture_of(terrain), 0, 1, extension);
  }
  return layer == "water"
             ? raster_writer(terrain.water, 0, kWhiteWater, extension)
             : raster_writer(terrain.heights, terrain.min_height, terrain.max_height, extension);
}

/// The size and the range of a piece, and what to type into each engine to import it.
Json range_json(const Terrain& terrain, const Piece& piece) {
  const double range = double{terrain.max_height} - terrain.min_height;
  const double across = double{terrain.spacing} * static_cast<double>(piece.width - 1);
  const double down = double{terrain.spacing} * static_cast<double>(piece.height - 1);
  return {{"format", "holm-terrain"},
          {"version", 1},
          {"width", piece.width},
          {"height", piece.height},
          {"min_height", terrain.min_height},
          {"max_height", terrain.max_height},
          {"sea_level", terrain.sea_level},
          {"spacing", terrain.spacing},
          {"extent", std::max(across, down)},
          {"origin", {piece.x, piece.y}},
          {"unity", {{"terrain_size", {across, range, down}}, {"position_y", terrain.min_height}}},
          // At a scale of 100, Unreal's 65,536 levels span 512 m, about their middle.
          {"unreal",
           {{"scale",
             {100.0 * terrain.spacing, 100.0 * terrain.spacing, range / UINT16_MAX * 128 * 100}},
            {"location_z", 100 * (terrain.min_height + range * 32768 / UINT16_MAX)}}}};
}

void write_terrain_json(const Terrain& terrain, const Piece& whole, AtomicFile& file) {
  const auto centimetres = [](std::span<const float> metres) {
    std::vector<double> values(metres.size());
    std::ranges::transform(metres, values.begin(),
                           [](double value) { return std::round(value * 100) / 100; });
    return values;
  };
  Json document = range_json(terrain, whole);
  document["rivers"] = Json::array();
  for (const River& river : terrain.rivers) {
    document["rivers"].push_back({{"path", river.path},
                                  {"widths", centimetres(river.widths)},
                                  {"surface", centimetres(river.surface)},
                                  {"joins", river.joins ? Json(*river.joins) : Json()}});
  }
  document["lakes"] = Json::array();
  for (const Lake& lake : terrain.lakes) {
    document["lakes"].push_back({{"at", lake.at}, {"surface", lake.surface}, {"area", lake.area}});
  }
  file.write(document.dump() + '\n');
}

}  // namespace

Params describe(TerrainOutputParams& params) {
  return {
      {"tile-size", &params.tile_size,
       "Cuts each file that has {x} and {y} in its name into tiles of this many points a side. "
       "Neighbours share their edge.",
       "", 2, 8193},
      {"mesh-size", &params.mesh_size, "The most vertices along a side of a GLB.", "", 2, 4097}};
}

void save_world(const Terrain& terrain, const Scene& things, const Path& path,
                const OutputParams& params, const Control& control) {
  if (extension_of(path) != ".glb") {
    Scene scene = view_of(terrain, middle_of(terrain), control);
    add_scene(scene, things);
    save(scene, path, params, control);
    return;
  }
  const Piece whole{0, 0, terrain.heights.width, terrain.heights.height};
  const std::size_t step = divide_up(std::max(whole.width, whole.height) - 1,
                                     static_cast<std::size_t>(TerrainOutputParams().mesh_size) - 1);
  write_file(path, control, [&](AtomicFile& file) {
    write_mesh(terrain, whole, draw_terrain(terrain, false, control), step, things,
               middle_of(terrain), file);
  });
}

std::vector<ResultPart> terrain_parts() {
  std::vector<ResultPart> parts{{"terrain", {".png", ".r16", ".raw", ".exr", ".glb", ".json"}},
                                {"height", {".png", ".r16", ".raw", ".exr"}}};
  for (const std::string_view layer :
       names("water", "slope", "moisture", "sand", "grass", "rock", "snow")) {
    parts.push_back({layer, parts[1].extensions});
  }
  for (const std::string_view layer : names("normals", "surface", "colour", "view")) {
    parts.push_back({layer, {".png"}});
  }
  return parts;
}

std::vector<TerrainFile> terrain_files(const Path& path, std::string_view layer, Size size,
                                       const TerrainOutputParams& params) {
  const auto width = static_cast<std::size_t>(size.width);
  const auto height = static_cast<std::size_t>(size.height);
  const std::string name = path.string();
  const bool has_x = name.find("{x}") != std::string::npos;
  const bool has_y = name.find("{y}") != std::string::npos;
  const std::string extension = extension_of(path);
  const bool ranged = (layer == "height" && extension != ".exr") ||
                      (layer == "terrain" && (extension == ".r16" || extension == ".raw"));
  if (!has_x && !has_y) {
    return {{path, {0, 0, width, height}, ranged}};
  }
  if (!has_x || !has_y || !params.tile_size || extension == ".json" || extension == ".gif" ||
      layer == "view") {
    fail("{}: tiles need --tile-size, both {{x}} and {{y}} in the name, and a layer or a mesh.",
         name);
  }
  constexpr std::size_t kMostTiles = 65536;
  const auto step = static_cast<std::size_t>(*params.tile_size) - 1;
  if (divide_up(width - 1, step) * divide_up(height - 1, step) > kMostTiles) {
    fail("--tile-size {} would make over {} files.", *params.tile_size, kMostTiles);
  }
  std::vector<TerrainFile> files;
  for (std::size_t y = 0; y + 1 < height; y += step) {
    for (std::size_t x = 0; x + 1 < width; x += step) {
      files.push_back({replaced(replaced(name, "{x}", std::to_string(x / step)), "{y}",
                                std::to_string(y / step)),
                       {x, y, std::min(step + 1, width - x), std::min(step + 1, height - y)},
                       ranged});
    }
  }
  return files;
}

void save(const Terrain& terrain, const std::filesystem::path& path, std::string_view layer,
          const TerrainOutputParams& params, const Control& control) {
  check_params(params);
  layer = part_for(layer, path, terrain_parts());
  if (terrain.water.values.empty()) {
    fail("{}: there is no terrain to write.", path.string());
  }
  const Size size{static_cast<int>(terrain.heights.width), static_cast<int>(terrain.heights.height),
                  0};
  const std::vector<TerrainFile> files = terrain_files(path, layer, size, params);
  PieceWriter write = std::bind_front(write_terrain_json, std::cref(terrain));
  if (layer == "view") {
    write = [&](const Piece& /*whole*/, AtomicFile& file) {
      write_png(draw_scene(view_of(terrain, {}, control),
                           static_cast<std::size_t>(params.picture_width), control),
                file);
    };
  } else if (extension_of(path) != ".json") {
    write = writer_for(terrain, layer, extension_of(path), params, control);
  }
  for (const TerrainFile& one : files) {
    write_file(one.path, control, [&](AtomicFile& file) { write(one.piece, file); });
    if (one.has_range) {
      write_file(range_file_of(one.path), control, [&](AtomicFile& file) {
        file.write(range_json(terrain, one.piece).dump(1) + '\n');
      });
    }
  }
}

}  // namespace holm
