// A grid from a file: the faces of a mesh, or a graph.

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/mesh_reader.hpp"
#include "formats/writers.hpp"
#include "holm/surface.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

/// Exporters split points along seams of normals and textures, so those at one place are joined.
Faces faces_in(const aiScene& scene) {
  Faces faces;
  std::map<std::array<float, 3>, std::uint32_t> numbers;
  for (const aiMesh* const mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      std::vector<std::uint32_t> corners;
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        const Vec3 point{mesh->mVertices[index].x, mesh->mVertices[index].y,
                         mesh->mVertices[index].z};
        if (!(length(point) < 1e9F)) {
          fail("face {} has a corner that is not a number or is absurdly far out.", faces.size());
        }
        const auto [known, is_new] =
            numbers.try_emplace({point.x, point.y, point.z}, faces.points.size());
        faces.points.resize(numbers.size(), point);
        corners.push_back(known->second);
      }
      if (corners.size() >= 3) {
        faces.add(corners);
      }
    }
  }
  return faces;
}

/// Far from the origin, the 24 bits of a coordinate no longer tell a cell's vertices apart.
void check_precision(const Faces& faces) {
  double edges = 0;
  float furthest = 0;
  for (Cell face = 0; face < faces.size(); ++face) {
    edges += length(faces.points[faces[face][0]] - faces.points[faces[face][1]]);
    furthest = std::max(furthest, length(faces.points[faces[face][0]]));
  }
  if (furthest * 1e-4 * faces.size() > edges) {
    fail(
        "it reaches over 10,000 of its edges from the origin, which is too far to bend meshes "
        "exactly. Move it to the origin.");
  }
}

/// One of Holm's maps, which keeps its shape.
Surface result_in(const nlohmann::json& document) {
  Faces faces;
  for (const auto& [x, y, z] : document.at("points").get<std::vector<std::array<float, 3>>>()) {
    faces.points.push_back({x, y, z});
  }
  for (const auto& corners : document.at("faces").get<std::vector<std::vector<std::uint32_t>>>()) {
    if (corners.size() < 3 || std::ranges::max(corners) >= faces.points.size()) {
      fail("face {} has under three corners, or one that is not among the points.", faces.size());
    }
    faces.add(corners);
  }
  return Surface::from_faces(std::move(faces));
}

Surface graph_in(const std::string& text) try {
  const nlohmann::json document = nlohmann::json::parse(text);
  if (document.contains("faces") && !document["faces"].empty() &&
      document["faces"][0].size() <= 4) {
    return result_in(document);
  }
  if (!document.contains("neighbours") || !document["neighbours"].is_array() ||
      document.value("version", 1) != 1) {
    fail(R"(a graph is written as {{"version": 1, "neighbours": [[1, 2], [0, null], [0]]}}.)");
  }
  std::vector<std::vector<Cell>> neighbours;
  for (const nlohmann::json& cell : document["neighbours"]) {
    const auto is_cell = [](const nlohmann::json& other) {
      return other.is_null() ||
             (other.is_number_unsigned() && other.get<std::uint64_t>() < kNoCell);
    };
    if (!cell.is_array() || !std::ranges::all_of(cell, is_cell)) {
      fail("the neighbours of cell {} must be a list of cells' numbers, or null.",
           neighbours.size());
    }
    std::ranges::transform(
        cell, std::back_inserter(neighbours.emplace_back()),
        [](const nlohmann::json& other) { return other.is_null() ? kNoCell : other.get<Cell>(); });
  }
  return Surface::from_graph(neighbours);
} catch (const nlohmann::json::exception& error) {
  fail("this is not a graph: {}", error.what());
}

}  // namespace

std::shared_ptr<const Surface> load_surface(const std::filesystem::path& path) {
  check_extension(path, names(".obj", ".fbx", ".ply", ".glb", ".gltf", ".json"));
  const std::string text = read_file(path);
  return std::make_shared<const Surface>(at_place(path.string(), [&] {
    if (extension_of(path) == ".json") {
      return graph_in(text);
    }
    std::vector<Path> files;
    Assimp::Importer importer;
    use_own_files(importer, files);
    constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_PreTransformVertices;
    Faces faces = faces_in(checked_scene(importer.ReadFile(path.string(), kSteps), importer));
    check_precision(faces);
    return Surface::from_faces(std::move(faces));
  }));
}

}  // namespace holm
