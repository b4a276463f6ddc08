// Patterns as RLE and as plain text, following Golly's "File Formats" and "Bounded Grids" pages.

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"
#include "render/life_picture.hpp"

namespace holm {
namespace {

constexpr std::int64_t kFarthest = std::int64_t{1} << 48U;

std::int64_t coordinate(std::string_view text) {
  const auto number = parse_number<std::int64_t>(text);
  if (!number || *number < -kFarthest || *number > kFarthest) {
    fail("\"{}\" is not a whole number within {} of 0.", trim(text), kFarthest);
  }
  return *number;
}

class PatternReader {
 public:
  explicit PatternReader(bool any_rule) : any_rule_(any_rule) {}

  void read_line(std::string_view line) {
    refuse_other_formats(line);
    const std::string_view text = trim(line);
    if (finished_) {
      return;
    }
    if (text.starts_with('#') || (text.starts_with('!') && !in_rle_)) {
      read_comment(text);
    } else if (!in_rle_ && runs_.empty() && lower(text).starts_with('x') &&
               text.find('=') != std::string_view::npos) {
      read_header(text);
    } else if (in_rle_ || (runs_.empty() && text.find_first_of("bo$") != std::string_view::npos &&
                           text.find_first_of("b$!0123456789") != std::string_view::npos)) {
      in_rle_ = true;
      read_runs(text);
    } else {
      read_cells(line);
    }
  }

  Pattern finish() {
    if (in_rle_ && !finished_) {
      fail("the pattern is cut off: it has no \"!\" at its end.");
    }
    if (!in_rle_ && y_ == 0) {
      fail("it has no cells. A pattern is RLE, or rows of \".\" and \"O\".");
    }
    // As in Golly, a pattern without a place lies in the middle of its bounded grid.
    const auto [x, y] =
        corner_.value_or(pattern_.bounds ? std::array{-(size_[0] / 2), -(size_[1] / 2)}
                                         : std::array<std::int64_t, 2>{});
    for (LiveRun& run : runs_) {
      run.x += x;
      run.y += y;
      if (const auto& bounds = pattern_.bounds;
          bounds && (run.x < bounds->area.x || run.y < bounds->area.y ||
                     run.x + run.length > bounds->area.right() || run.y >= bounds->area.bottom())) {
        fail("the pattern does not fit its grid of {}x{}.", bounds->area.width,
             bounds->area.height);
      }
    }
    if (pattern_.bounds && live_edges_) {
      pattern_.bounds->edges = Edges::kLive;
    }
    pattern_.cells = Plane(runs_);
    return std::move(pattern_);
  }

 private:
  static void refuse_other_formats(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kOthers{
        {{"#Life 1.05", "Life 1.05"},
         {"#Life 1.06", "Life 1.06"},
         {"#MCell", "MCell"},
         {"[M2]", "Macrocell"},
         {"3D version", "RLE3"}}};
    for (const auto& [start, name] : kOthers) {
      if (line.starts_with(start)) {
        fail("this is the {} format. Holm reads RLE and .cells; Golly can save it as RLE.", name);
      }
    }
  }

  void read_comment(std::string_view text) {
    const std::vector<std::string_view> parts = words(text);
    if (parts.front() == "#r" && parts.size() > 1) {
      read_rule(parts[1]);
    }
    for (const std::string_view part : parts.front() == "#CXRLE" || parts.front() == "!Holm"
                                           ? parts
                                           : std::vector<std::string_view>()) {
      if (part.starts_with("Pos=")) {
        const std::vector<std::string_view> place = split(part.substr(4), ',');
        corner_ = {coordinate(place.front()), coordinate(place.back())};
      } else if (part.starts_with("Gen=")) {
        pattern_.generation =
            static_cast<std::uint64_t>(std::max<std::int64_t>(0, coordinate(part.substr(4))));
      } else if (part.starts_with("Rule=")) {
        read_rule(part.substr(5));
      } else if (part == "Plain=1") {
        pattern_.against_background = false;
      } else if (part == "Edges=live") {
        live_edges_ = true;
      }
    }
  }

  void read_rule(std::string_view text) { set_rule(pattern_, text, any_rule_); }

  /// `x = 3, y = 3, rule = B3/S23`, where the rule may have commas of its own.
  void read_header(std::string_view text) {
    in_rle_ = true;
    const std::vector<std::string_view> parts = split(text, '=');
    if (parts.size() < 3) {
      fail("the header must be like \"x = 3, y = 3, rule = B3/S23\".");
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const std::string_view value = trim(parts[axis + 1]);
      size_[axis] = coordinate(value.substr(0, value.find_first_of(",; \t")));
    }
    if (parts.size() > 3 && !trim(parts[3]).empty()) {
      read_rule(trim(parts[3]));
    }
  }

  void add_cells(std::int64_t count, bool live) {
    if (live) {
      runs_.push_back({y_, x_, count});
      population_ += count;
    }
    x_ += count;
    if (x_ > kFarthest || y_ > kFarthest || population_ > std::int64_t{1} << 32U) {
      fail("the pattern is past the limit of 2^48 cells a side or 2^32 live cells.");
    }
  }

