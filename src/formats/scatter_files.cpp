#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/forest_files.hpp"
#include "render/forest_picture.hpp"

namespace holm {
namespace {

std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields = csv_fields(line, separator);
  std::ranges::transform(fields, fields.begin(),
                         [](const std::string& field) { return lower(trim(field)); });
  return fields;
}

struct Layout {
  char separator;
  std::array<std::size_t, 2> columns;
  /// The first line of points.
  std::size_t first;
  std::size_t fields;
};

/// Where commas do not part the fields, they may be decimal marks.
std::optional<double> number_in(std::string field, char separator) {
  std::ranges::replace(field, separator == ',' ? '.' : ',', '.');
  const std::optional<double> number =
      parse_number<double>(std::string_view(field).substr(field.starts_with('+') ? 1 : 0));
  return number && std::abs(*number) < 1e15 ? number : std::nullopt;
}

/// From the header, which may follow a title; or else from the first line of two numbers.
std::optional<Layout> layout_of(std::span<const std::string_view> lines) {
  for (std::size_t index = 0; index < lines.size(); ++index) {
    for (const char separator : {';', '\t', '|', ',', ' '}) {
      const std::vector<std::string> fields = fields_of(lines[index], separator);
      const auto column = [&](std::string_view name) {
        return static_cast<std::size_t>(std::ranges::find(fields, name) - fields.begin());
      };
      const std::size_t south = column("z") < fields.size() ? column("z") : column("y");
      if (column("x") < fields.size() && south < fields.size()) {
        return Layout{separator, {column("x"), south}, index + 1, fields.size()};
      }
      if (index == 0 && fields.size() == 2 && number_in(fields[0], separator) &&
          number_in(fields[1], separator)) {
        return Layout{separator, {0, 1}, index, 2};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Spot> load_spots(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  const std::vector<std::string_view> lines = lines_of(text);
  const auto blank = static_cast<std::size_t>(
      std::ranges::find_if(lines, [](std::string_view line) { return !trim(line).empty(); }) -
      lines.begin());
  const std::optional<Layout> layout = layout_of(std::span(lines).subspan(blank));
  if (!layout) {
    fail(
        "{}: it needs a header with the columns x and z, or just two columns of numbers, saved as "
        "UTF-8.",
        path.string());
  }
  std::vector<Spot> spots;
  for (std::size_t index = blank + layout->first; index < lines.size(); ++index) {
    const std::vector<std::string> fields = fields_of(lines[index], layout->separator);
    const auto number = [&](std::size_t column) {
      const std::string field = column < fields.size() ? fields[column] : "";
      const std::optional<double> value = number_in(field, layout->separator);
      if (!value) {
        fail("{}:{}: \"{}\" in column {} is not a number.", path.string(), index + 1, field,
             column + 1);
      }
      return *value;
    };
    if (!std::ranges::all_of(std::span(fields).subspan(std::min(fields.size(), layout->fields)),
                             &std::string::empty)) {
      fail(
          "{}:{}: this row has more fields than the first. With decimal commas, part the fields by "
          "semicolons.",
          path.string(), index + 1);
    }
    if (!std::ranges::all_of(fields, &std::string::empty)) {
      spots.push_back({number(layout->columns[0]), number(layout->columns[1])});
    }
  }
  return spots;
}

void save(std::span<const Spot> spots, const ScatterParams& params, const ScatterInputs& inputs,
          const std::filesystem::path& path, int picture_width, const Control& control) {
  check_extension(path, names(".csv", ".json", ".png"));
  check_params(ForestOutputParams{picture_width, {}});
  write_file(path, control, [&](AtomicFile& file) {
    if (extension_of(path) == ".png") {
      write_png(draw_spots(spots, params, inputs, static_cast<std::size_t>(picture_width)), file);
      return;
    }
    // Enough that rounding brings no two points within the spacing.
    int decimals = 3;
    double unit = 1e-3;
    while (unit > 5e-5 * params.spacing) {
      unit /= 10;
      ++decimals;
    }
    const bool json = extension_of(path) == ".json";
    file.write(json ? "{\"format\":\"holm-scatter\",\"version\":1,\"points\":[\n" : "x,z\n");
    write_lines(spots.size(), control, file, [&](std::string& text, std::size_t index) {
      text += json ? "[" : "";
      if (index < inputs.fixed.size()) {
        text += fmt::format("{},{}", spots[index].x, spots[index].z);
      } else {
        append_fixed(text, spots[index].x, decimals);
        append_fixed(text += ',', spots[index].z, decimals);
      }
      if (json) {
        text += index + 1 < spots.size() ? "]," : "]";
      }
      text += '\n';
    });
    file.write(json ? "]}\n" : "");
  });
}

}  // namespace holm
