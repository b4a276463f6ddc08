#pragma once

#include <functional>
#include <string>
#include <vector>

#include "holm/scene.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming)

namespace holm {

/// Adds the pieces of an imported scene. A piece is a node with a mesh and all that hangs from it,
/// with its turn and scale but without its place in the artist's layout. With `one_piece`, the
/// whole scene is one, called `name`. `material_of` gives the kit's number for one of the scene's
/// materials.
void add_pieces(const aiScene& scene, bool one_piece, const std::string& name,
                const std::function<std::uint32_t(unsigned)>& material_of,
                std::vector<Mesh>& pieces);

}  // namespace holm
