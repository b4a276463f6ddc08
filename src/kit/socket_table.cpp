#include "kit/socket_table.hpp"

#include <algorithm>
#include <cmath>

#include "field/image_ops.hpp"
#include "tileset/sides.hpp"

namespace holm::kit {
namespace {

bool is_near(Vec3 point, const Stroke& stroke, float distance) {
  const Vec3 run = stroke.to - stroke.from;
  const Vec3 off = point - stroke.from -
                   run * std::clamp(dot(point - stroke.from, run) / dot(run, run), 0.0F, 1.0F);
  return dot(off, off) <= distance * distance;
}

/// Whether all of `outline` lies along `other`, in its colours.
bool follows(const Outline& outline, const Outline& other, const Frame& frame) {
  // The stroke that fitted last is nearly always beside the one that fits next.
  std::size_t last = 0;
  const auto some_stroke = [&](const auto& fits) {
    for (std::size_t tried = 0; tried < other.size(); ++tried, last = (last + 1) % other.size()) {
      if (fits(other[last])) {
        return true;
      }
    }
    return false;
  };
  // A painted line that reaches the edge of one tile and not of the next is no reason to part them.
  float may_differ = 0.05F * frame.cell.x;
  return std::ranges::all_of(outline, [&](const Stroke& stroke) {
    const Vec3 middle = (stroke.from + stroke.to) * 0.5F;
    const auto passes = [&](Vec3 point) {
      return some_stroke(
          [&](const Stroke& beside) { return is_near(point, beside, frame.tolerance); });
    };
    // A texture may change colour within a stroke, so the colour may be found a little way off.
    const float span = length(stroke.to - stroke.from);
    const auto has_colour = [&](const Stroke& beside) {
      return look_alike(stroke.colour, beside.colour, frame.colour_tolerance) &&
             is_near(middle, beside, frame.tolerance + span / 2);
    };
    if (!passes(stroke.from) || !passes(middle) || !passes(stroke.to)) {
      return false;
    }
    may_differ -= some_stroke(has_colour) ? 0 : span;
    return may_differ >= 0;
  });
}

}  // namespace

bool SocketTable::agree(const Entry& one, const Entry& other, const Frame& frame) {
  return one.level == other.level &&
         length(other.box.low - one.box.low) + length(other.box.high - one.box.high) <=
             3 * frame.tolerance &&
         follows(one.outline, other.outline, frame) && follows(other.outline, one.outline, frame);
}

std::optional<SocketTable::Gap> SocketTable::gap(std::uint32_t socket, std::uint32_t other,
                                                 float reach) const {
  if (std::min(socket, other) < kFirst || std::max(socket, other) >= end()) {
    return std::nullopt;
  }
  const auto agree_within = [&](float distance, int colour) {
    Frame loose = frame_;
    loose.tolerance = distance;
    loose.colour_tolerance = colour;
    return agree(entries_[socket - kFirst], entries_[other - kFirst], loose);
  };
  constexpr int kAnyColour = 255;
  if (!agree_within(reach, kAnyColour)) {
    return std::nullopt;
  }
  const auto least = [](int low, int high, const auto& enough) {
    while (low < high) {
      const int middle = (low + high) / 2;
      if (enough(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  };
  constexpr int kSteps = 1024;
  const auto distance_at = [&](int step) {
    return frame_.tolerance + (reach - frame_.tolerance) * static_cast<float>(step) / kSteps;
  };
  const float distance = distance_at(
      least(0, kSteps, [&](int step) { return agree_within(distance_at(step), kAnyColour); }));
  return Gap{distance, least(frame_.colour_tolerance, kAnyColour,
                             [&](int colour) { return agree_within(distance, colour); })};
}

std::uint32_t SocketTable::add(Outline outline, bool level) {
  Box box;
  for (const Stroke& stroke : outline) {
    box.add(stroke.from);
    box.add(stroke.to);
  }
  const float size = box.high.x + box.high.y + (box.low.y - box.low.x) / 2;
  Entry entry{std::move(outline), box, level};
  const auto last = by_size_.upper_bound(size + 3 * frame_.tolerance);
  for (auto near = by_size_.lower_bound(size - 3 * frame_.tolerance); near != last; ++near) {
    if (agree(entry, entries_[near->second - kFirst], frame_)) {
      return near->second;
    }
  }
  by_size_.emplace(size, end());
  entries_.push_back(std::move(entry));
  return end() - 1;
}

std::uint32_t SocketTable::oriented(std::uint32_t socket, Side side, Orientation orientation) {
  constexpr Orientation kMirror = 4;
  if (is_level(side)) {
    orientation = is_reversed(side, orientation) ? kMirror : 0;
  }
  if (socket < kFirst || orientation == 0) {
    return socket;
  }
  if (const auto known = oriented_.find({socket, orientation}); known != oriented_.end()) {
    return known->second;
  }
  const auto moved = [&](Vec3 point) {
    const Vec3 turned = orient(Vec3{point.x, 0, point.y}, orientation);
    return Vec3{turned.x, turned.z, 0};
  };
  Outline outline = entries_[socket - kFirst].outline;
  for (Stroke& stroke : outline) {
    stroke = {moved(stroke.from), moved(stroke.to), stroke.colour};
  }
  const std::uint32_t result = add(std::move(outline), is_level(side));
  oriented_.emplace(std::pair(socket, orientation), result);
  return result;
}

}  // namespace holm::kit
