#include "kit/floors.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/maths.hpp"
#include "mesh/colour.hpp"
#include "mesh/polygon.hpp"

namespace holm::kit {
namespace {

constexpr std::array<std::array<int, 2>, 4> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// The heights that triangles take up in a column.
struct Span {
  float low;
  float high;
  bool walkable;
  bool water;
  std::uint32_t material;
  std::uint32_t floor = Floor::kNone;
};

class Columns {
 public:
  Columns(const Piece& piece, const Frame& frame) : frame_(&frame), step_(frame.cell.x / kColumns) {
    for (const CellOffset cell : piece.cells) {
      width_ = std::max(width_, (cell[0] + 1) * kColumns);
      depth_ = std::max(depth_, (cell[2] + 1) * kColumns);
    }
    spans_.resize(static_cast<std::size_t>(width_) * static_cast<std::size_t>(depth_));
    inside_.resize(spans_.size());
    for (const CellOffset cell : piece.cells) {
      for (int column = 0; column < kColumns * kColumns; ++column) {
        inside_[index(cell[0] * kColumns + column % kColumns,
                      cell[2] * kColumns + column / kColumns)] = true;
      }
    }
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] bool has(int x, int z) const {
    return x >= 0 && z >= 0 && x < width_ && z < depth_ && inside_[index(x, z)];
  }
  std::vector<Span>& at(int x, int z) { return spans_[index(x, z)]; }

  void add(const Triangle& triangle, Span kind) {
    const Box box = bounds_of({&triangle, 1});
    // A triangle in the plane between two columns goes to one of them, and not to both or neither.
    const float shift = step_ / 512;
    const auto column_of = [&](float at, int count) {
      return static_cast<int>(std::clamp(std::floor((at + frame_->cell.x / 2 - shift) / step_),
                                         0.0F, static_cast<float>(count - 1)));
    };
    const auto clip = [&](Polygon& polygon, std::size_t axis, int column) {
      const float low = static_cast<float>(column) * step_ - frame_->cell.x / 2 + shift;
      polygon.clip(axis, low, low + step_);
    };
    for (int z = column_of(box.low.z, depth_); z <= column_of(box.high.z, depth_); ++z) {
      Polygon row(triangle);
      clip(row, 2, z);
      for (int x = column_of(box.low.x, width_); !row.empty() && x <= column_of(box.high.x, width_);
           ++x) {
        Polygon part = row;
        clip(part, 0, x);
        if (!part.empty()) {
          const auto [low, high] = std::ranges::minmax(part.points(), {}, &Vec3::y);
          kind.low = low.y;
          kind.high = high.y;
          at(x, z).push_back(kind);
        }
      }
    }
  }

  /// Joins the spans that touch. The result can be walked on if a floor is within a step of its
  /// top.
  void merge(float climb) {
    for (std::vector<Span>& spans : spans_) {
      std::ranges::sort(spans, {}, [](const Span& span) {
        return std::tuple(span.low, span.high, span.walkable, span.material);
      });
      std::vector<Span> merged;
      float floor = -Box::kFar;
      for (const Span& span : spans) {
        if (merged.empty() || span.low > merged.back().high + frame_->tolerance) {
          merged.push_back(span);
          floor = -Box::kFar;
        }
        Span& top = merged.back();
        if (span.walkable && span.high >= floor) {
          floor = span.high;
          top.material = span.material;
        }
        top.water = top.water && span.water;
        top.high = std::max(top.high, span.high);
        top.walkable = floor >= top.high - climb;
      }
      spans = std::move(merged);
    }
  }

 private:
  [[nodiscard]] std::size_t index(int x, int z) const {
    return static_cast<std::size_t>(z) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(x);
  }

