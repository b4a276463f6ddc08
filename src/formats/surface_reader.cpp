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

Surface graph_in(const std::string& text) try {
  const nlohmann::json document = nlohmann::json::parse(text);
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
    Assimp::Importer importer;
    constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_PreTransformVertices;
    return Surface::from_faces(
        faces_in(checked_scene(importer.ReadFile(path.string(), kSteps), importer)));
  }));
}

}  // namespace holm
