#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/tiled_files.hpp"
#include "formats/vox_files.hpp"
#include "holm/io.hpp"

namespace holm {
namespace {

using Line = std::u32string_view;

constexpr std::uint64_t kMaxSampleCells = std::uint64_t{8192} * 8192;

std::vector<std::u32string> decoded_lines(const Path& path) {
  const std::string bytes = read_file(path);
  std::vector<std::u32string> lines;
  for (const std::string_view line : lines_of(bytes)) {
    if (!utf8::is_valid(line.begin(), line.end())) {
      fail("{}:{}: this is not UTF-8 text. A sample is a .png, or text saved as UTF-8.",
           path.string(), lines.size() + 1);
    }
    utf8::utf8to32(line.begin(), line.end(), std::back_inserter(lines.emplace_back()));
    // These only pick the look of the emoji before them.
    std::erase_if(lines.back(),
                  [](char32_t character) { return character >= 0xfe00 && character <= 0xfe0f; });
  }
  return lines;
}

Line without_trailing_space(Line line) { return line.substr(0, line.find_last_not_of(U" \t") + 1); }

void check_characters(Line line, const Path& path, std::ptrdiff_t number) {
  for (std::size_t column = 0; column < line.size(); ++column) {
    const bool combining = line[column] >= 0x300 && line[column] < 0x370;
    if (combining || line[column] < U' ') {
      fail("{}:{}:{}: {} cannot be a cell.", path.string(), number, column + 1,
           combining ? "a combining accent" : "a tab or control character");
    }
  }
}

/// Editors add and strip spaces at the ends of lines. Those count only in a sample that has a
/// space before some other character, or whose lines are even with them and not without.
Sample read_text_sample(const Path& path) {
  const std::vector<std::u32string> text = decoded_lines(path);
  const std::vector<Line> all(text.begin(), text.end());
  const auto has_ink = [](Line line) { return !without_trailing_space(line).empty(); };
  const bool spaces_inside = std::ranges::any_of(
      all, [](Line line) { return without_trailing_space(line).find(U' ') != Line::npos; });
  const auto counts = [&](Line line) { return spaces_inside ? !line.empty() : has_ink(line); };
  const auto first = std::ranges::find_if(all, counts);
  if (first == all.end()) {
    fail("{}: the sample has only blank lines.", path.string());
  }
  const std::span<const Line> lines(first,
                                    std::ranges::find_if(all.rbegin(), all.rend(), counts).base());

  const auto ink_width = [](Line line) { return without_trailing_space(line).size(); };
  const auto [narrowest, widest] = std::ranges::minmax(lines, {}, ink_width);
  const bool even =
      std::ranges::all_of(lines, [&](Line line) { return line.size() == first->size(); });
  const bool ragged = ink_width(narrowest) != ink_width(widest);
  Sample sample{path.filename().string(),
                even && (spaces_inside || ragged) ? first->size() : ink_width(widest),
                lines.size(),
                {},
                true};
  if (std::uint64_t{sample.width} * sample.height > kMaxSampleCells) {
    fail("{}: a sample of {}x{} is past the limit of {} cells.", path.string(), sample.width,
         sample.height, kMaxSampleCells);
  }
  auto number = first - all.begin();
  for (const Line line : lines) {
    ++number;
    const Line ink = without_trailing_space(line);
    check_characters(ink, path, number);
    if (!even && !spaces_inside && ink.size() != ink_width(*first)) {
      fail("{}:{}: this line has {} characters, but the first has {}. Make them all as long.",
           path.string(), number, ink.size(), ink_width(*first));
    }
    sample.values.insert(sample.values.end(), ink.begin(), ink.end());
    sample.values.insert(sample.values.end(), sample.width - ink.size(), U' ');
  }
  return sample;
}

}  // namespace

Sample load_sample(const std::filesystem::path& path) {
  if (extension_of(path) == ".png") {
    return Sample::from_image(path.filename().string(), load_image(path));
  }
  if (extension_of(path) != ".txt") {
    fail(
        "{}: a sample is a .png picture, a .txt file, a Tiled map or a .vox file, and all are of "
        "one kind. For a tile set, use holm tiles.",
        path.string());
  }
  return read_text_sample(path);
}

TileModel load_patterns(std::span<const Path> samples, const OverlapParams& params,
                        std::span<const Path> counters, std::vector<Path>* files) {
  std::vector<Path> unwanted;
  files = files != nullptr ? files : &unwanted;
  if (!samples.empty() && is_tiled_map(samples.front())) {
    return load_tiled_patterns(samples, counters, params, *files);
  }
  files->insert(files->end(), samples.begin(), samples.end());
  files->insert(files->end(), counters.begin(), counters.end());
  if (!samples.empty() && extension_of(samples.front()) == ".vox") {
    return load_vox_patterns(samples, counters, params);
  }
  const auto load_all = [](std::span<const Path> paths) {
    std::vector<Sample> loaded(paths.size());
    std::ranges::transform(paths, loaded.begin(), load_sample);
    return loaded;
  };
  const std::vector<Sample> loaded = load_all(samples);
  return learn_patterns(loaded, params, load_all(counters));
}

}  // namespace holm
