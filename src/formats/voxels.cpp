#include "formats/voxels.hpp"

#include <algorithm>

#include "base/fail.hpp"

namespace holm {
namespace {

using Used = std::array<bool, 256>;

Used used_in(const VoxFile& file) {
  Used used{};
  for (const VoxFile::Piece& piece : file.pieces) {
    for (const std::uint8_t cell : piece.voxels.cells) {
      used[cell] = true;
    }
  }
  return used;
}

/// Where `shared` has the colour that `own` has at `index`. It is added if need be.
std::uint32_t shared_index(const VoxelPalette& own, std::uint32_t index, VoxelPalette& shared,
                           Used& taken) {
  const Rgba colour = own.colours[index];
  if (taken[index] && shared.colours[index] == colour) {
    return index;
  }
  for (std::uint32_t other = 1; shared.colours[index] != colour && other < taken.size(); ++other) {
    if (taken[other] && shared.colours[other] == colour) {
      return other;
    }
  }
  std::uint32_t place = taken[index] ? 1 : index;
  while (place < taken.size() && taken[place]) {
    ++place;
  }
  if (place == taken.size()) {
    fail("with the files before it, it uses more than the 255 colours of a palette.");
  }
  taken[place] = true;
  shared.colours[place] = colour;
  shared.materials.erase(place);
  if (const auto material = own.materials.find(index); material != own.materials.end()) {
    shared.materials[place] = material->second;
  }
  return place;
}

void renumber(VoxFile& file, VoxelPalette& shared, Used& taken) {
  const Used used = used_in(file);
  std::array<std::uint8_t, 256> numbers{};
  for (std::uint32_t index = 1; index < used.size(); ++index) {
    if (used[index]) {
      numbers[index] = static_cast<std::uint8_t>(shared_index(file.palette, index, shared, taken));
    }
  }
  for (VoxFile::Piece& piece : file.pieces) {
    for (std::uint8_t& cell : piece.voxels.cells) {
      cell = numbers[cell];
    }
  }
}

}  // namespace

VoxelTurn VoxelTurn::about(std::size_t axis) {
  const std::size_t from = axis == 0 ? 1 : 0;
  const std::size_t to = axis == 2 ? 1 : 2;
  VoxelTurn turn;
  std::swap(turn.axes[from], turn.axes[to]);
  turn.signs[from] = -1;
  return turn;
}

VoxelTurn VoxelTurn::of(Orientation orientation) {
  VoxelTurn turn;
  for (std::size_t quarter = 0; quarter < turns_of(orientation); ++quarter) {
    turn = about(2).after(turn);
  }
  turn.signs[0] *= is_mirrored(orientation) ? -1 : 1;
  return turn;
}

VoxelPoint VoxelTurn::operator()(VoxelPoint point) const {
  return {signs[0] * point[axes[0]], signs[1] * point[axes[1]], signs[2] * point[axes[2]]};
}

VoxelTurn VoxelTurn::after(const VoxelTurn& first) const {
  return {{first.axes[axes[0]], first.axes[axes[1]], first.axes[axes[2]]}, (*this)(first.signs)};
}

Voxels::Voxels(VoxelPoint lengths) : size(lengths) {
  constexpr double kMost = 0x1p29;
  const double count = static_cast<double>(size[0]) * size[1] * size[2];
  if (count > kMost) {
    fail("a box of {}x{}x{} is past the limit of {} voxels.", size[0], size[1], size[2], kMost);
  }
  cells.resize(static_cast<std::size_t>(count));
}

Voxels Voxels::turned(const VoxelTurn& turn) const {
  Voxels result(VoxelTurn{turn.axes}(size));
  for_each([&](VoxelPoint point, std::uint8_t cell) {
    point = turn(point);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      point[axis] += turn.signs[axis] < 0 ? result.size[axis] - 1 : 0;
    }
    result.cells[result.index(point)] = cell;
  });
  return result;
}

void Voxels::paste(const Voxels& part, VoxelPoint corner) {
  part.for_each([&](VoxelPoint point, std::uint8_t cell) {
    if (cell != 0) {
      cells[index({corner[0] + point[0], corner[1] + point[1], corner[2] + point[2]})] = cell;
    }
  });
}

std::vector<VoxFile> read_vox_files(std::span<const Path> paths) {
  std::vector<VoxFile> files{read_vox(paths.front())};
  Used taken = used_in(files.front());
  for (const Path& path : paths.subspan(1)) {
    files.push_back(read_vox(path));
    at_place(path.string(), [&] { renumber(files.back(), files.front().palette, taken); });
  }
  return files;
}

Voxels voxels_of(const TileMap& map) {
  const std::vector<Voxels>& blocks = map.legend->voxels->blocks;
  const VoxelPoint step = blocks.front().size;
  const auto rows = static_cast<int>(map.rows());
  const auto length = [&](std::size_t cells, std::size_t axis) {
    return static_cast<int>(
        std::min<std::size_t>(cells * static_cast<std::size_t>(step[axis]), INT32_MAX));
  };
  Voxels whole({length(map.row(0, 0).size(), 0), length(map.rows(), 1), length(map.layers(), 2)});
  for (std::size_t layer = 0; layer < map.layers(); ++layer) {
    for (int row = 0; row < rows; ++row) {
      VoxelPoint corner{0, (rows - 1 - row) * step[1], length(layer, 2)};
      for (const std::uint32_t entry : map.row(layer, static_cast<std::size_t>(row))) {
        whole.paste(blocks[entry], corner);
        corner[0] += step[0];
      }
    }
  }
  return whole;
}

}  // namespace holm
