#pragma once

// Meshes, in glTF's conventions: y is up, x is east, z is south, and a triangle's front has its
// corners anticlockwise.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "holm/image.hpp"

namespace holm {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
};

/// Red, green, blue and alpha from 0 to 1, in linear light.
using LinearColour = std::array<float, 4>;

struct Vertex {
  Vec3 position;
  /// Of length 1.
  Vec3 normal;
  /// (0, 0) is the texture's top-left corner, and the texture repeats.
  std::array<float, 2> uv{};
  LinearColour colour{1, 1, 1, 1};
};

struct Triangle {
  std::array<Vertex, 3> corners;
  std::uint32_t material = 0;
};

struct Mesh {
  std::string name;
  std::vector<Triangle> triangles;
};

/// Triangles of one material that share their vertices, as a graphics card takes them.
struct IndexedMesh {
  std::string name;
  std::vector<Vertex> vertices;
  /// Three for each triangle.
  std::vector<std::uint32_t> indices;
  std::uint32_t material = 0;
};

struct Texture {
  std::string name;
  /// The PNG or JPEG file.
  std::string bytes;
  /// The same, decoded; in sRGB.
  Image image;
};

/// A surface's colour is the product of the material's, its texture's and the vertices'.
struct Material {
  std::string name;
  LinearColour colour{1, 1, 1, 1};
  std::shared_ptr<const Texture> texture{};
  float metallic = 0;
  float roughness = 1;
  bool double_sided = false;
};

/// A mesh in a scene: oriented about its own origin, then scaled, then moved.
struct Instance {
  std::shared_ptr<const Mesh> mesh;
  Vec3 position;
  /// 0 to 3 are that many quarter turns anticlockwise, seen from above, so that one takes east to
  /// north; 4 to 7 are those and then a mirror that swaps east and west. Each 8 more adds 30
  /// degrees to the turn.
  int orientation = 0;
  float scale = 1;
  /// Before all that, it is turned by these degrees anticlockwise, and its height multiplied.
  float yaw = 0;
  float stretch = 1;
};

/// A named point.
struct Marker {
  std::string name;
  Vec3 position;
};

struct Scene {
  std::vector<Material> materials;
  std::vector<Instance> instances;
  std::vector<Marker> markers;
  /// The material of a sea, which a picture continues to its edges.
  std::optional<std::uint32_t> sea_material;
  float sea_level = 0;
  /// A picture shows no floor beneath it.
  bool floats = false;
};

}  // namespace holm
