#include "render/snapshots.hpp"

#include <algorithm>
#include <map>

#include "base/maths.hpp"
#include "field/image_ops.hpp"

namespace holm {

Snapshots::Snapshots(const TileModel& model, const MapParams& params, TileSize tile_size,
                     bool black_background)
    : model_(&model),
      layout_(model, params),
      black_background_(black_background),
      legend_(std::make_shared<Legend>()) {
  legend_->atlas = resized(model.legend->atlas, tile_size.width, tile_size.height);
}

TileMap Snapshots::take(const Solver& solver) {
  TileMap map = layout_.blank_map();
  map.legend = legend_;
  layout_.for_each_source([&](Cell cell, std::size_t place) {
    map.cells.push_back(entry_for(solver.candidates(cell), place));
  });
  return map;
}

std::uint32_t Snapshots::entry_for(std::vector<Tile> candidates, std::size_t place) {
  if (candidates.size() == 1) {
    return model_->pattern(candidates.front())[place];
  }
  const bool black = black_background_ && candidates.size() == model_->rules.tiles();
  candidates.push_back(static_cast<std::uint32_t>(place));
  const auto entry =
      static_cast<std::uint32_t>(model_->legend->entries.size()) + blends_.add(candidates);
  candidates.pop_back();
  Atlas& atlas = legend_->atlas;
  if (entry < atlas.count()) {
    return entry;
  }

  std::map<std::uint32_t, double> weights;
  double total = 0;
  for (const Tile tile : candidates) {
    weights[model_->pattern(tile)[place]] += model_->rules.weights[tile];
    total += model_->rules.weights[tile];
  }
  std::vector<ColourMean> pixels(atlas.width * atlas.height);
  for (const auto& [shown, weight] : weights) {
    const auto share = static_cast<std::uint64_t>(total > 0 ? weight / total * 0x1p24 : 1);
    const std::span<const Rgba> picture = atlas.picture(shown);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      pixels[i].add(picture[i], share);
    }
  }
  for (const ColourMean& pixel : pixels) {
    atlas.pixels.push_back(black ? Rgba{0, 0, 0, 255} : pixel.mean());
  }
  return entry;
}

std::vector<TileMap> film_solve(const TileGenerator& generator, const MapParams& params,
                                std::uint64_t seed, std::uint64_t choices, std::size_t tile_pixels,
                                const Control& control) {
  constexpr std::uint64_t kFrames = 100;
  constexpr std::size_t kPictureSide = 640;
  const TileModel& model = generator.model();
  const Atlas& atlas = model.legend->atlas;
  if (tile_pixels == 0) {
    const std::size_t widest = widest_tile_within(Layout(model, params).blank_map(), kPictureSide);
    tile_pixels = widest < atlas.width ? widest : widest / atlas.width * atlas.width;
  }
  Snapshots snapshots(model, params, tile_size_for_width(atlas, tile_pixels), false);
  Solver solver(generator.problem(params), params.solver, seed);
  std::vector<TileMap> frames{snapshots.take(solver)};
  while (solver.status() == Status::kRunning && !control.cancelled()) {
    solver.step(divide_up(choices + 1, kFrames));
    frames.push_back(snapshots.take(solver));
    control.report(static_cast<double>(frames.size()) / (kFrames + 1));
  }
  return frames;
}

}  // namespace holm
