#include "render/life_picture.hpp"

#include "automata/rectangles.hpp"
#include "base/maths.hpp"

namespace holm {
namespace {

Rectangle margined(const Pattern& pattern) {
  return pattern.bounds ? pattern.bounds->area : widened(around(pattern.cells.bounds(), {}), 2, 2);
}

Image draw(const Plane& cells, const Rectangle& frame, std::int64_t side) {
  constexpr Rgba kDead{24, 28, 40, 255};
  constexpr Rgba kLive{248, 218, 132, 255};
  const std::int64_t longest = std::max(frame.width, frame.height);
  const std::int64_t pixels = std::clamp<std::int64_t>(side / longest, 1, 16);
  const std::int64_t shared = divide_up(longest, 4 * side);
  const std::int64_t width = divide_up(frame.width, shared) * pixels;
  const std::int64_t height = divide_up(frame.height, shared) * pixels;
  Image image{static_cast<std::size_t>(width), static_cast<std::size_t>(height),
              std::vector(static_cast<std::size_t>(width * height), kDead)};
  // Large cells have a line between them.
  const std::int64_t inked = pixels - (pixels >= 5 ? 1 : 0);
  cells.for_each_run([&](const LiveRun& run) {
    const std::int64_t top = (run.y - frame.y) / shared * pixels;
    for (std::int64_t column = (run.x - frame.x) / shared;
         column <= (run.x + run.length - 1 - frame.x) / shared; ++column) {
      for (std::int64_t y = top; y < top + inked; ++y) {
        std::fill_n(image.pixels.begin() + y * width + column * pixels, inked, kLive);
      }
    }
  });
  return image;
}

}  // namespace

Image draw_pattern(const Pattern& pattern) { return draw(pattern.cells, margined(pattern), 1024); }

std::vector<Image> film_pattern(const Pattern& start, std::uint64_t steps, const Control& control) {
  constexpr std::uint64_t kFrames = 120;
  const std::uint64_t frames = std::min(steps, kFrames);
  // Once to find the frame that holds every generation shown, and again to draw them.
  const auto for_each_frame = [&](const auto& visit) {
    Pattern pattern = start;
    advance(pattern, 0);
    visit(pattern);
    for (std::uint64_t frame = 0; frame < frames && !control.cancelled(); ++frame) {
      advance(pattern, (frame + 1) * steps / frames - frame * steps / frames,
              {control.cancel, {}, control.threads});
      visit(pattern);
    }
  };
  Rectangle all;
  for_each_frame([&](const Pattern& pattern) { all = around(all, margined(pattern)); });
  const std::int64_t side = std::max(all.width, all.height) > 512 ? 150 : 512;
  std::vector<Image> images;
  for_each_frame([&](const Pattern& pattern) { images.push_back(draw(pattern.cells, all, side)); });
  return images;
}

}  // namespace holm