  const Frame* frame_;
  float step_;
  int width_ = 0;
  int depth_ = 0;
  std::vector<std::vector<Span>> spans_;
  std::vector<bool> inside_;
};

std::vector<Floor> find_floors(Columns& columns, const Frame& frame, const Walker& walker,
                               const Box& obstacle) {
  std::vector<Floor> floors;
  for (int column = 0; column < columns.width() * columns.depth(); ++column) {
    Floor floor{column % columns.width(), column / columns.width()};
    const Vec3 at = point_of(floor, frame);
    const bool blocked = at.x > obstacle.low.x && at.x < obstacle.high.x && at.z > obstacle.low.z &&
                         at.z < obstacle.high.z;
    std::vector<Span>& spans = columns.at(floor.x, floor.z);
    for (std::size_t i = 0; !blocked && columns.has(floor.x, floor.z) && i < spans.size(); ++i) {
      if (spans[i].walkable &&
          (i + 1 == spans.size() || spans[i + 1].low - spans[i].high >= walker.headroom)) {
        floor.y = spans[i].high;
        floor.material = spans[i].material;
        spans[i].floor = static_cast<std::uint32_t>(floors.size());
        floors.push_back(floor);
      }
    }
  }
  return floors;
}

void look_around(Floor& floor, Columns& columns, const Walker& walker, const Kit& kit,
                 bool has_water) {
  for (std::size_t way = 0; way < kSteps.size(); ++way) {
    const int x = floor.x + kSteps[way][0];
    const int z = floor.z + kSteps[way][1];
    if (!columns.has(x, z)) {
      continue;
    }
    const std::vector<Span>& spans = columns.at(x, z);
    for (const Span& span : spans) {
      if (span.floor != Floor::kNone && std::abs(span.high - floor.y) <= walker.climb) {
        floor.next[way] = span.floor;
      }
    }
    if (floor.next[way] == Floor::kNone) {
      floor.clearance = 0;
      const bool sea = has_water ? !spans.empty() && spans.back().water : spans.empty();
      floor.shore = floor.shore || (sea && floor.y - kit.sea_level <= 0.6F * walker.climb);
      floor.brink =
          floor.brink ||
          (!floor.shore && (spans.empty() || (spans.back().high <= floor.y + walker.climb / 4 &&
                                              spans.back().low < floor.y - walker.climb / 2)));
    }
  }
}

void spread_clearance(std::vector<Floor>& floors) {
  std::vector<std::uint32_t> queue;
  for (std::uint32_t index = 0; index < floors.size(); ++index) {
    if (floors[index].clearance == 0) {
      queue.push_back(index);
    }
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Floor& floor = floors[queue[head]];
    for (const std::uint32_t next : floor.next) {
      if (next != Floor::kNone && floors[next].clearance > floor.clearance + 1) {
        floors[next].clearance = floor.clearance + 1;
        queue.push_back(next);
      }
    }
  }
}

}  // namespace

Walker::Walker(const Frame& frame, const KitParams& params)
    : flatness(static_cast<float>(cos_degrees(params.slope.value_or(kDefaultSlope)) - 1e-4)),
      headroom(static_cast<float>(params.headroom.value_or(kDefaultHeadroom * frame.cell.x))),
      climb(static_cast<float>(params.climb.value_or(kDefaultClimb * frame.cell.x))),
      radius(static_cast<float>(params.radius.value_or(kDefaultRadius * frame.cell.x))) {}

Vec3 point_of(const Floor& floor, const Frame& frame) {
  const auto middle = [&](int column) {
    return ((static_cast<float>(column) + 0.5F) / kColumns - 0.5F) * frame.cell.x;
  };
  return {middle(floor.x), floor.y, middle(floor.z)};
}

std::vector<Floor> floors_of(const Piece& piece, const Frame& frame, const Walker& walker,
                             const Kit& kit, const Box& obstacle) {
  std::vector<bool> water;
  std::ranges::transform(kit.materials, std::back_inserter(water), is_water);
  Columns columns(piece, frame);
  for (const Triangle& triangle : piece.mesh.triangles) {
    const bool wet = water[triangle.material];
    columns.add(triangle, {0, 0, !wet && unit(area_normal(triangle)).y >= walker.flatness, wet,
                           triangle.material});
  }
  columns.merge(walker.climb / 2);
  std::vector<Floor> floors = find_floors(columns, frame, walker, obstacle);
  const bool has_water = std::count(water.begin(), water.end(), true) > 0;
  for (Floor& floor : floors) {
    look_around(floor, columns, walker, kit, has_water);
  }
  spread_clearance(floors);
  return floors;
}

}  // namespace holm::kit
