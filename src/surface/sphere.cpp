#include <map>
#include <numbers>

#include "base/fail.hpp"
#include "holm/surface.hpp"
#include "mesh/geometry.hpp"

namespace holm {
namespace {

using Triple = std::array<std::uint32_t, 3>;

/// The poles are 0 and 11, and two rings of five lie between.
Vec3 corner_of(std::uint32_t corner) {
  if (corner % 11 == 0) {
    return {0, corner == 0 ? 1.0F : -1.0F, 0};
  }
  const auto [cosine, sine] = cos_and_sin(static_cast<float>(72 * corner + (corner > 5 ? 36 : 0)));
  return unit({cosine, corner > 5 ? -0.5F : 0.5F, -sine});
}

/// Around the globe, so that each face touches one of the last few.
std::vector<Triple> icosahedron() {
  std::vector<Triple> faces;
  for (std::uint32_t high = 1; high <= 5; ++high) {
    const std::uint32_t next = high % 5 + 1;
    faces.insert(faces.end(), {{0, high, next},
                               {high + 5, next, high},
                               {next, high + 5, next + 5},
                               {11, next + 5, high + 5}});
  }
  return faces;
}

class Globe {
 public:
  explicit Globe(std::uint32_t divisions) : divisions_(divisions) {
    std::ranges::for_each(icosahedron(), [&](Triple face) { divide(face); });
  }

  Faces faces;

 private:
  /// Points on the icosahedron's edges are shared, and known by their shares of its corners.
  std::uint32_t point(Triple face, Triple shares) {
    const auto number = static_cast<std::uint32_t>(faces.points.size());
    if (std::ranges::min(shares) == 0) {
      Triple key{};
      std::ranges::transform(face, shares, key.begin(),
                             [](std::uint32_t corner, std::uint32_t share) {
                               return share == 0 ? 0 : 12 * share + corner;
                             });
      std::ranges::sort(key);
      if (const auto [known, is_new] = shared_.emplace(key, number); !is_new) {
        return known->second;
      }
    }
    Vec3 sum;
    for (std::size_t index = 0; index < 3; ++index) {
      // Equal shares would make cells smaller near the corners.
      const float share = static_cast<float>(shares[index]) / static_cast<float>(divisions_);
      sum = sum + corners_[index] * (share * (1 - 0.2F * share * share));
    }
    faces.points.push_back(unit(sum) * (0.831F * static_cast<float>(divisions_)));
    return number;
  }

  void divide(Triple face) {
    std::ranges::transform(face, corners_.begin(), corner_of);
    std::vector<std::uint32_t> above;
    for (std::uint32_t row = 0; row <= divisions_; ++row) {
      std::vector<std::uint32_t> below;
      below.reserve(row + 1);
      for (std::uint32_t place = 0; place <= row; ++place) {
        below.push_back(point(face, {divisions_ - row, row - place, place}));
      }
      for (std::uint32_t place = 0; place < row; ++place) {
        faces.add(Triple{above[place], below[place], below[place + 1]});
        if (place + 1 < row) {
          faces.add(Triple{below[place + 1], above[place + 1], above[place]});
        }
      }
      above = std::move(below);
    }
  }

  std::uint32_t divisions_;
  std::array<Vec3, 3> corners_;
  std::map<Triple, std::uint32_t> shared_;
};

}  // namespace

Surface Surface::sphere(int divisions) {
  constexpr int kMostDivisions = 1000;
  if (divisions < 1 || divisions > kMostDivisions) {
    fail(
        "A sphere of size {} is out of range: it has 20 times its square in cells, and a size from "
        "1 to {}.",
        divisions, kMostDivisions);
  }
  const auto faces =
      std::make_shared<const Faces>(std::move(Globe(static_cast<std::uint32_t>(divisions)).faces));
  Surface surface(*faces);
  surface.faces_ = [faces] { return *faces; };
  return surface;
}

}  // namespace holm
