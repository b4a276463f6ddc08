#include <algorithm>

#include "base/fail.hpp"
#include "formats/vox_files.hpp"
#include "formats/voxels.hpp"
#include "tileset/examples.hpp"
#include "tileset/sample_legend.hpp"

namespace holm {
namespace {

/// All the pieces, in the box around them.
Voxels flattened(const VoxFile& file) {
  constexpr double kMostCells = 0x1p26;
  VoxelPoint least = file.pieces.front().corner;
  VoxelPoint most = least;
  for (const VoxFile::Piece& piece : file.pieces) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], piece.corner[axis]);
      most[axis] = std::max(most[axis], piece.corner[axis] + piece.voxels.size[axis]);
    }
  }
  const auto from_least = [&](VoxelPoint point) {
    return VoxelPoint{point[0] - least[0], point[1] - least[1], point[2] - least[2]};
  };
  const VoxelPoint size = from_least(most);
  if (static_cast<double>(size[0]) * size[1] * size[2] > kMostCells) {
    fail("a sample of {} is past the limit of {} cells.", fmt::join(size, "x"), kMostCells);
  }
  Voxels whole(size);
  for (const VoxFile::Piece& piece : file.pieces) {
    whole.paste(piece.voxels, from_least(piece.corner));
  }
  return whole;
}

Sample sample_of(const VoxFile& file, const Path& path) {
  // A map has y up and z south.
  const Voxels voxels =
      at_place(path.string(), [&] { return flattened(file); }).turned({{0, 2, 1}, {1, 1, -1}});
  const auto length = [&](std::size_t axis) { return static_cast<std::size_t>(voxels.size[axis]); };
  return {path.filename().string(),
          length(0),
          length(1),
          {voxels.cells.begin(), voxels.cells.end()},
          false,
          length(2)};
}

Legend legend_of(std::span<const std::uint32_t> indices, const VoxelPalette& palette) {
  VoxelLegend voxels{palette, {}};
  std::vector<std::uint32_t> colours;
  for (const std::uint32_t index : indices) {
    colours.push_back(palette.colours[index].bits());
    voxels.blocks.emplace_back(VoxelPoint{1, 1, 1}).cells[0] = static_cast<std::uint8_t>(index);
  }
  Legend legend = sample_legend(colours, false);
  for (std::size_t entry = 0; entry < indices.size(); ++entry) {
    legend.entries[entry].tags = {indices[entry] == 0 ? "blank" : "solid"};
  }
  legend.voxels = std::make_shared<const VoxelLegend>(std::move(voxels));
  return legend;
}

}  // namespace

Draft load_vox_draft(const Path& path, const TileModel& model) {
  const VoxFile file = read_vox(path);
  const Sample sample = sample_of(file, path);
  const VoxelLegend& known = *model.legend->voxels;
  std::vector<std::uint32_t> entries;
  for (std::size_t index = 0; index < file.palette.colours.size(); ++index) {
    const auto found = std::ranges::find_if(known.blocks, [&](const Voxels& block) {
      return index == 0 || block.cells[0] == 0
                 ? index == block.cells[0]
                 : known.palette.colours[block.cells[0]] == file.palette.colours[index];
    });
    const std::uint32_t unknown = index == 0 ? Draft::kFree : Draft::kForeign;
    entries.push_back(found == known.blocks.end()
                          ? unknown
                          : static_cast<std::uint32_t>(found - known.blocks.begin()));
  }
  const auto length = [](std::size_t cells) { return static_cast<int>(cells); };
  Draft draft{{{length(sample.width), length(sample.height), length(sample.depth)},
               true,
               {},
               sample.values,
               model.legend}};
  std::ranges::transform(sample.values, draft.map.cells.begin(),
                         [&](std::uint32_t index) { return entries[index]; });
  return draft;
}

TileModel load_vox_patterns(std::span<const Path> samples, std::span<const Path> counters,
                            const OverlapParams& params) {
  std::vector<Path> paths(samples.begin(), samples.end());
  paths.insert(paths.end(), counters.begin(), counters.end());
  const std::vector<VoxFile> files = read_vox_files(paths);
  std::vector<Sample> all(files.size());
  std::ranges::transform(files, paths, all.begin(), sample_of);
  const auto legend = [&](std::span<const std::uint32_t> indices) {
    return legend_of(indices, files.front().palette);
  };
  return learn_windows({std::span(all).first(samples.size()),
                        std::span(all).subspan(samples.size()),
                        legend,
                        {},
                        true,
                        8},
                       params);
}

}  // namespace holm
