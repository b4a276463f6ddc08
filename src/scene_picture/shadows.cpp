#include "scene_picture/shadows.hpp"

namespace holm {
namespace {

/// A shadow's edge is spread over a square of the map with this many pixels along its side.
constexpr std::size_t kTaps = 6;
constexpr float kReach = kTaps / 2.0F;

constexpr std::size_t kHeightMapSide = 448;

View view_of_land(const Stage& stage, Vec3 eye, std::size_t pixels, float share) {
  const Transform turn = facing(eye);
  return framed(turn, stage.land_bounds(turn), pixels, pixels, share);
}

/// Each row's running mean, written as a column, so that doing it twice blurs both ways.
Sheet<float> blurred_and_transposed(const Sheet<float>& sheet, std::size_t radius) {
  Sheet<float> result(sheet.height, sheet.width, 0);
  const std::size_t window = 2 * radius + 1;
  for (std::size_t y = 0; y < sheet.height; ++y) {
    double sum = sheet.at(0, y) * static_cast<double>(window);
    for (std::size_t lead = 0; lead < sheet.width + radius; ++lead) {
      sum += sheet.at(std::min(lead, sheet.width - 1), y);
      sum -= sheet.at(lead > window ? lead - window : 0, y);
      if (lead >= radius) {
        result.at(y, lead - radius) = static_cast<float>(sum / static_cast<double>(window));
      }
    }
  }
  return result;
}

Sheet<float> blurred(Sheet<float> sheet, std::size_t radius) {
  // One mean in each direction would leave square halos; two round them off.
  for (int pass = 0; pass < 4; ++pass) {
    sheet = blurred_and_transposed(sheet, radius);
  }
  return sheet;
}

}  // namespace

SunShadows::SunShadows(const Stage& stage, Vec3 sun, std::size_t pixels)
    : view_(view_of_land(stage, sun, pixels, 1 - 4 * kReach / static_cast<float>(pixels))),
      nearest_(nearest_z(stage, view_, -Box::kFar)) {}

float SunShadows::light_at(Vec3 point, Vec3 face_normal) const {
  // Lifting the point and following its plane keep a face from shading itself.
  const Vec3 normal = view_.to_picture.direction(face_normal) * (1 / view_.zoom);
  const Vec3 seen = view_.to_picture.point(point) + normal * 1.2F;
  const Slope plane = Slope::through(seen, {normal.x, normal.y, std::max(normal.z, 0.15F)});

  const float last = middle_of(view_.width - 1) - kReach;
  if (!is_finite(seen) || std::min(seen.x, seen.y) < kReach || std::max(seen.x, seen.y) >= last) {
    return 1;
  }
  const auto left = static_cast<std::size_t>(std::lround(seen.x - kReach));
  const auto top = static_cast<std::size_t>(std::lround(seen.y - kReach));

  // The weights form a tent, which sums to the square of its reach wherever it stands.
  std::array<float, kTaps> column_weights{};
  std::array<float, kTaps> column_z{};
  for (std::size_t tap = 0; tap < kTaps; ++tap) {
    column_weights[tap] = kReach - std::abs(middle_of(left + tap) - seen.x);
    column_z[tap] = plane.at(middle_of(left + tap), 0);
  }
  float shade = 0;
  for (std::size_t y = top; y < top + kTaps; ++y) {
    const float row_z = plane.per_y * middle_of(y);
    float row_shade = 0;
    for (std::size_t tap = 0; tap < kTaps; ++tap) {
      if (nearest_.at(left + tap, y) > column_z[tap] + row_z) {
        row_shade += column_weights[tap];
      }
    }
    shade += row_shade * (kReach - std::abs(middle_of(y) - seen.y));
  }
  return 1 - shade / (kReach * kReach * kReach * kReach);
}

SkyShadows::SkyShadows(const Stage& stage)
    : view_(view_of_land(stage, {0, 1, 0}, kHeightMapSide, 0.84F)),
      floor_z_(view_.to_picture.point({0, stage.floor_level(), 0}).z) {
  const Sheet<float> heights = nearest_z(stage, view_, floor_z_);
  scales_ = {Surroundings{6, blurred(heights, 4)}, Surroundings{20, blurred(heights, 13)}};
}

float SkyShadows::light_at(Vec3 point, Vec3 normal) const {
  const Vec3 seen = view_.to_picture.point(point);
  const Vec3 outwards = view_.to_picture.direction(normal) * (1 / view_.zoom);
  float enclosure = 0;
  for (const auto& [radius, mean_height] : scales_) {
    // A wall looks at the land in front of it, not at its own top.
    const Vec3 probe = seen + outwards * radius;
    const float above = mean_height.between(probe.x, probe.y, floor_z_) - seen.z;
    const float depth = std::max(0.0F, above / radius);
    enclosure += 0.5F * depth / (1.4F + depth);
  }
  return 1 - enclosure;
}

}  // namespace holm
