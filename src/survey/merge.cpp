#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "survey/survey.hpp"

namespace holm {
namespace {

using Row = Database::Row;

/// The rows of each part, less the area's plants over its ground, add up.
constexpr std::string_view kJoinStatistics = R"(
DELETE FROM statistics;
INSERT INTO statistics
SELECT area, layer, sum(chunks), asked, sum(density * ground) / sum(ground),
  coalesce(sum(count_mean * chunks) / sum(chunks), 0), coalesce(min(count_min) FILTER (WHERE chunks > 0), 0),
  max(count_max), sum(ground)
FROM parts GROUP BY area, layer
ORDER BY (SELECT rowid FROM areas WHERE name = area), (SELECT position FROM layers WHERE name = layer))";

void merge_surveys(std::span<const Path> parts, AtomicFile& file) {
  const SurveyIdentity identity = SurveyStore(parts.front()).identity();
  SurveyStore whole(file.temporary(), identity);
  for (const Path& path : parts) {
    SurveyStore part(path);
    if (part.identity().hash != identity.hash || part.identity().release != identity.release) {
      fail("{} and {} are surveys of different recipes, settings or releases.",
           parts.front().string(), path.string());
    }
    constexpr std::size_t kAtOnce = 50'000;
    const std::vector<std::int64_t> seeds = part.seeds({0, INT64_MAX});
    for (std::size_t first = 0; first < seeds.size() && file.keep_going(first, seeds.size());
         first += kAtOnce) {
      const std::int64_t last = seeds[std::min(first + kAtOnce, seeds.size()) - 1];
      whole.add(
          part.runs({static_cast<std::uint64_t>(seeds[first]), static_cast<std::uint64_t>(last)}),
          part.tiles());
    }
  }
}

struct Band {
  Path path;
  /// The seed, and the first and the last chunk.
  Row bake;
  /// The rows of all the recipe's tables.
  std::vector<Row> recipe{};
};

Band band_of(const Path& path) {
  return at_place(path.string(), [&] {
    Database part(path, false);
    part.check_version();
    if (!part.has_table("bake") || part.number("SELECT count(*) FROM bake") != 1) {
      fail("this is not a forest's database.");
    }
    Band band{path, part.rows("SELECT seed, first_x, first_z, last_x, last_z FROM bake").front()};
    for (const Row& table : part.rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND "
                                      "name NOT IN ('bake', 'statistics', 'plants')")) {
      std::ranges::move(part.rows("SELECT * FROM " + quoted_name(text_in(table[0]))),
                        std::back_inserter(band.recipe));
    }
    return band;
  });
}

void merge_forests(std::span<const Path> parts, AtomicFile& file) {
  std::vector<Band> bands(parts.size());
  std::ranges::transform(parts, bands.begin(), band_of);
  std::ranges::sort(bands, {}, [](const Band& band) { return number_in(band.bake[2]); });
  for (std::size_t index = 1; index < bands.size(); ++index) {
    const Band& north = bands[index - 1];
    const Band& south = bands[index];
    if (north.recipe != south.recipe || north.bake[0] != south.bake[0] ||
        north.bake[1] != south.bake[1] || north.bake[3] != south.bake[3]) {
      fail("{} and {} differ in their recipe, seed or columns of chunks.", north.path.string(),
           south.path.string());
    }
    if (number_in(north.bake[4]) + 1 != number_in(south.bake[2])) {
      fail("{} ends at row {} of the chunks, and {} starts at {}: a part is missing or doubled.",
           north.path.string(), number_in(north.bake[4]), south.path.string(),
           number_in(south.bake[2]));
    }
  }
  std::filesystem::copy_file(bands.front().path, file.temporary(),
                             std::filesystem::copy_options::overwrite_existing);
  Database whole(file.temporary(), true);
  whole.run(
      "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; CREATE TEMP TABLE parts AS SELECT * "
      "FROM statistics");
  for (std::size_t index = 1; index < bands.size() && file.keep_going(index, bands.size());
       ++index) {
    const std::u8string name = std::filesystem::absolute(bands[index].path).u8string();
    whole.statement("ATTACH ? AS part").add(std::string(name.begin(), name.end()));
    whole.run(
        "INSERT INTO plants SELECT * FROM part.plants; INSERT INTO parts SELECT * FROM "
        "part.statistics; UPDATE bake SET last_z = (SELECT last_z FROM part.bake); DETACH part");
  }
  whole.run(std::string(kJoinStatistics));
}

/// Parts are bands of rows, so their first plants put them in order.
void merge_tables(std::span<const Path> parts, AtomicFile& file) {
  std::string header;
  std::multimap<double, Path> ordered;
  for (const Path& path : parts) {
    std::ifstream stream(path, std::ios::binary);
    std::array<std::string, 2> lines;
    std::ranges::for_each(lines, [&](std::string& line) { std::getline(stream, line); });
    const std::vector<std::string> fields = csv_fields(lines[1], ',');
    constexpr std::size_t kZ = 5;
    if (!lines[0].starts_with("id,layer,kind,x,y,z,") ||
        (!lines[1].empty() && fields.size() <= kZ)) {
      fail("{}: this is not a forest's plants as Holm wrote them.", path.string());
    }
    header = lines[0];
    if (!lines[1].empty()) {
      const double z = parse_number<double>(fields[kZ]).value_or(0);
      if (ordered.contains(z)) {
        fail("{} and {} are the same part.", ordered.find(z)->second.string(), path.string());
      }
      ordered.emplace(z, path);
    }
  }
  file.write(header + '\n');
  for (std::size_t done = 0; const auto& [z, path] : ordered) {
    std::ifstream stream(path, std::ios::binary);
    std::getline(stream, header);
    for (std::string block(std::size_t{1} << 20U, '\0');
         stream && file.keep_going(done, ordered.size());) {
      stream.read(block.data(), std::ssize(block));
      file.write(std::string_view(block).substr(0, static_cast<std::size_t>(stream.gcount())));
    }
    if (stream.bad()) {
      fail("{}: cannot be read.", path.string());
    }
    ++done;
  }
}

}  // namespace

void merge(std::span<const Path> parts, const Path& path, const Control& control) {
  check_extension(path, names(".db", ".sqlite", ".csv"));
  for (const Path& part : parts) {
    if (std::error_code error; !std::filesystem::is_regular_file(part, error)) {
      fail("{}: there is no such file.", part.string());
    }
    if ((extension_of(part) == ".csv") != (extension_of(path) == ".csv")) {
      fail("{}: the parts must be of the same kind as {}.", part.string(), path.string());
    }
  }
  AtomicFile file(path, control);
  if (extension_of(path) == ".csv") {
    merge_tables(parts, file);
  } else if (at_place(parts.front().string(),
                      [&] { return Database(parts.front(), true).has_table("survey"); })) {
    merge_surveys(parts, file);
  } else {
    merge_forests(parts, file);
  }
  file.commit();
}

}  // namespace holm
