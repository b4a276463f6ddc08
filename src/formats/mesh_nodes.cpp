#include "formats/mesh_nodes.hpp"

#include <assimp/scene.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

constexpr std::size_t kMostTriangles = 8'000'000;

Vec3 vector_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

using Placed = std::pair<const aiNode*, aiMatrix4x4>;

/// By the names that engines give meshes which are not meant to be seen.
bool is_collider(const aiNode& node) {
  const std::string name = lower(node.mName.C_Str());
  const auto patterns = names("*collider*", "ucx_*", "ubx_*", "*-colonly", "*-convcolonly");
  return std::ranges::any_of(patterns,
                             [&](std::string_view pattern) { return matches(pattern, name); });
}

void push_children(const Placed& parent, std::vector<Placed>& stack) {
  for (unsigned index = parent.first->mNumChildren; index > 0; --index) {
    const aiNode* const child = parent.first->mChildren[index - 1];
    if (!is_collider(*child)) {
      stack.emplace_back(child, parent.second * child->mTransformation);
    }
  }
}

class NodeReader {
 public:
  NodeReader(const aiScene& scene, const std::function<std::uint32_t(unsigned)>& material_of)
      : scene_(&scene), material_of_(&material_of) {}

  /// The triangles of a node and of all below it.
  std::vector<Triangle> gather(const Placed& top) {
    std::vector<Triangle> triangles;
    for (std::vector stack{top}; !stack.empty();) {
      const Placed node = stack.back();
      stack.pop_back();
      for (const unsigned mesh : std::span(node.first->mMeshes, node.first->mNumMeshes)) {
        add_mesh(*scene_->mMeshes[mesh], node.second, triangles);
      }
      push_children(node, stack);
    }
    return triangles;
  }

  /// Whether an empty node holds the parts of one piece, which lie on each other, and is not a
  /// folder of pieces that lie side by side or that are all its file has.
  bool holds_one_piece(const Placed& node) {
    const aiNode* const parent = node.first->mParent;
    const auto has_mesh = [](const aiNode* child) { return child->mNumMeshes > 0; };
    if (parent == nullptr || parent->mNumChildren < 2 ||
        std::ranges::none_of(std::span(node.first->mChildren, node.first->mNumChildren),
                             has_mesh)) {
      return false;
    }
    std::vector<Placed> children;
    push_children(node, children);
    Box all;
    float widest = 0;
    const auto width_of = [](const Box& box) {
      return box.empty() ? 0 : std::max(box.extent().x, box.extent().z);
    };
    for (const Placed& child : children) {
      const std::vector<Triangle> triangles = gather(child);
      widest = has_mesh(child.first) ? std::max(widest, width_of(bounds_of(triangles))) : widest;
      std::ranges::for_each(triangles, [&](const Triangle& triangle) { all.add(triangle); });
    }
    return width_of(all) <= 1.5F * widest;
  }

 private:
  void add_mesh(const aiMesh& mesh, const aiMatrix4x4& matrix, std::vector<Triangle>& triangles) {
    read_ += mesh.mNumFaces;
    if (read_ > kMostTriangles) {
      fail("more than {} triangles.", kMostTriangles);
    }
    const aiMatrix3x3 normal_matrix = aiMatrix3x3(matrix).Inverse().Transpose();
    const bool mirrors = matrix.Determinant() < 0;
    const std::uint32_t material = (*material_of_)(mesh.mMaterialIndex);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices != 3) {
        continue;
      }
      Triangle triangle{{}, material};
      for (std::size_t corner = 0; corner < 3; ++corner) {
        triangle.corners[corner] =
            vertex_of(mesh, face.mIndices[mirrors ? 2 - corner : corner], matrix, normal_matrix);
      }
      for (Vertex& corner : triangle.corners) {
        const float size = length(corner.normal);
        corner.normal = unit(size > 1e-12F && size < 1e12F ? corner.normal : area_normal(triangle));
      }
      if (length(area_normal(triangle)) != 0) {
        triangles.push_back(triangle);
      }
    }
  }

  static Vertex vertex_of(const aiMesh& mesh, unsigned index, const aiMatrix4x4& matrix,
                          const aiMatrix3x3& normal_matrix) {
    Vertex vertex{vector_of(matrix * mesh.mVertices[index]), {}};
    if (mesh.HasNormals()) {
      vertex.normal = vector_of(normal_matrix * mesh.mNormals[index]);
    }
    const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
    if (mesh.HasTextureCoords(0)) {
      vertex.uv = {finite(mesh.mTextureCoords[0][index].x),
                   finite(mesh.mTextureCoords[0][index].y)};
    }
    if (mesh.HasVertexColors(0)) {
      const aiColor4D colour = mesh.mColors[0][index];
      const auto share = [&](float value) { return std::clamp(finite(value), 0.0F, 1.0F); };
      vertex.colour = {share(colour.r), share(colour.g), share(colour.b), share(colour.a)};
    }
    return vertex;
  }

  const aiScene* scene_;
  const std::function<std::uint32_t(unsigned)>* material_of_;
  std::size_t read_ = 0;
};

}  // namespace

void add_pieces(const aiScene& scene, bool one_piece, const std::string& name,
                const std::function<std::uint32_t(unsigned)>& material_of,
                std::vector<Mesh>& pieces) {
  NodeReader reader(scene, material_of);
  const Placed root{scene.mRootNode, scene.mRootNode->mTransformation};
  if (one_piece) {
    pieces.push_back({name, reader.gather(root)});
    return;
  }
  for (std::vector stack{root}; !stack.empty();) {
    Placed node = stack.back();
    stack.pop_back();
    if (node.first->mNumMeshes > 0 || reader.holds_one_piece(node)) {
      node.second.a4 = node.second.b4 = node.second.c4 = 0;
      pieces.push_back(
          {node.first->mName.length > 0 ? node.first->mName.C_Str() : name, reader.gather(node)});
    } else {
      push_children(node, stack);
    }
  }
}

}  // namespace holm
