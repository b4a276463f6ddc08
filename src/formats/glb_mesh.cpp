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

void add_corner(const Vertex& corner, Primitive& primitive) {
  const Vertex vertex = tidied(corner, primitive.textured);
  primitive.coloured = primitive.coloured || vertex.colour != LinearColour{1, 1, 1, 1};
  primitive.vertex_alpha = primitive.vertex_alpha || vertex.colour[3] < 1;
  primitive.indices.push_back(primitive.vertices.add(std::bit_cast<Words>(vertex)));
}

/// One member of every vertex.
template <typename Value>
std::vector<Value> column(const Primitive& primitive, Value Vertex::* member) {
  std::vector<Value> values;
  values.reserve(primitive.vertices.size());
  for (std::uint32_t id = 0; id < primitive.vertices.size(); ++id) {
    Words words{};
    std::ranges::copy(primitive.vertices[id], words.begin());
    values.push_back(std::bit_cast<Vertex>(words).*member);
  }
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

std::size_t store_positions(const Primitive& primitive, GlbBuffer& buffer) {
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

nlohmann::json store_attributes(const Primitive& primitive, GlbBuffer& buffer) {
  const auto store = [&](auto member, std::string_view type) {
    return buffer.add("accessors", accessor(column(primitive, member), type, kFloat, buffer));
  };
  nlohmann::json attributes;
  attributes["POSITION"] = store_positions(primitive, buffer);
  attributes["NORMAL"] = store(&Vertex::normal, "VEC3");
  if (primitive.textured) {
    attributes["TEXCOORD_0"] = store(&Vertex::uv, "VEC2");
  }
  if (primitive.coloured) {
    attributes["COLOR_0"] = store(&Vertex::colour, "VEC4");
  }
  return attributes;
}

/// The highest 16-bit index is reserved, so it is the count and not the index that must fit.
bool has_short_indices(const Primitive& primitive) {
  return primitive.vertices.size() <= UINT16_MAX;
}

std::size_t store_indices(const Primitive& primitive, GlbBuffer& buffer) {
  if (!has_short_indices(primitive)) {
    return buffer.add("accessors", accessor(primitive.indices, "SCALAR", kUnsignedInt, buffer));
  }
  const std::vector<std::uint16_t> indices(primitive.indices.begin(), primitive.indices.end());
  return buffer.add("accessors", accessor(indices, "SCALAR", kUnsignedShort, buffer));
}

std::uint64_t stored_bytes(const Primitive& primitive) {
  const std::uint64_t per_vertex = 2 * sizeof(Vec3) +
                                   (primitive.textured ? sizeof(Vertex::uv) : 0) +
                                   (primitive.coloured ? sizeof(Vertex::colour) : 0);
  const std::uint64_t per_index = has_short_indices(primitive) ? 2 : 4;
  return per_vertex * primitive.vertices.size() + per_index * primitive.indices.size();
}

}  // namespace

void GlbMesh::add(const Instance& instance) {
  for (const Triangle& original : instance.mesh->triangles) {
    const Triangle triangle = placed(original, instance);
    if (!has_finite_corners(triangle)) {
      continue;
    }
    Primitive& primitive = primitives_[triangle.material];
    primitive.textured = materials_[triangle.material].texture != nullptr;
    for (const Vertex& corner : triangle.corners) {
      add_corner(corner, primitive);
    }
  }
  std::uint64_t bytes = 0;
  for (const auto& [material, primitive] : primitives_) {
    bytes += stored_bytes(primitive);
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
    nlohmann::json entry;
    entry["attributes"] = store_attributes(primitive, buffer);
    entry["indices"] = store_indices(primitive, buffer);
    entry["material"] = materials.index_of(material, primitive.vertex_alpha);
    mesh["primitives"].push_back(std::move(entry));
  }
  return buffer.add("meshes", std::move(mesh));
}

}  // namespace holm
