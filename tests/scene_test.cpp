// Pictures and GLB files of small scenes. The files are read back by an independent library.

#include <assimp/scene.h>
#include <gtest/gtest.h>

#include <assimp/Importer.hpp>
#include <nlohmann/json.hpp>
#include <random>

#include "formats/glb_writer.hpp"
#include "holm/error.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "scene_picture/scene_picture.hpp"

namespace holm {
namespace {

constexpr Rgba kGreen{90, 160, 80, 255};
constexpr Rgba kBlue{70, 130, 190, 255};
constexpr Rgba kRed{200, 40, 40, 255};
constexpr std::size_t kWidth = 128;

void add_quad(Mesh& mesh, Vec3 corner, Vec3 first, Vec3 second, std::uint32_t material) {
  const auto at = [&](Vec3 offset) { return Vertex{corner + offset, unit(cross(first, second))}; };
  mesh.triangles.push_back({{at({}), at(first), at(first + second)}, material});
  mesh.triangles.push_back({{at({}), at(first + second), at(second)}, material});
}

std::shared_ptr<Mesh> box(Vec3 low, Vec3 size, std::uint32_t material = 0) {
  auto mesh = std::make_shared<Mesh>(Mesh{"box", {}});
  const std::array edges{Vec3{size.x, 0, 0}, Vec3{0, size.y, 0}, Vec3{0, 0, size.z}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vec3 next = edges[(axis + 1) % 3];
    const Vec3 last = edges[(axis + 2) % 3];
    add_quad(*mesh, low + edges[axis], next, last, material);
    add_quad(*mesh, low, last, next, material);
  }
  return mesh;
}

/// Green, blue and red are materials 0, 1 and 2.
Scene scene_of(std::vector<Instance> instances) {
  Scene scene;
  scene.materials = {
      {"grass", to_linear(kGreen)}, {"water", to_linear(kBlue)}, {"brick", to_linear(kRed)}};
  scene.instances = std::move(instances);
  return scene;
}

Instance lawn() { return {box({-2, -0.1F, -2}, {4, 0.1F, 4}), {}}; }

Rgba middle_pixel(const Image& image) {
  return image.pixels[image.height / 2 * image.width + image.width / 2];
}

void expect_close(Rgba actual, Rgba expected) {
  EXPECT_NEAR(actual.r, expected.r, 3);
  EXPECT_NEAR(actual.g, expected.g, 3);
  EXPECT_NEAR(actual.b, expected.b, 3);
}

TEST(ScenePicture, WaterIsKnownInAnyLetterCase) {
  Scene scene = scene_of({{box({}, {1, 1, 1}), {}}, {box({3, 0, 0}, {4, 0.2F, 4}, 2), {}}});
  scene.sea_material = 1;
  scene.materials[2].name = "water.001";
  const Image plain = draw_scene(scene, kWidth);
  scene.materials[2].name = "Water.001";
  EXPECT_TRUE(draw_scene(scene, kWidth) == plain);
}

TEST(ScenePicture, SunlitGroundKeepsItsColour) {
  const Image image = draw_scene(scene_of({lawn()}), kWidth);
  EXPECT_EQ(image.height, kWidth * 3 / 4);
  expect_close(middle_pixel(image), kGreen);
}

TEST(ScenePicture, ABoxCastsItsShadowToTheRight) {
  const Instance post{box({-0.3F, 0, -0.3F}, {0.6F, 1.5F, 0.6F}, 2), {}};
  const Image image = draw_scene(scene_of({lawn(), post}), kWidth);
  std::array<int, 2> shaded_in_half{};
  for (std::size_t index = 0; index < image.pixels.size(); ++index) {
    const Rgba pixel = image.pixels[index];
    const bool is_grass = pixel.g > pixel.r + 40;
    const bool near_post = std::abs(static_cast<int>(index / kWidth) - 45) < 10;
    if (is_grass && near_post && pixel.g < kGreen.g - 35) {
      ++shaded_in_half[index % kWidth * 2 / kWidth];
    }
  }
  EXPECT_GT(shaded_in_half[1], 80);
  EXPECT_LT(shaded_in_half[0], shaded_in_half[1] / 5);
}

TEST(ScenePicture, TheSeaContinuesWithoutASeam) {
  // The box hovers, so that only its shadow and its reflection touch the water.
  Scene scene = scene_of({{box({0, 0.1F, 0}, {1, 1, 1}), {}}});
  scene.sea_material = 1;
  const Image without_tile = draw_scene(scene, kWidth);
  expect_close(without_tile.pixels.back(), kBlue);

  auto tile = std::make_shared<Mesh>();
  add_quad(*tile, {-9, 0, -9}, {0, 0, 10.2F}, {10.2F, 0, 0}, 1);
  scene.instances.push_back({tile, {}});
  const Image with_tile = draw_scene(scene, kWidth);
  const auto alike = [](Rgba a, Rgba b) { return std::abs(a.g - b.g) <= 3; };
  EXPECT_TRUE(std::ranges::equal(with_tile.pixels, without_tile.pixels, alike));
}

TEST(ScenePicture, BacksAreDrawnButFrontsWin) {
  auto sheet = std::make_shared<Mesh>();
  add_quad(*sheet, {}, {1, 0, 0}, {0, 0, 1}, 2);
  expect_close(middle_pixel(draw_scene(scene_of({{sheet, {}}}), kWidth)), kRed);
  add_quad(*sheet, {}, {0, 0, 1}, {1, 0, 0}, 0);
  for (const int orientation : {0, 5}) {
    expect_close(middle_pixel(draw_scene(scene_of({{sheet, {}, orientation}}), kWidth)), kGreen);
  }
}

TEST(ScenePicture, ClearSurfacesNeitherShowNorCastShadows) {
  Scene scene = scene_of({lawn(), {box({-1, 0, -1}, {2, 0.5F, 2}, 2), {}}});
  scene.materials[2].colour[3] = 0.4F;
  expect_close(middle_pixel(draw_scene(scene, kWidth)), kGreen);
}

TEST(ScenePicture, DegenerateTrianglesLeaveOnlyTheBackdrop) {
  const Image empty = draw_scene({}, kWidth);
  EXPECT_GT(middle_pixel(empty).g, 220);

  auto mesh = std::make_shared<Mesh>();
  add_quad(*mesh, {}, {}, {}, 0);
  add_quad(*mesh, {}, {1, 0, 0}, {2, 0, 0}, 0);
  add_quad(*mesh, {}, {std::nanf(""), 0, 0}, {0, 0, 1}, 0);
  expect_close(middle_pixel(draw_scene(scene_of({{mesh, {}}}), kWidth)), middle_pixel(empty));
}

TEST(ScenePicture, StopsWhenCancelled) {
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(middle_pixel(draw_scene(scene_of({lawn()}), kWidth, {&cancel, {}})), Rgba{});
}

std::string glb_of(const Scene& scene, bool merge) {
  const Path path =
      Path(testing::TempDir()) / ("holm_scene_" + std::to_string(std::random_device{}()) + ".glb");
  const Control control;
  AtomicFile file(path, control);
  write_glb(scene, merge, file);
  file.commit();
  std::string bytes = read_file(path);
  std::filesystem::remove(path);
  return bytes;
}

nlohmann::json json_in(const std::string& glb) {
  // The JSON follows 20 bytes of headers, and a stream is read only as far as its first value.
  std::istringstream stream(glb.substr(20));
  nlohmann::json json;
  stream >> json;
  return json;
}

void add_triangles(const aiMesh& part, const aiMatrix4x4& place, std::vector<Triangle>& triangles) {
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    Triangle& triangle = triangles.emplace_back();
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const aiVector3D position = place * part.mVertices[face.mIndices[corner]];
      const aiVector3D normal = aiMatrix3x3(place) * part.mNormals[face.mIndices[corner]];
      triangle.corners[corner] = {{position.x, position.y, position.z},
                                  unit({normal.x, normal.y, normal.z})};
    }
  }
}

