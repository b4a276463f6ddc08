#include "formats/forest_files.hpp"

#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "formats/glb_writer.hpp"
#include "formats/images.hpp"
#include "render/forest_picture.hpp"

namespace holm {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 13> kColumns{
    "id",           "layer",      "kind",   "x",   "y",       "z",   "trunk_radius",
    "crown_radius", "crown_base", "height", "yaw", "variant", "area"};

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A line for each plant, as CSV or as an object of JSON.
void write_plants(const BakedForest& baked, bool json, const Control& control, AtomicFile& file) {
  const ForestRecipe& recipe = baked.forest.recipe();
  const auto quoted = [&](const auto& items, auto member) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(
        items, texts.begin(),
        [&](const std::string& name) { return json ? dumped(name) : csv_field(name); }, member);
    return texts;
  };
  const auto layers = quoted(recipe.layers, &ForestLayer::name);
  const auto kinds = quoted(recipe.variants, &Variant::kind);
  const auto variants = quoted(recipe.variants, &Variant::name);
  const auto areas = quoted(recipe.areas, &ForestArea::name);
  std::array<std::string, kColumns.size()> before;
  std::ranges::transform(kColumns, before.begin(), [&](std::string_view column) {
    return json ? fmt::format(",\"{}\":", column) : ",";
  });
  // An id is text in JSON, whose numbers cannot hold it.
  before[0] = json ? "{\"id\":\"" : "";
  before[1] = json ? R"(","layer":)" : ",";
  write_lines(baked.plants.size(), control, file, [&](std::string& text, std::size_t index) {
    const Plant& plant = baked.plants[index];
    const fmt::format_int id(plant.id);
    text.append(before[0])
        .append(id.data(), id.size())
        .append(before[1])
        .append(layers[plant.layer])
        .append(before[2])
        .append(kinds[plant.variant]);
    const std::array<double, 8> numbers{
        plant.x,          plant.y,      plant.z,  plant.trunk_radius, plant.crown_radius,
        plant.crown_base, plant.height, plant.yaw};
    for (std::size_t column = 0; column < numbers.size(); ++column) {
      append_fixed(text.append(before[3 + column]), numbers[column],
                   column + 1 < numbers.size() ? 3 : 1);
    }
    text.append(before[11])
        .append(variants[plant.variant])
        .append(before[12])
        .append(areas[plant.area]);
    if (json) {
      text += index + 1 < baked.plants.size() ? "}," : "}";
    }
    text += '\n';
  });
}

void write_forest_json(const BakedForest& baked, const Control& control, AtomicFile& file) {
  const auto [first, last] = baked.range;
  Json variants = Json::array();
  for (const Variant& variant : baked.forest.recipe().variants) {
    Json properties = Json::object();
    for (const auto& [name, value] : variant.properties) {
      properties[name] = std::visit([](const auto& one) { return Json(one); }, value);
    }
    variants.push_back({{"kind", variant.kind},
                        {"name", variant.name},
                        {"mesh", variant.mesh},
                        {"properties", properties}});
  }
  Json statistics = Json::array();
  for (const ForestStatistic& row : statistics_of(baked, false, control)) {
    statistics.push_back({{"area", row.area},
                          {"layer", row.layer},
                          {"chunks", row.chunks},
                          {"asked", row.asked},
                          {"density", row.density},
                          {"count_mean", row.count.mean},
                          {"count_min", row.count.least},
                          {"count_max", row.count.most}});
  }
  std::string head = dumped({{"format", "holm-forest"},
                             {"version", 1},
                             {"seed", baked.seed},
                             {"chunk", baked.forest.recipe().params.chunk},
                             {"chunks", {{first.x, first.z}, {last.x, last.z}}},
                             {"variants", variants},
                             {"statistics", statistics}});
  head.back() = ',';
  file.write(head + "\"plants\":[\n");
  write_plants(baked, true, control, file);
  file.write("]}\n");
}

void write_statistics(const BakedForest& baked, bool csv, const Control& control,
                      AtomicFile& file) {
  const auto write_row = [&](std::vector<std::string> fields) {
    for (std::size_t column = 0; column < fields.size(); ++column) {
      fields[column] =
          csv ? csv_field(fields[column])
              : fmt::format(fmt::runtime(column < 2 ? "{:<12}" : "{:>10}"), fields[column]);
    }
    file.write(fmt::format("{}\n", fmt::join(fields, csv ? "," : " ")));
  };
  write_row({"area", "layer", "chunks", "asked", "density", "count_mean", "count_min", "count_max",
             "ms_mean", "ms_min", "ms_max"});
  const auto fixed = [](double value, int decimals) {
    return fmt::format("{:.{}f}", value, decimals);
  };
  for (const ForestStatistic& row : statistics_of(baked, true, control)) {
    write_row({row.area, row.layer, std::to_string(row.chunks), fmt::format("{}", row.asked),
               fixed(row.density, 1), fixed(row.count.mean, 1), fixed(row.count.least, 0),
               fixed(row.count.most, 0), fixed(row.milliseconds.mean, 3),
               fixed(row.milliseconds.least, 3), fixed(row.milliseconds.most, 3)});
  }
}

