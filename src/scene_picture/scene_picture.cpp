#include "scene_picture/scene_picture.hpp"

#include "mesh/colour.hpp"
#include "scene_picture/shader.hpp"
#include "scene_picture/visibility.hpp"

namespace holm {
namespace {

/// 35 degrees up, and a little south of south-east so that a grid's corners do not line up.
constexpr Vec3 kEye{0.527F, 0.574F, 0.627F};
constexpr float kShareFilled = 0.88F;

/// Samples along each side of a pixel.
constexpr std::size_t kSide = 3;
constexpr std::size_t kSamples = kSide * kSide;

/// Lines darken the colour beneath them, as ink would.
constexpr Vec3 kInk{0.42F, 0.43F, 0.5F};

/// The samples of one pixel that fell on one surface.
struct Patch {
  FacetId id;
  std::array<Vec3, kSamples> samples;
  std::size_t count = 0;
  float line = 0;
};

/// Lights each surface once in each pixel, however many samples it has there.
class BandPainter {
 public:
  BandPainter(const Shader& shader, const Visibility& visible)
      : shader_(&shader), visible_(&visible) {}

  Rgba pixel(std::size_t x, std::size_t y) {
    Vec3 sum;
    for (const Patch& patch : find_patches(x, y)) {
      if (patch.id != surface_.facet.id) {
        surface_ = shader_->surface(patch.id);
      }
      // Water takes no lines, or its tiles would differ from the floor that continues them.
      const float line = surface_.is_water ? 0 : patch.line;
      const Vec3 colour = shader_->shade(surface_, std::span(patch.samples).first(patch.count));
      sum = sum + colour * (static_cast<float>(patch.count) - line) + tinted(colour, kInk) * line;
    }
    return opaque(sum * (1.0F / kSamples));
  }

 private:
  std::span<const Patch> find_patches(std::size_t pixel_x, std::size_t pixel_y) {
    patch_count_ = 0;
    for (std::size_t y = pixel_y * kSide; y < (pixel_y + 1) * kSide; ++y) {
      for (std::size_t x = pixel_x * kSide; x < (pixel_x + 1) * kSide; ++x) {
        Patch& patch = patch_for(visible_->facet(x, y));
        patch.samples[patch.count++] = {middle_of(x), middle_of(y), visible_->z(x, y)};
        patch.line += visible_->line(x, y);
      }
    }
    return std::span(patches_).first(patch_count_);
  }

  Patch& patch_for(FacetId id) {
    for (Patch& patch : std::span(patches_).first(patch_count_)) {
      if (patch.id == id) {
        return patch;
      }
    }
    Patch& patch = patches_[patch_count_++];
    patch.id = id;
    patch.count = 0;
    patch.line = 0;
    return patch;
  }

  const Shader* shader_;
  const Visibility* visible_;
  Shader::Surface surface_;
  std::array<Patch, kSamples> patches_;
  std::size_t patch_count_ = 0;
};

}  // namespace

Image draw_scene(const Scene& scene, std::size_t width, const Control& control) {
  if (width == 0) {
    return {};
  }
  const std::size_t height = std::max<std::size_t>(1, width * 3 / 4);
  Image image{width, height, std::vector<Rgba>(width * height)};

  const Stage stage(scene, control);
  const Transform turn = facing(kEye);
  const View camera =
      framed(turn, stage.land_bounds(turn), width * kSide, height * kSide, kShareFilled);
  const Shader shader(stage, camera, width);

  for_each_band(stage, height, [&](Range rows) {
    const Visibility visible(stage, camera, {rows.first * kSide, rows.end * kSide});
    BandPainter painter(shader, visible);
    for (std::size_t y = rows.first; y < rows.end; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        image.pixels[y * width + x] = painter.pixel(x, y);
      }
    }
  });
  return image;
}

}  // namespace holm