std::vector<Triangle> triangles_in(const std::string& glb) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(glb.data(), glb.size(), 0, "glb");
  if (scene == nullptr) {
    throw Error(importer.GetErrorString());
  }
  const aiNode* root = scene->mRootNode;
  std::vector<const aiNode*> nodes{root};
  std::ranges::copy(std::span(root->mChildren, root->mNumChildren), std::back_inserter(nodes));
  std::vector<Triangle> triangles;
  for (const aiNode* node : nodes) {
    for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) {
      add_triangles(*scene->mMeshes[part], node->mTransformation, triangles);
    }
  }
  return triangles;
}

/// A lopsided box in every orientation.
Scene eight_boxes() {
  const std::shared_ptr<const Mesh> mesh = box({0.1F, 0, 0.3F}, {1, 2, 3});
  Scene scene = scene_of({});
  for (int orientation = 0; orientation < 8; ++orientation) {
    scene.instances.push_back({mesh, {static_cast<float>(orientation) * 20, 1, 2}, orientation, 2});
  }
  return scene;
}

void expect_same(const Triangle& actual, const Triangle& expected) {
  for (std::size_t corner = 0; corner < 3; ++corner) {
    EXPECT_LT(length(actual.corners[corner].position - expected.corners[corner].position), 1e-4);
    EXPECT_LT(length(actual.corners[corner].normal - expected.corners[corner].normal), 1e-4);
  }
}

