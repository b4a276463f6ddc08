#pragma once

#include "holm/scene.hpp"

namespace holm {

/// Each vertex gets the mean normal of its triangles, weighted by their areas.
void set_smooth_normals(IndexedMesh& mesh);

/// Adds the triangles between the vertices from `first` on, which lie in rows of `columns` from the
/// north-west. Each square is cut from its north-east corner to its south-west one.
void join_as_grid(IndexedMesh& mesh, std::size_t first, std::size_t columns);

Mesh triangles_of(const IndexedMesh& mesh);

}  // namespace holm
