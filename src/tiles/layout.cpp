#include "tiles/layout.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace {

Size map_size(const TileModel& model, Size asked) {
  const int usual_height = model.learnt() ? 8 : 4;
  if (asked.width == 0) {
    const int length = model.learnt() && !model.cube() ? 48 : 24;
    return model.cube() ? Size{length, usual_height, length} : Size{length, length, 1};
  }
  if (asked.height == 0) {
    return model.cube() ? Size{asked.width, usual_height, asked.width}
                        : Size{asked.width, asked.width, 1};
  }
  if (model.cube() && asked.depth == 0) {
    fail("A size of {} has two lengths, but the grid has storeys. Write WxHxD, where H is up.",
         to_string(asked));
  }
  if (!model.cube() && asked.depth > 1) {
    fail("A size of {} has three lengths, but the grid is flat. Write WxH.", to_string(asked));
  }
  return {asked.width, asked.height, std::max(asked.depth, 1)};
}

Wrap wrap_of(const MapParams& params, bool cube) {
  const std::string_view axes = cube ? "xyz" : "xy";
  Wrap wrap{params.periodic, params.periodic, params.periodic && cube};
  for (const char letter : lower(params.wrap)) {
    if (const std::size_t axis = axes.find(letter); axis != std::string_view::npos) {
      wrap[axis] = true;
    } else if (letter != ',' && letter != ' ') {
      fail("wrap is \"{}\", but may hold only the letters \"{}\".", params.wrap, axes);
    }
  }
  return wrap;
}

}  // namespace

Layout::Layout(const TileModel& model, const MapParams& params)
    : n_(model.n), learnt_(model.learnt()) {
  check_params(params);
  blank_ = {
      map_size(model, params.size), model.cube(), wrap_of(params, model.cube()), {}, model.legend};
  check_grid_size(blank_.size);
  if (const Tiling* const tiling = model.legend->tiling.get()) {
    constexpr int kUsualSphere = 8;
    const std::size_t south = blank_.cube ? 2 : 1;
    const int width = tiling->kind == SurfaceKind::kSphere && params.size.width == 0
                          ? kUsualSphere
                          : blank_.size.width;
    blank_.surface = std::make_shared<const Surface>(surface_for(
        *tiling, width, static_cast<int>(blank_.rows()), {blank_.wrap[0], blank_.wrap[south]}));
    if (tiling->kind == SurfaceKind::kGiven && params.size.width > 1) {
      fail("This grid has its own cells. {}",
           blank_.cube ? "For H storeys, write --size 1xHx1." : "Leave --size out.");
    }
    blank_.size.width = blank_.surface->width();
    (blank_.cube ? blank_.size.depth : blank_.size.height) = blank_.surface->rows();
  }
  grid_size_ = blank_.size;
  const int overhang = static_cast<int>(n_) - 1;
  if (!blank_.wrap[0]) {
    grid_size_.width = std::max(1, grid_size_.width - overhang);
  }
  // Ground whose lower rows are sky must hang out of the map, or the sky would show beneath it.
  if (!blank_.wrap[1] && !(model.ground && model.ground->top_row_only)) {
    grid_size_.height = std::max(1, grid_size_.height - overhang);
  }
  if (!blank_.wrap[2]) {
    grid_size_.depth = std::max(1, grid_size_.depth - overhang);
  }
}

void Layout::check_matches(const Grid& grid) const {
  if (grid.size() != grid_size_) {
    fail("The solver's grid is {}, but these parameters make one of {}.", to_string(grid.size()),
         to_string(grid_size_));
  }
}

Grid Layout::grid() const {
  if (blank_.surface && !learnt_) {
    return grid_of(blank_);
  }
  return blank_.cube ? Grid::cube(grid_size_, blank_.wrap)
                     : Grid::square(grid_size_.width, grid_size_.height, blank_.wrap);
}

}  // namespace holm