TEST(Glb, SharedAndMergedFilesHoldTheScenesTriangles) {
  const Scene scene = eight_boxes();
  for (const bool merge : {false, true}) {
    const std::vector<Triangle> read = triangles_in(glb_of(scene, merge));
    ASSERT_EQ(read.size(), 8U * 12);
    for (std::size_t index = 0; index < read.size(); ++index) {
      const Instance& instance = scene.instances[index / 12];
      expect_same(read[index], placed(instance.mesh->triangles[index % 12], instance));
    }
  }
}

TEST(Glb, AMirroredInstanceFacesOutwards) {
  const Scene scene = scene_of({{box({1, 0, 2}, {1, 2, 3}), {}, 5}});
  const std::vector<Triangle> read = triangles_in(glb_of(scene, false));
  ASSERT_EQ(read.size(), 12U);
  const Box bounds = bounds_of(read);
  const Vec3 centre = (bounds.low + bounds.high) * 0.5F;
  for (const Triangle& triangle : read) {
    const Vertex& corner = triangle.corners[0];
    EXPECT_GT(dot(corner.normal, corner.position - centre), 0);
    EXPECT_NEAR(dot(corner.normal, unit(area_normal(triangle))), 1, 1e-4);
  }
}

TEST(Glb, HoldsOnlyWhatIsUsed) {
  Scene scene = eight_boxes();
  scene.instances.push_back({std::make_shared<Mesh>(), {}});
  scene.markers.push_back({"spawn\xFF", {1, 2, 3}});
  const nlohmann::json json = json_in(glb_of(scene, false));
  EXPECT_EQ(json.at("meshes").size(), 2U);
  EXPECT_EQ(json.at("materials").size(), 1U);
  EXPECT_EQ(json.at("nodes").size(), 9U);
  EXPECT_EQ(json.at("nodes").back(),
            (nlohmann::json{{"name", "spawn\uFFFD"}, {"translation", {1, 2, 3}}}));
  EXPECT_EQ(json.at("meshes")[0].at("primitives")[0].at("attributes").size(), 2U);
  EXPECT_EQ(json.at("accessors")[0].at("count"), 24);
  EXPECT_EQ(json_in(glb_of(scene, true)).at("nodes").size(), 2U);
  EXPECT_FALSE(json_in(glb_of({}, false)).contains("buffers"));
}

TEST(Glb, EmbedsATextureOnceAndMasksItsHoles) {
  Scene scene = scene_of({lawn(), {box({}, {1, 1, 1}, 2), {}}});
  const Texture leaves{"leaves", "\x89PNG and so on", {2, 1, {kGreen, Rgba{}}}};
  scene.materials[0].texture = std::make_shared<Texture>(leaves);
  scene.materials[2].texture = scene.materials[0].texture;
  scene.materials[2].colour[3] = 0.5F;
  const std::string glb = glb_of(scene, false);
  const nlohmann::json json = json_in(glb);
  EXPECT_NE(glb.find(leaves.bytes), std::string::npos);
  ASSERT_EQ(json.at("images").size(), 1U);
  EXPECT_EQ(json.at("images")[0].at("mimeType"), "image/png");
  EXPECT_EQ(json.at("materials")[0].at("alphaMode"), "MASK");
  EXPECT_EQ(json.at("materials")[1].at("alphaMode"), "BLEND");
}

TEST(Glb, RefusesToMergePastFourGigabytes) {
  const auto mesh = std::make_shared<Mesh>(Mesh{"heap", std::vector<Triangle>(20'000)});
  EXPECT_THROW(glb_of(scene_of(std::vector<Instance>(20'000, {mesh, {}})), true), Error);
}

}  // namespace
}  // namespace holm
