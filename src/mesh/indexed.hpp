#pragma once

#include "holm/raster.hpp"
#include "holm/scene.hpp"

namespace holm {

/// Each vertex gets the mean normal of its triangles, weighted by their areas.
void set_smooth_normals(IndexedMesh& mesh);

/// Adds the triangles between the vertices from `first` on, which lie in rows of `columns` from the
/// north-west. Each square is cut from its north-east corner to its south-west one.
void join_as_grid(IndexedMesh& mesh, std::size_t first, std::size_t columns);

/// From the points on either side, which are `spacing` apart.
Vec3 normal_at(const Raster& heights, float spacing, std::size_t x, std::size_t y);

Mesh triangles_of(const IndexedMesh& mesh);

}  // namespace holm