  void read_runs(std::string_view text) {
    for (const char letter : text) {
      if (letter >= '0' && letter <= '9') {
        count_ = std::min(2 * kFarthest, 10 * count_ + (letter - '0'));
      } else if (letter == '!') {
        finished_ = true;
        return;
      } else if (letter == '$') {
        y_ += std::max<std::int64_t>(1, std::exchange(count_, 0));
        x_ = 0;
        add_cells(0, false);
      } else if (std::string_view("bB.oOA").find(letter) != std::string_view::npos) {
        add_cells(std::max<std::int64_t>(1, std::exchange(count_, 0)),
                  letter != 'b' && letter != 'B' && letter != '.');
      } else if (letter != ' ' && letter != '\t') {
        fail("{} is not a cell of a two-state pattern, which has b, o, $ and !.", shown(letter));
      }
    }
  }

  void read_cells(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (line.empty() && y_ == 0) {
      return;
    }
    for (x_ = 0; !line.empty();) {
      const std::size_t count = std::min(line.size(), line.find_first_not_of(line.front()));
      if (std::string_view("Oo*. ").find(line.front()) == std::string_view::npos) {
        fail("{} in column {} is not a cell. Write \".\" for a dead one and \"O\" for a live one.",
             shown(line.front()), x_ + 1);
      }
      add_cells(static_cast<std::int64_t>(count), line.front() != '.' && line.front() != ' ');
      line.remove_prefix(count);
    }
    ++y_;
  }

  static std::string shown(char letter) {
    return letter > ' ' && letter <= '~'
               ? fmt::format("\"{}\"", letter)
               : fmt::format("byte {}", static_cast<unsigned char>(letter));
  }

  bool any_rule_;
  bool in_rle_ = false;
  bool finished_ = false;
  bool live_edges_ = false;
  Pattern pattern_;
  std::vector<LiveRun> runs_;
  std::array<std::int64_t, 2> size_{};
  std::optional<std::array<std::int64_t, 2>> corner_;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t count_ = 0;
  std::int64_t population_ = 0;
};

/// The words that give the place of `corner` and the generation, as in Golly's extended RLE, and
/// the rule with its bounds.
std::pair<std::string, std::string> heading_of(const Pattern& pattern, Rectangle corner) {
  std::string rule = to_string(pattern.rule);
  std::string extras;
  if (const auto& bounds = pattern.bounds) {
    rule += fmt::format(":{}{},{}", bounds->edges == Edges::kWrap ? 'T' : 'P', bounds->area.width,
                        bounds->area.height);
    corner.x -= bounds->area.x + bounds->area.width / 2;
    corner.y -= bounds->area.y + bounds->area.height / 2;
    extras = fmt::format(
        "{}{}", bounds->edges == Edges::kLive ? " Edges=live" : "",
        (pattern.rule.birth & 1U) != 0 && !pattern.against_background ? " Plain=1" : "");
  }
  return {fmt::format("Pos={},{} Gen={}{}", corner.x, corner.y, pattern.generation, extras), rule};
}

void write_rle(const Pattern& pattern, AtomicFile& file) {
  constexpr std::size_t kLineLength = 70;
  const Rectangle live = pattern.cells.bounds();
  const auto [place, rule] = heading_of(pattern, live);
  file.write(
      fmt::format("#CXRLE {}\nx = {}, y = {}, rule = {}\n", place, live.width, live.height, rule));
  std::string text;

  const auto add = [&](std::int64_t count, char tag) {
    const fmt::format_int digits(count);
    const std::string_view number(digits.data(), count > 1 ? digits.size() : 0);
    if (count > 0 && text.size() + number.size() >= kLineLength) {
      file.write(text += '\n');
      text.clear();
    }
    text.append(number).append(count > 0 ? 1 : 0, tag);
  };
  LiveRun before{live.y, live.x, 0};
  pattern.cells.for_each_run([&](const LiveRun& run) {
    add(run.y - before.y, '$');
    add(run.x - (run.y == before.y ? before.x + before.length : live.x), 'b');
    add(run.length, 'o');
    before = run;
  });
  add(1, '!');
  file.write(text + '\n');
}

void write_cells(const Pattern& pattern, AtomicFile& file) {
  constexpr double kMostCells = 0x1p30;
  const Rectangle frame = frame_of(pattern);
  if (static_cast<double>(frame.width) * static_cast<double>(frame.height) > kMostCells) {
    fail("the pattern spans {}x{} cells, which is too many for plain text. Write a .rle.",
         frame.width, frame.height);
  }
  const auto [place, rule] = heading_of(pattern, frame);
  file.write(fmt::format("!Holm {} Rule={}\n{}", place, rule, frame.empty() ? ".\n" : ""));
  write_rows(pattern.cells.window(frame), {'.', 'O'}, "", file);
}

}  // namespace

Pattern load_pattern(const std::filesystem::path& path, bool any_rule) {
  const std::string text = read_file(path);
  PatternReader reader(any_rule);
  std::size_t number = 0;
  try {
    for (const std::string_view line : lines_of(text)) {
      ++number;
      reader.read_line(line);
    }
  } catch (const Error& error) {
    fail("{}:{}: {}", path.string(), number, error.what());
  }
  return at_place(path.string(), [&] { return reader.finish(); });
}

void save(const Pattern& pattern, const std::filesystem::path& path, const Control& control) {
  check_extension(path, names(".rle", ".cells", ".png"));
  write_file(path, control, [&](AtomicFile& file) {
    if (extension_of(path) == ".png") {
      write_png(draw_pattern(pattern), file);
    } else {
      (extension_of(path) == ".rle" ? write_rle : write_cells)(pattern, file);
    }
  });
}

}  // namespace holm
