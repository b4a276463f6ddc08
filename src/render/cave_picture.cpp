#include "render/cave_picture.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "field/image_ops.hpp"
#include "field/raster_ops.hpp"
#include "holm/noise.hpp"
#include "mesh/colour.hpp"
#include "mesh/geometry.hpp"
#include "mesh/indexed.hpp"
#include "scene_picture/scene_picture.hpp"

namespace holm {
namespace {

/// 1 for wall and 0 for floor, with the outer cells repeated once on each side.
Raster solidity_of(const BitGrid& walls, std::size_t layer) {
  Raster solid(walls.width() + 2, walls.rows() + 2);
  for (std::size_t y = 0; y < solid.height; ++y) {
    for (std::size_t x = 0; x < solid.width; ++x) {
      solid.at(x, y) = walls.at(std::clamp<std::size_t>(x, 1, walls.width()) - 1,
                                std::clamp<std::size_t>(y, 1, walls.rows()) - 1, layer)
                           ? 1
                           : 0;
    }
  }
  return solid;
}

Image draw_layer(const BitGrid& walls, std::size_t layer, std::size_t pixels,
                 const Control& control) {
  const Raster solid = solidity_of(walls, layer);
  const Raster soft = blurred(solid, 1);
  const Raster deep = blurred(soft, 3);
  const auto scale = static_cast<float>(pixels);
  const std::array colours{linear({214, 190, 148, 255}), linear({104, 82, 74, 255}),
                           linear({134, 134, 150, 255}), linear({44, 42, 56, 255})};
  Image image{walls.width() * pixels, walls.rows() * pixels,
              std::vector<Rgba>(walls.width() * walls.rows() * pixels * pixels)};
  constexpr std::size_t kBand = 32;
  run_each(divide_up(image.height, kBand), control.threads, [&](std::size_t band) {
    Raster grain(image.width, std::min(kBand, image.height - band * kBand));
    fill_with_noise(grain, {7, 2.2 * scale, 3, 1, 0.6F}, 0,
                    static_cast<std::int64_t>(band * kBand));
    for (std::size_t index = 0; index < grain.values.size(); ++index) {
      const std::size_t row = band * kBand + index / image.width;
      const float x = (static_cast<float>(index % image.width) + 0.5F) / scale + 0.5F;
      const float y = (static_cast<float>(row) + 0.5F) / scale + 0.5F;
      const float noise = grain.values[index];
      const auto rock_at = [&](float east, float south) {
        return mix(sample(solid, x + east, y + south), sample(soft, x + east, y + south), 0.55F);
      };
      const float rock = rock_at(0, 0) + 0.07F * noise;
      const float pixels_in = (rock - 0.5F) * scale;
      const float behind = rock_at(-0.45F, -0.55F);
      const float depth = sample(deep, x, y);
      const Vec3 floor =
          mix(colours[0], colours[1], 0.5F * depth + 0.4F * smooth_step(0.3F, 0.65F, behind)) *
          (1 + 0.08F * noise);
      const float lit = 1 + 1.3F * (rock - behind) * smooth_step(1, 0.6F, rock);
      const Vec3 wall = mix(colours[2] * lit, colours[3],
                            smooth_step(0.55F, 1.05F, 0.5F * (depth + rock) + 0.06F * noise)) *
                        (1 + 0.14F * noise);
      image.pixels[band * kBand * image.width + index] =
          opaque(mix(floor, wall, smooth_step(-0.3F, 0.3F, pixels_in)) *
                 mix(0.25F, 1.0F, scale < 4 ? 1 : smooth_step(0.1F, 0.7F, std::abs(pixels_in))));
    }
  });
  return image;
}

void mark_ends(Image& image, const Cave& cave, std::size_t pixels) {
  const auto scale = static_cast<float>(pixels);
  for (const auto& [cell, colour] : {std::pair(cave.entrance, Rgba{64, 196, 110, 255}),
                                     std::pair(cave.exit, Rgba{236, 76, 60, 255})}) {
    if (cell) {
      draw_dot(image, (static_cast<float>(cell->x) + 0.5F) * scale,
               (static_cast<float>(cell->y) + 0.5F) * scale,
               std::max(0.7F * scale, static_cast<float>(image.width) / 250), colour);
    }
  }
}

/// Every other cell on each axis, within a shell of rock.
BitGrid halved(const BitGrid& walls) {
  BitGrid half(walls.width() / 2 + 2, walls.rows() / 2 + 2, walls.layers() / 2 + 2);
  for (std::size_t row = 0; row < (half.rows() - 2) * (half.layers() - 2); ++row) {
    const std::size_t y = row % (half.rows() - 2);
    const std::size_t layer = row / (half.rows() - 2);
    for (std::size_t x = 0; x + 2 < half.width(); ++x) {
      half.set(!walls.at(2 * x + 1, 2 * y + 1, 2 * layer + 1), x + 1, y + 1, layer + 1);
    }
  }
  half.invert();
  return half;
}

Image draw_cast(Cave cave, std::size_t width, const Control& control) {
  // No picture shows more cells than these.
  while (cave.walls.cells() > std::size_t{1} << 22U) {
    cave.walls = halved(cave.walls);
  }
  IndexedMesh mesh = mesh_of(cave);
  std::ranges::reverse(mesh.indices);
  for (Vertex& vertex : mesh.vertices) {
    const Vec3 colour = mix(linear({86, 110, 150, 255}), linear({238, 196, 136, 255}),
                            vertex.position.y / static_cast<float>(cave.walls.layers()));
    vertex.normal = vertex.normal * -1;
    vertex.colour = {colour.x, colour.y, colour.z, 1};
  }
  Scene scene;
  scene.materials.push_back({"cast"});
  scene.instances.push_back({std::make_shared<const Mesh>(triangles_of(mesh)), {}});
  return draw_scene(scene, width, control);
}

std::size_t pixels_for(const BitGrid& walls, std::size_t side) {
  return std::clamp<std::size_t>(side / std::max(walls.width(), walls.rows()), 1, 32);
}

}  // namespace

Image draw_cave(const Cave& cave, std::size_t width, const Control& control) {
  if (cave.walls.layers() > 1) {
    return draw_cast(cave, width, control);
  }
  const std::size_t pixels = pixels_for(cave.walls, width);
  Image image = draw_layer(cave.walls, 0, pixels, control);
  mark_ends(image, cave, pixels);
  return image;
}

Image cave_mask(const Cave& cave) {
  const BitGrid& walls = cave.walls;
  Image image{walls.width() * walls.layers(), walls.rows(),
              std::vector(walls.cells(), Rgba{0, 0, 0, 255})};
  for (std::size_t y = 0; y < walls.rows(); ++y) {
    for (std::size_t layer = 0; layer < walls.layers(); ++layer) {
      walls.for_each_run(false, y, layer, [&](std::size_t first, std::size_t end) {
        std::fill_n(&image.pixels[y * image.width + layer * walls.width() + first], end - first,
                    Rgba{255, 255, 255, 255});
      });
    }
  }
  return image;
}

std::vector<Image> film_cave(const CaveGenerator& generator, const Cave& cave, std::uint64_t seed,
                             const Control& control) {
  constexpr std::size_t kMostFrames = 40;
  constexpr std::size_t kLongestSide = 1024;
  if (std::max(cave.walls.width(), cave.walls.rows()) > kLongestSide) {
    fail("An animation shows at most {} cells a side.", kLongestSide);
  }
  const std::size_t pixels = pixels_for(cave.walls, 640);
  const std::size_t layer = cave.walls.layers() / 2;
  // The first steps change most, and later ones are shown ever more seldom.
  std::vector<Image> frames;
  std::size_t seen = 0;
  std::size_t due = 0;
  (void)generator.generate(seed, {control.cancel, {}, control.threads}, [&](const BitGrid& walls) {
    if (seen++ == due && frames.size() < kMostFrames) {
      frames.push_back(draw_layer(walls, layer, pixels, control));
      due += 1 + due / 8;
    }
  });
  frames.push_back(draw_layer(cave.walls, layer, pixels, control));
  if (cave.walls.layers() == 1) {
    mark_ends(frames.back(), cave, pixels);
  }
  return frames;
}

}  // namespace holm