void write_forest_glb(const BakedForest& baked, AtomicFile& file) {
  constexpr std::size_t kMostPlants = 1'000'000;
  if (baked.plants.size() > kMostPlants) {
    fail("a GLB holds at most {} plants, and there are {}. Ask for fewer --chunks.", kMostPlants,
         baked.plants.size());
  }
  Scene scene = plant_scene(baked, baked.plants, {});
  std::vector<IndexedMesh> grounds;
  for (std::int64_t index = 0; index < baked.range.count() && file.keep_going(0, 1); ++index) {
    grounds.push_back(add_ground(baked, baked.range.at(index), {}, scene, encode_png));
  }
  write_glb(scene, false, file, grounds);
}

Image picture_of(const BakedForest& baked, std::string_view part, const ForestOutputParams& params,
                 const Control& control) {
  const auto width = static_cast<std::size_t>(params.picture_width);
  if (part != "view") {
    return draw_forest(baked, width, part != "ground", control);
  }
  const auto middle = [&](double first, double last) {
    return (first + last + 1) / 2 * baked.forest.recipe().params.chunk;
  };
  const auto [first, last] = baked.range;
  const Spot eye = params.eye.empty() ? Spot{middle(first.x, last.x), middle(first.z, last.z)}
                                      : Spot{params.eye.front(), params.eye.back()};
  return walk_in_forest(baked, eye, static_cast<float>(params.bearing), width, control);
}

}  // namespace

void append_fixed(std::string& text, double value, int decimals) {
  double scale = 1;
  for (int digit = 0; digit < decimals; ++digit) {
    scale *= 10;
  }
  auto units = static_cast<std::uint64_t>(
      std::abs(value) * scale + 0.5);  // NOLINT(bugprone-incorrect-roundings): it is not negative.
  std::array<char, 40> letters{};
  std::size_t first = letters.size();
  const bool negative = value < 0 && units > 0;
  for (int digit = 0; digit <= decimals || units > 0; ++digit, units /= 10) {
    if (digit == decimals && digit > 0) {
      letters[--first] = '.';
    }
    letters[--first] = static_cast<char>('0' + units % 10);
  }
  if (negative) {
    letters[--first] = '-';
  }
  text.append(&letters[first], letters.size() - first);
}

void write_lines(std::size_t count, const Control& control, AtomicFile& file,
                 const std::function<void(std::string&, std::size_t)>& line) {
  constexpr std::size_t kBatch = 8192;
  run_in_order(divide_up(count, kBatch), control.threads, [&](std::uint64_t batch) -> Sequel {
    const auto first = static_cast<std::size_t>(batch * kBatch);
    std::string text;
    for (std::size_t index = first; index < std::min(count, first + kBatch) && !control.cancelled();
         ++index) {
      line(text, index);
    }
    return [&file, first, count, whole = std::move(text)] {
      file.write(file.keep_going(first, count) ? std::string_view(whole) : "");
    };
  });
}

Params describe(ForestOutputParams& params) {
  return {
      {"picture-width", &params.picture_width, "The longer side of a picture.", "pixels", 16, 4096},
      {"eye", &params.eye,
       "X,Z near which the view is taken. Without it, the middle of the chunks.", "metres", -1e9,
       1e9},
      {"bearing", &params.bearing, "The way that the view looks, clockwise from north.", "degrees",
       -360, 360}};
}

std::vector<ResultPart> forest_parts() {
  return {{"forest", {".png", ".csv", ".json", ".db", ".sqlite", ".glb"}},
          {"view", {".png"}},
          {"ground", {".png"}},
          {"stats", {".txt", ".csv"}}};
}

void check_forest_file(const Path& path, const ChunkRange& range) {
  if (constexpr std::int64_t kMostChunks = 2500;
      extension_of(path) == ".glb" && range.count() > kMostChunks) {
    fail("{}: a GLB holds at most {} chunks, and there are {}. Ask for fewer --chunks.",
         path.string(), kMostChunks, range.count());
  }
}

void save(const BakedForest& baked, const std::filesystem::path& path, std::string_view part,
          const ForestOutputParams& params, const Control& control) {
  check_params(params);
  check_forest_file(path, baked.range);
  part = part_for(part, path, forest_parts());
  const std::string extension = extension_of(path);
  write_file(path, control, [&](AtomicFile& file) {
    if (part == "stats") {
      write_statistics(baked, extension == ".csv", control, file);
    } else if (extension == ".png") {
      write_png(picture_of(baked, part, params, control), file);
    } else if (extension == ".csv") {
      file.write(fmt::format("{}\n", fmt::join(kColumns, ",")));
      write_plants(baked, false, control, file);
    } else if (extension == ".json") {
      write_forest_json(baked, control, file);
    } else {
      (extension == ".glb" ? write_forest_glb : write_forest_database)(baked, file);
    }
  });
}

}  // namespace holm
