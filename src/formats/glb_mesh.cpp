#include "formats/glb_mesh.hpp"

#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

using Primitive = GlbMesh::Primitive;
using Target = GlbBuffer::Target;

constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

constexpr std::size_t kVertexWords = sizeof(Vertex) / sizeof(float);
using Words = std::array<std::uint32_t, kVertexWords>;

bool has_finite_corners(const Triangle& triangle) {
  return std::ranges::all_of(triangle.corners,
                             [](const Vertex& corner) { return is_finite(corner.position); });
}

/// Within glTF's limits, and with the same bits as any vertex that would look the same.
Vertex tidied(Vertex vertex, bool textured) {
  const bool has_normal = std::isfinite(length(vertex.normal));
  // Adding zero turns the -0 that a turn leaves behind into 0.
  vertex.position = vertex.position + Vec3{};
  vertex.normal = unit(has_normal ? vertex.normal : Vec3{}) + Vec3{};
  for (float& coordinate : vertex.uv) {
    coordinate = textured && std::isfinite(coordinate) ? coordinate + 0.0F : 0;
  }
  std::ranges::transform(vertex.colour, vertex.colour.begin(), unit_range);
  return vertex;
}

/// A primitive that is ready to store.
struct Finished {
  std::span<const Vertex> vertices;
  std::span<const std::uint32_t> indices;
  std::uint32_t material;
};

/// One member of every vertex.
template <typename Value>
std::vector<Value> column(const Finished& primitive, Value Vertex::* member) {
  std::vector<Value> values(primitive.vertices.size());
  std::ranges::transform(primitive.vertices, values.begin(), member);
  return values;
}

template <typename Value>
nlohmann::json accessor(const std::vector<Value>& values, std::string_view type, int component,
                        GlbBuffer& buffer) {
  const Target target = component == kFloat ? Target::kVertices : Target::kIndices;
  return {{"bufferView", buffer.add_view<Value>(values, target)},
          {"componentType", component},
          {"count", values.size()},
          {"type", type}};
}

std::size_t store_positions(const Finished& primitive, GlbBuffer& buffer) {
  const std::vector<Vec3> positions = column(primitive, &Vertex::position);
  Box box;
  for (const Vec3 position : positions) {
    box.add(position);
  }
  nlohmann::json entry = accessor(positions, "VEC3", kFloat, buffer);
  entry["min"] = {box.low.x, box.low.y, box.low.z};
  entry["max"] = {box.high.x, box.high.y, box.high.z};
  return buffer.add("accessors", std::move(entry));
}

nlohmann::json store_attributes(const Finished& primitive, bool textured, GlbBuffer& buffer) {
  const auto store = [&](auto member, std::string_view type) {
    return buffer.add("accessors", accessor(column(primitive, member), type, kFloat, buffer));
  };
  nlohmann::json attributes;
  attributes["POSITION"] = store_positions(primitive, buffer);
  attributes["NORMAL"] = store(&Vertex::normal, "VEC3");
  if (textured) {
    attributes["TEXCOORD_0"] = store(&Vertex::uv, "VEC2");
  }
  if (std::ranges::any_of(primitive.vertices, [](const Vertex& vertex) {
        return vertex.colour != LinearColour{1, 1, 1, 1};
      })) {
    attributes["COLOR_0"] = store(&Vertex::colour, "VEC4");
  }
  return attributes;
}

/// The highest 16-bit index is reserved, so it is the count and not the index that must fit.
bool has_short_indices(std::size_t vertices) { return vertices <= UINT16_MAX; }

std::size_t store_indices(const Finished& primitive, GlbBuffer& buffer) {
  const auto store = [&]<typename Index>(Index, int component) {
    return buffer.add("accessors", accessor(std::vector<Index>(primitive.indices.begin(),
                                                               primitive.indices.end()),
                                            "SCALAR", component, buffer));
  };
  return has_short_indices(primitive.vertices.size()) ? store(std::uint16_t{}, kUnsignedShort)
                                                      : store(std::uint32_t{}, kUnsignedInt);
}

nlohmann::json store_primitive(const Finished& primitive, GlbMaterials& materials,
                               GlbBuffer& buffer) {
  const bool vertex_alpha = std::ranges::any_of(
      primitive.vertices, [](const Vertex& vertex) { return vertex.colour[3] < 1; });
  return {{"attributes",
           store_attributes(primitive, materials.is_textured(primitive.material), buffer)},
          {"indices", store_indices(primitive, buffer)},
          {"material", materials.index_of(primitive.material, vertex_alpha)}};
}

std::uint64_t least_bytes(const Primitive& primitive) {
  const std::uint64_t per_index = has_short_indices(primitive.vertices.size()) ? 2 : 4;
  return 2 * sizeof(Vec3) * primitive.vertices.size() + per_index * primitive.indices.size();
}

}  // namespace

void GlbMesh::add(const Instance& instance) {
  for (const Triangle& original : instance.mesh->triangles) {
    const Triangle triangle = placed(original, instance);
    if (!has_finite_corners(triangle)) {
      continue;
    }
    Primitive& primitive = primitives_[triangle.material];
    const bool textured = materials_[triangle.material].texture != nullptr;
    for (const Vertex& corner : triangle.corners) {
      primitive.indices.push_back(
          primitive.vertices.add(std::bit_cast<Words>(tidied(corner, textured))));
    }
  }
  std::uint64_t bytes = 0;
  for (const auto& [material, primitive] : primitives_) {
    bytes += least_bytes(primitive);
  }
  check_glb_size(bytes);
}

std::optional<std::size_t> GlbMesh::store(const std::string& name, GlbMaterials& materials,
                                          GlbBuffer& buffer) const {
  if (primitives_.empty()) {
    return std::nullopt;
  }
  nlohmann::json mesh{{"name", name}};
  for (const auto& [material, primitive] : primitives_) {
    std::vector<Vertex> vertices(primitive.vertices.size());
    for (std::uint32_t id = 0; id < vertices.size(); ++id) {
      Words words{};
      std::ranges::copy(primitive.vertices[id], words.begin());
      vertices[id] = std::bit_cast<Vertex>(words);
    }
    mesh["primitives"].push_back(
        store_primitive({vertices, primitive.indices, material}, materials, buffer));
  }
  return buffer.add("meshes", std::move(mesh));
}

std::size_t store_mesh(const IndexedMesh& mesh, GlbMaterials& materials, GlbBuffer& buffer) {
  const nlohmann::json primitive =
      store_primitive({mesh.vertices, mesh.indices, mesh.material}, materials, buffer);
  return buffer.add("meshes",
                    {{"name", mesh.name}, {"primitives", nlohmann::json::array({primitive})}});
}

}  // namespace holm
