#include <algorithm>
#include <cmath>

#include "automata/rectangles.hpp"
#include "automata/soup.hpp"
#include "base/fail.hpp"
#include "base/hash.hpp"
#include "cave/rock.hpp"
#include "cave/schedule.hpp"
#include "field/regions.hpp"
#include "holm/random.hpp"

namespace holm {
namespace {

constexpr double kFarthest = 2e9;

Size size_for(const CaveParams& params, const BitGrid& paint) {
  const auto length = [](std::size_t cells) { return static_cast<int>(cells); };
  const Size painted =
      paint.layers() > 1 ? Size{length(paint.width()), length(paint.layers()), length(paint.rows())}
                         : Size{length(paint.width()), length(paint.rows()), 0};
  const Size size = squared(params.size);
  if (size.width == 0) {
    return paint.cells() > 0 ? painted : Size{128, 80, 0};
  }
  const bool fits = params.endless ? (size.depth == 0 ? 1 : size.height) == length(paint.layers())
                                   : size == painted;
  if (paint.cells() > 0 && !fits) {
    fail("The painted cells are {}, but --size is {}. Leave --size out, or make them agree.",
         to_string(painted), to_string(size));
  }
  return size;
}

/// The paint that falls in `area`.
CavePaint paint_in(const CavePaint& paint, const Rectangle& area, std::size_t layers) {
  const BitGrid blank(static_cast<std::size_t>(area.width), static_cast<std::size_t>(area.height),
                      layers);
  CavePaint part{blank, blank};
  const Rectangle shared = overlap_of(area, {0, 0, static_cast<std::int64_t>(paint.walls.width()),
                                             static_cast<std::int64_t>(paint.walls.rows())});
  for (std::size_t layer = 0; layer < layers && !shared.empty(); ++layer) {
    for (std::int64_t y = shared.y; y < shared.bottom(); ++y) {
      for (std::int64_t x = shared.x; x < shared.right(); ++x) {
        for (const auto grid : {&CavePaint::walls, &CavePaint::floors}) {
          (part.*grid)
              .set(
                  (paint.*grid).at(static_cast<std::size_t>(x), static_cast<std::size_t>(y), layer),
                  static_cast<std::size_t>(x - area.x), static_cast<std::size_t>(y - area.y),
                  layer);
        }
      }
    }
  }
  return part;
}

/// Fixes walls under and over a cave of cubes, and with `sides` around any cave, except where floor
/// is painted.
void enclose(CavePaint& fixed, bool sides) {
  BitGrid& walls = fixed.walls;
  for (std::size_t row = 0; row < walls.rows() * walls.layers(); ++row) {
    const CaveCell west = cave::cell_in(walls, 0, row);
    const bool lid = walls.layers() > 1 && (west.layer == 0 || west.layer + 1 == walls.layers());
    if (lid || (sides && (west.y == 0 || west.y + 1 == walls.rows()))) {
      walls.set_run(0, walls.width(), row);
    } else if (sides) {
      walls.set(true, 0, row);
      walls.set(true, walls.width() - 1, row);
    }
  }
  cave::apply(fixed, walls);
}

std::string place_of(CaveCell cell, bool cubes) {
  return cubes ? fmt::format("({}, {}, {})", cell.x, cell.layer, cell.y)
               : fmt::format("({}, {})", cell.x, cell.y);
}

void mark_ends(Cave& cave, bool one_region) {
  CaveCell start;
  std::size_t regions = 1;
  if (one_region) {
    std::size_t row = 0;
    while (cave.walls.find(false, 0, row) == cave.walls.width()) {
      ++row;
    }
    start = cave::cell_in(cave.walls, cave.walls.find(false, 0, row), row);
  } else {
    const Regions rooms(cave.walls, false);
    const Regions::Run run = *std::ranges::find(rooms.runs, rooms.largest(), &Regions::Run::region);
    start = cave::cell_in(cave.walls, run.first, run.row);
    regions = rooms.sizes.size();
  }
  const cave::Walk walk = cave::long_walk(cave.walls, start);
  cave.entrance = walk.from;
  cave.exit = walk.to;
  cave.metrics.push_back({"regions", static_cast<double>(regions)});
  cave.metrics.push_back({"path_length", static_cast<double>(walk.steps)});
  cave.metrics.push_back({"choke_points", static_cast<double>(walk.choke_points)});
}

}  // namespace

Params describe(CaveParams& params) {
  return {
      {"size", &params.size,
       "WxH, or WxHxD for a cave of cubes, H being up. Without it, the painting's or 128x80.",
       "cells"},
      {"rule", &params.rule,
       "roguelike, lecture or caverns; a rule in which walls are the live cells; or a schedule "
       "such "
       "as 'B678/S345678*4 B5678/S45678*2'."},
      {"steps", &params.steps, "Cuts the schedule short, or repeats its last rule.", "", 0, 1000},
      {"floor", &params.floor, "The share of floor to aim for, before rooms are joined.", "", 0, 1},
      {"fill", &params.fill,
       "The share of walls at the start. Without it, the one that gives --floor.", "", 0, 1},
      {"variety", &params.variety, "How far districts differ, from open halls to solid rock.", "",
       0, 1},
      {"connect", &params.connect, "Make the floor one region, joined by sides."},
      {"smallest-room", &params.smallest_room, "Smaller rooms are filled in, not joined.", "cells",
       0, 1'000'000},
      {"tunnel-width", &params.tunnel_width, "The mean width of the tunnels that join rooms.",
       "cells", 1, 16},
      {"endless", &params.endless,
       "Make a window on a cave without end. Its rooms are not joined."},
      {"origin", &params.origin, "X,Y of an endless cave's north-west cell.", "", -kFarthest,
       kFarthest},
  };
}

std::uint64_t hash(const Cave& cave) {
  const CaveCell from = cave.entrance.value_or(CaveCell{});
  const CaveCell to = cave.exit.value_or(CaveCell{});
  return hash_of(std::array<std::uint64_t, 6>{from.x, from.y, from.layer, to.x, to.y, to.layer},
                 hash(cave.walls));
}

CaveGenerator::CaveGenerator(CaveParams params, CavePaint paint)
    : params_(std::move(params)), paint_(std::move(paint)) {
  check_params(params_);
  if (paint_.walls.width() != paint_.floors.width() ||
      paint_.walls.rows() != paint_.floors.rows() ||
      paint_.walls.layers() != paint_.floors.layers()) {
    fail("The painted walls and floors differ in size.");
  }
  const Size size = size_for(params_, paint_.walls);
  const bool cubes = size.depth != 0;
  area_ = {0, 0, size.width, cubes ? size.depth : size.height};
  layers_ = cubes ? static_cast<std::size_t>(size.height) : 1;
  schedule_ = at_place("--rule", [&] { return cave::parse_schedule(params_, cubes); });
  const auto margin = static_cast<std::int64_t>(params_.endless ? 2 * schedule_.size() : 0);
  if (static_cast<std::uint64_t>((area_.width + margin) * (area_.height + margin)) * layers_ >
      kMaxCells) {
    fail("--size {}{} is past the limit of {} cells.", to_string(size),
         margin > 0 ? ", with a margin for each step," : "", kMaxCells);
  }
  if ((cubes && layers_ < 4) || (!params_.endless && std::min(area_.width, area_.height) < 3)) {
    fail(
        "--size {} leaves no room inside the outer walls. Each side needs 3 cells, and a height 4.",
        to_string(size));
  }
  if (const std::vector<double>& origin = params_.origin; !origin.empty()) {
    if (!params_.endless || origin.size() != 2 || origin[0] != std::floor(origin[0]) ||
        origin[1] != std::floor(origin[1])) {
      fail("--origin takes two whole numbers, X,Y, and goes with --endless.");
    }
    area_.x = static_cast<std::int64_t>(origin[0]);
    area_.y = static_cast<std::int64_t>(origin[1]);
  }
  if (params_.fill) {
    fill_ = *params_.fill;
    return;
  }
  // A sample, the same for every seed, with a rim that is left out.
  constexpr std::size_t kRim = 6;
  const std::size_t rows = std::clamp<std::size_t>(1024 / layers_, 8, 160);
  const Rectangle sample{0, 0, cubes ? 128 : 512, static_cast<std::int64_t>(rows + 2 * kRim)};
  CavePaint lids = paint_in({}, sample, layers_);
  enclose(lids, false);
  fill_ = cave::fill_for(params_.floor, 0.5, 0.005, [&](double fill) {
    return 1 - grow(0, fill, sample, lids, {}, {})
                   .cropped(kRim, kRim, static_cast<std::size_t>(sample.width) - 2 * kRim, rows)
                   .share();
  });
}

BitGrid CaveGenerator::grow(std::uint64_t seed, double fill, const Rectangle& area,
                            const CavePaint& fixed, const Control& control,
                            const Observer& observer) const {
  // Cubes have more neighbours, and so feel a change of the fill more.
  const double drift = params_.variety * (layers_ > 1 ? 0.09 : 0.22);
  const Noise districts{Random(seed, 1).next(), 30, 2, static_cast<float>(drift)};
  BitGrid walls = automata::random_cells({seed, fill, districts}, area, layers_);
  for (std::size_t step = 0; !control.cancelled(); ++step) {
    cave::apply(fixed, walls);
    if (observer) {
      observer(walls);
    }
    if (step == schedule_.size()) {
      break;
    }
    evolve(walls, {&schedule_[step], 1}, Edges::kLive, 1, {control.cancel, {}, control.threads});
  }
  return walls;
}

// What lies beyond the margin cannot reach the chunk in as many steps.
BitGrid CaveGenerator::chunk(std::uint64_t seed, const Rectangle& area, const Control& control,
                             const Observer& observer) const {
  if (area.empty()) {
    fail("A chunk of {}x{} has no cells.", area.width, area.height);
  }
  const std::size_t margin = schedule_.size();
  const Rectangle wide =
      widened(area, static_cast<std::int64_t>(margin), static_cast<std::int64_t>(margin));
  CavePaint fixed = paint_in(paint_, wide, layers_);
  enclose(fixed, false);
  const auto inner = [&](const BitGrid& walls) {
    return walls.cropped(margin, margin, static_cast<std::size_t>(area.width),
                         static_cast<std::size_t>(area.height));
  };
  const Observer cropping = [&](const BitGrid& walls) { observer(inner(walls)); };
  return inner(grow(seed, fill_, wide, fixed, control, observer ? cropping : Observer()));
}

Cave CaveGenerator::generate(std::uint64_t seed, const Control& control,
                             const Observer& observer) const {
  Cave cave;
  double fill = fill_;
  const auto end = [&](Status status, std::string explanation) {
    cave.status = control.cancelled() ? Status::kCancelled : status;
    cave.explanation = std::move(explanation);

    cave.metrics.insert(cave.metrics.begin(), {{"floor", 1 - cave.walls.share()}, {"fill", fill}});
    return std::move(cave);
  };
  if (params_.endless) {
    cave.walls = chunk(seed, area_, control, observer);
    cave.x = area_.x;
    cave.y = area_.y;
    return end(Status::kSolved, "");
  }
  CavePaint fixed = paint_in(paint_, area_, layers_);
  enclose(fixed, true);
  const auto floor_with = [&](double tried) {
    cave.walls = grow(seed, tried, area_, fixed, control, {});
    return 1 - cave.walls.share();
  };
  // Chance, the outer walls and paint all move a small cave's floor, so it finds a fill of its own.
  fill = cave::fill_for(params_.floor, fill, params_.fill ? 1 : 0.03, floor_with);
  if (observer) {
    cave.walls = grow(seed, fill, area_, fixed, control, observer);
  }
  if (cave.walls.count() == cave.walls.cells()) {
    return end(Status::kGaveUp,
               "The rule left no floor. Try a larger --size or --floor, a lower --fill, or fewer "
               "--steps.");
  }
  control.report(0.3);
  if (params_.connect) {
    const cave::Joining joining =
        cave::join_rooms(cave.walls, fixed, params_, seed, control, observer);
    if (joining.cut_off) {
      return end(
          Status::kImpossible,
          fmt::format("Fixed walls cut the painted floor at {} off from the rest of the cave. "
                      "Leave a gap, or pass --no-connect.",
                      place_of(*joining.cut_off, layers_ > 1)));
    }
    cave.metrics.push_back({"tunnels", static_cast<double>(joining.tunnels)});
  }
  control.report(0.7);
  mark_ends(cave, params_.connect);
  return end(Status::kSolved, "");
}

}  // namespace holm
