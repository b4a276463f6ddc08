// Voxels as a MagicaVoxel file, and as a mesh.

#include <algorithm>

#include "base/fail.hpp"
#include "formats/voxels.hpp"
#include "mesh/colour.hpp"

namespace holm {
namespace {

constexpr int kModelSide = 256;
constexpr std::uint32_t kNone = UINT32_MAX;

template <typename... Numbers>
std::string numbers(Numbers... values) {
  std::string bytes;
  for (const std::uint32_t value : {static_cast<std::uint32_t>(values)...}) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      bytes += static_cast<char>(value >> shift);
    }
  }
  return bytes;
}

std::string chunk(const char* kind, const std::string& content) {
  return std::string(kind).append(numbers(content.size(), 0)).append(content);
}

std::string model_chunks(const Voxels& voxels, VoxelPoint corner, VoxelPoint size) {
  std::string list;
  for (int z = 0; z < size[2]; ++z) {
    for (int y = 0; y < size[1]; ++y) {
      for (int x = 0; x < size[0]; ++x) {
        if (const auto cell = voxels.at({corner[0] + x, corner[1] + y, corner[2] + z}); cell != 0) {
          list += {static_cast<char>(x), static_cast<char>(y), static_cast<char>(z),
                   static_cast<char>(cell)};
        }
      }
    }
  }
  return chunk("SIZE", numbers(size[0], size[1], size[2])) +
         chunk("XYZI", numbers(list.size() / 4) + list);
}

/// A transform and a shape. The root and its group are nodes 0 and 1.
std::string node_chunks(std::size_t model, VoxelPoint middle) {
  const std::string shift = fmt::format("{}", fmt::join(middle, " "));
  return chunk("nTRN", numbers(2 * model + 2, 0, 2 * model + 3, kNone, 0, 1, 1, 2) + "_t" +
                           numbers(shift.size()) + shift) +
         chunk("nSHP", numbers(2 * model + 3, 0, 1, model, 0));
}

/// The colour of a voxel's face on the side that `sign` gives along `axis`, or 0 if none shows.
std::uint8_t face_at(const Voxels& voxels, VoxelPoint point, std::size_t axis, int sign) {
  const auto at = [&] {
    const auto within = [](int place, int length) { return place >= 0 && place < length; };
    return std::ranges::equal(point, voxels.size, within) ? voxels.at(point) : std::uint8_t{0};
  };
  const std::uint8_t own = at();
  point[axis] += sign;
  return at() == 0 ? own : 0;
}

Vec3 in_scene(VoxelPoint point) {
  return {static_cast<float>(point[0]), static_cast<float>(point[2]),
          static_cast<float>(-point[1])};
}

/// Adds one rectangle for the run of like faces that starts at `point`, if one starts there.
void add_run(const Voxels& voxels, const VoxelPalette& palette, VoxelPoint point, std::size_t axis,
             int sign, Mesh& mesh) {
  const std::size_t along = (axis + 1) % 3;
  const std::size_t across = (axis + 2) % 3;
  const auto face = [&](int steps) {
    VoxelPoint other = point;
    other[along] += steps;
    return face_at(voxels, other, axis, sign);
  };
  const std::uint8_t colour = face(0);
  if (colour == 0 || face(-1) == colour) {
    return;
  }
  int length = 1;
  while (face(length) == colour) {
    ++length;
  }
  VoxelPoint normal{};
  normal[axis] = sign;
  const LinearColour light = to_linear(palette.colours[colour]);
  const auto corner = [&](int far, int wide) {
    VoxelPoint place = point;
    place[axis] += sign > 0 ? 1 : 0;
    // Swapping the two keeps the corners anticlockwise on the far side.
    place[along] += length * (sign > 0 ? far : wide);
    place[across] += sign > 0 ? wide : far;
    return Vertex{in_scene(place), in_scene(normal), {}, light};
  };
  mesh.triangles.push_back({{corner(0, 0), corner(1, 0), corner(1, 1)}});
  mesh.triangles.push_back({{corner(0, 0), corner(1, 1), corner(0, 1)}});
}

}  // namespace

std::string encode_vox(const Voxels& voxels, const VoxelPalette& palette) {
  constexpr int kVersion = 150;
  const VoxelPoint whole = voxels.size;
  std::string body;
  std::string nodes;
  std::string children;
  std::size_t models = 0;
  for (int z = 0; z < whole[2]; z += kModelSide) {
    for (int y = 0; y < whole[1]; y += kModelSide) {
      for (int x = 0; x < whole[0]; x += kModelSide, ++models) {
        const VoxelPoint size{std::min(kModelSide, whole[0] - x),
                              std::min(kModelSide, whole[1] - y),
                              std::min(kModelSide, whole[2] - z)};
        body += model_chunks(voxels, {x, y, z}, size);
        // The whole stands on the middle of the editor's floor.
        nodes += node_chunks(models, {x + size[0] / 2 - whole[0] / 2,
                                      y + size[1] / 2 - whole[1] / 2, z + size[2] / 2});
        children += numbers(2 * models + 2);
      }
    }
  }
  body += chunk("nTRN", numbers(0, 0, 1, kNone, kNone, 1, 0)) +
          chunk("nGRP", numbers(1, 0, models) + children) + nodes +
          chunk("LAYR", numbers(0, 0, kNone));
  std::string colours;
  for (std::size_t index = 1; index <= palette.colours.size(); ++index) {
    const Rgba colour = palette.colours[index % palette.colours.size()];
    colours += {static_cast<char>(colour.r), static_cast<char>(colour.g),
                static_cast<char>(colour.b), static_cast<char>(colour.a)};
  }
  body += chunk("RGBA", colours);
  for (const auto& [index, material] : palette.materials) {
    body += chunk("MATL", numbers(index) + material);
  }
  return fmt::format("VOX {}MAIN{}{}", numbers(kVersion), numbers(0, body.size()), body);
}

Scene voxel_scene(const Voxels& voxels, const VoxelPalette& palette) {
  constexpr std::size_t kMostTriangles = std::size_t{1} << 22U;
  Mesh mesh{"voxels", {}};
  voxels.for_each([&](VoxelPoint point, std::uint8_t cell) {
    for (std::size_t side = 0; cell != 0 && side < 6; ++side) {
      add_run(voxels, palette, point, side / 2, side % 2 == 0 ? 1 : -1, mesh);
    }
    if (mesh.triangles.size() > kMostTriangles) {
      fail("these voxels need more than {} triangles. Lower --size, or write a .vox.",
           kMostTriangles);
    }
  });
  Scene scene;
  scene.materials.push_back({"voxels"});
  if (!mesh.triangles.empty()) {
    scene.instances.push_back({std::make_shared<const Mesh>(std::move(mesh)), {}});
  }
  return scene;
}

}  // namespace holm
