// Recast and Detour, given only the exported file, must agree that an island can be walked.

#include "support/problems.hpp"

#ifdef HOLM_HAS_RECAST

#include <assimp/scene.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <assimp/Importer.hpp>
#include <numeric>

namespace holm::testing {
namespace {

using Point = std::array<float, 3>;

struct Level {
  /// Three corners for each triangle that is not water.
  std::vector<float> corners;
  std::vector<Point> houses;
  std::vector<Point> landings;
};

Level read_level(const std::filesystem::path& path) {
  Assimp::Importer importer;
  const aiScene& scene = *importer.ReadFile(path.string(), 0);
  Level level;
  for (std::vector<std::pair<const aiNode*, aiMatrix4x4>> stack{{scene.mRootNode, {}}};
       !stack.empty();) {
    const aiNode& node = *stack.back().first;
    const aiMatrix4x4 matrix = stack.back().second * node.mTransformation;
    stack.pop_back();
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      stack.emplace_back(child, matrix);
    }
    const std::string_view name = node.mName.C_Str();
    if (node.mNumMeshes == 0 && (name.starts_with("house-") || name.starts_with("landing-"))) {
      (name.starts_with("house-") ? level.houses : level.landings)
          .push_back({matrix.a4, matrix.b4, matrix.c4});
    }
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh& mesh = *scene.mMeshes[index];
      const bool water = std::string(scene.mMaterials[mesh.mMaterialIndex]->GetName().C_Str())
                             .starts_with("water");
      for (unsigned corner = 0; !water && corner < 3 * mesh.mNumFaces; ++corner) {
        const aiVector3D point =
            matrix * mesh.mVertices[mesh.mFaces[corner / 3].mIndices[corner % 3]];
        level.corners.insert(level.corners.end(), {point.x, point.y, point.z});
      }
    }
  }
  return level;
}

/// For a walker 1.8 m tall and 0.4 m in radius, who climbs 0.4 m and slopes of 45 degrees.
class Navigation {
 public:
  explicit Navigation(const std::vector<float>& corners) {
    constexpr float kCell = 0.1F;
    constexpr int kHeight = 18;
    constexpr int kSteps = 4;
    const int triangles = static_cast<int>(corners.size() / 9);
    rcContext context(false);
    Point low{};
    Point high{};
    rcCalcBounds(corners.data(), 3 * triangles, low.data(), high.data());
    int width = 0;
    int depth = 0;
    rcCalcGridSize(low.data(), high.data(), kCell, &width, &depth);
    high[1] += 3;
    rcHeightfield field;
    rcCreateHeightfield(&context, field, width, depth, low.data(), high.data(), kCell, kCell);
    std::vector<int> indices(corners.size() / 3);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(corners.size() / 9);
    rcMarkWalkableTriangles(&context, 45, corners.data(), 3 * triangles, indices.data(), triangles,
                            areas.data());
    rcRasterizeTriangles(&context, corners.data(), areas.data(), triangles, field, kSteps);
    rcFilterLowHangingWalkableObstacles(&context, kSteps, field);
    rcFilterLedgeSpans(&context, kHeight, kSteps, field);
    rcFilterWalkableLowHeightSpans(&context, kHeight, field);
    rcCompactHeightfield compact;
    rcBuildCompactHeightfield(&context, kHeight, kSteps, field, compact);
    rcErodeWalkableArea(&context, kSteps, compact);
    rcBuildRegionsMonotone(&context, compact, 0, 8, 400);
    rcContourSet contours;
    rcBuildContours(&context, compact, 1.3F, 0, contours);
    rcPolyMesh mesh;
    rcBuildPolyMesh(&context, contours, 6, mesh);
    std::fill_n(mesh.flags, mesh.npolys, 1);
    load(mesh);
  }

  [[nodiscard]] bool joins(const Point& from, const Point& to) const {
    constexpr Point kReach{0.7F, 1.5F, 0.7F};
    const dtQueryFilter filter;
    dtPolyRef start = 0;
    dtPolyRef end = 0;
    query_.findNearestPoly(from.data(), kReach.data(), &filter, &start, nullptr);
    query_.findNearestPoly(to.data(), kReach.data(), &filter, &end, nullptr);
    std::vector<dtPolyRef> path(4096);
    int length = 0;
    query_.findPath(start, end, from.data(), to.data(), &filter, path.data(), &length,
                    static_cast<int>(path.size()));
    return length > 0 && path[static_cast<std::size_t>(length) - 1] == end;
  }

 private:
  void load(const rcPolyMesh& mesh) {
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyFlags = mesh.flags;
    params.polyAreas = mesh.areas;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    std::copy_n(mesh.bmin, 3, params.bmin);
    std::copy_n(mesh.bmax, 3, params.bmax);
    params.cs = mesh.cs;
    params.ch = mesh.ch;
    unsigned char* data = nullptr;
    int size = 0;
    dtCreateNavMeshData(&params, &data, &size);
    mesh_.init(data, size, DT_TILE_FREE_DATA);
    query_.init(&mesh_, 65535);
  }

  dtNavMesh mesh_;
  dtNavMeshQuery query_;
};

class Recast : public ::testing::TestWithParam<std::uint64_t> {};

TEST_P(Recast, FindsAPathFromEveryLandingToEveryHouse) {
  const IslandGenerator generator(load_own_kit());
  const std::filesystem::path path =
      ::testing::TempDir() + "holm-recast-" + std::to_string(getpid()) + ".glb";
  for (std::uint64_t seed = GetParam(); seed < GetParam() + 25; ++seed) {
    save(generator.generate({}, seed), path);
    const Level level = read_level(path);
    const Navigation navigation(level.corners);
    EXPECT_EQ(level.houses.size(), 3U);
    EXPECT_GE(level.landings.size(), 4U);
    for (const Point& landing : level.landings) {
      const auto reaches = [&](const Point& house) { return navigation.joins(landing, house); };
      if (!std::ranges::all_of(level.houses, reaches)) {
        ADD_FAILURE() << "Seed " << seed << ": no path from " << landing[0] << ", " << landing[2]
                      << " to " << 3 - std::ranges::count_if(level.houses, reaches) << " houses";
        break;
      }
    }
  }
  std::filesystem::remove(path);
}

INSTANTIATE_TEST_SUITE_P(FiftySeeds, Recast, ::testing::Values(1, 26));

}  // namespace
}  // namespace holm::testing

#else

TEST(Recast, FindsAPathFromEveryLandingToEveryHouse) { GTEST_SKIP() << "Recast is not installed"; }

#endif
