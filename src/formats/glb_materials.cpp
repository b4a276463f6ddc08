#include "formats/glb_materials.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "mesh/colour.hpp"

namespace holm {
namespace {

std::string_view mime_type(const Texture& texture) {
  if (texture.bytes.starts_with("\x89PNG")) {
    return "image/png";
  }
  if (texture.bytes.starts_with("\xFF\xD8\xFF")) {
    return "image/jpeg";
  }
  fail("the texture '{}' cannot go in a GLB file. Save it as a PNG or a JPEG.", texture.name);
}

std::string_view alpha_mode(const Material& material, bool vertex_alpha) {
  if (vertex_alpha || material.colour[3] < 1) {
    return "BLEND";
  }
  if (!material.texture) {
    return "OPAQUE";
  }
  const std::vector<Rgba>& texels = material.texture->image.pixels;
  const auto clear = std::ranges::count(texels, 0, &Rgba::a);
  const auto partial = std::ssize(texels) - clear - std::ranges::count(texels, 255, &Rgba::a);
  // A cut-out with soft edges is still best masked, since engines sort blended triangles badly.
  if (partial > clear) {
    return "BLEND";
  }
  return clear > 0 ? "MASK" : "OPAQUE";
}

}  // namespace

std::size_t GlbMaterials::index_of(std::uint32_t material, bool vertex_alpha) {
  const auto [known, is_new] = known_materials_.try_emplace({material, vertex_alpha});
  if (is_new) {
    known->second = add_material(materials_[material], vertex_alpha);
  }
  return known->second;
}

std::size_t GlbMaterials::add_material(const Material& material, bool vertex_alpha) {
  LinearColour colour{};
  std::ranges::transform(material.colour, colour.begin(), unit_range);
  nlohmann::json surface{{"baseColorFactor", colour},
                         {"metallicFactor", unit_range(material.metallic)},
                         {"roughnessFactor", unit_range(material.roughness)}};
  if (material.texture) {
    surface["baseColorTexture"] = {{"index", index_of(*material.texture)}};
  }
  nlohmann::json entry{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
  if (const std::string_view mode = alpha_mode(material, vertex_alpha); mode != "OPAQUE") {
    entry["alphaMode"] = mode;
  }
  if (material.double_sided) {
    entry["doubleSided"] = true;
  }
  return buffer_->add("materials", std::move(entry));
}

std::size_t GlbMaterials::index_of(const Texture& texture) {
  const auto [known, is_new] = known_textures_.try_emplace(&texture);
  if (is_new) {
    nlohmann::json image{{"name", texture.name}, {"mimeType", mime_type(texture)}};
    image["bufferView"] = buffer_->add_view<char>(texture.bytes, GlbBuffer::Target::kNone);
    known->second =
        buffer_->add("textures", {{"source", buffer_->add("images", std::move(image))}});
  }
  return known->second;
}

}  // namespace holm
