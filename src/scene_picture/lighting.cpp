#include "scene_picture/lighting.hpp"

namespace holm {
namespace {

/// Of length 1. The camera sees south faces lit and east faces in shade, with shadows to the right.
constexpr Vec3 kSun{-0.48F, 0.7F, 0.5288F};

constexpr Vec3 kSunlight{0.57F, 0.48F, 0.35F};
constexpr Vec3 kSkylight{0.45F, 0.53F, 0.64F};
/// What the ground throws back at faces that look down.
constexpr Vec3 kBounce{0.46F, 0.48F, 0.54F};

Vec3 from_sun(Vec3 normal) {
  return kSunlight * std::clamp(dot(normal, kSun) / kSun.y, 0.0F, 1.1F);
}
Vec3 from_sky(Vec3 normal) { return mix(kBounce, kSkylight, 0.5F + 0.5F * normal.y); }

}  // namespace

Lighting::Lighting(const Stage& stage, std::size_t picture_width)
    : sun_(stage, kSun, std::clamp<std::size_t>(picture_width, 256, 2048)), sky_(stage) {}

Vec3 Lighting::at(Vec3 point, Vec3 normal, Vec3 face_normal) const {
  const float sun = dot(normal, kSun) > 0 ? sun_.light_at(point, face_normal) : 0;
  const float openness = sky_.light_at(point, normal);
  // Hollows lose as much sun as sky, or those on the lit side would turn brown.
  return (from_sun(normal) * sun + from_sky(normal)) * (0.4F + 0.6F * openness);
}

Vec3 Lighting::in_the_open(Vec3 normal) { return from_sun(normal) + from_sky(normal); }

}  // namespace holm
