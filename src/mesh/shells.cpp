#include "mesh/shells.hpp"

#include <array>
#include <cmath>

#include "base/groups.hpp"
#include "base/interner.hpp"

namespace holm {

std::vector<std::vector<Triangle>> shells_of(std::span<const Triangle> triangles, float grain) {
  // The odd offset keeps round coordinates away from where the rounding flips.
  const auto snapped = [grain](float value) {
    return static_cast<std::uint32_t>(std::llround(static_cast<double>(value) / grain + 0.137));
  };
  Interner points;
  std::vector<std::size_t> first_user;
  Groups groups(triangles.size());
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    for (const Vertex& corner : triangles[index].corners) {
      const Vec3 at = corner.position;
      const std::uint32_t point =
          points.add(std::array{snapped(at.x), snapped(at.y), snapped(at.z)});
      if (point == first_user.size()) {
        first_user.push_back(index);
      }
      groups.join(index, first_user[point]);
    }
  }
  std::vector<std::vector<Triangle>> shells;
  std::vector<std::size_t> shell_of(triangles.size());
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    if (groups.find(index) == index) {
      shell_of[index] = shells.size();
      shells.emplace_back();
    }
    shells[shell_of[groups.find(index)]].push_back(triangles[index]);
  }
  return shells;
}

}  // namespace holm
