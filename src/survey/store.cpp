#include "survey/store.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

using Row = Database::Row;
using Value = Database::Value;

/// The columns of `runs` that come before the metrics.
constexpr std::size_t kFixedColumns = 7;

constexpr std::string_view kTables = R"(
CREATE TABLE runs (seed INTEGER PRIMARY KEY, ok INTEGER, ms REAL, hash TEXT, reason TEXT, cause TEXT, message TEXT);
CREATE TABLE rejections (seed INTEGER, cause TEXT, tries INTEGER, PRIMARY KEY (seed, cause)) WITHOUT ROWID;
CREATE TABLE contents (seed INTEGER PRIMARY KEY, print BLOB, tiles TEXT);
CREATE TABLE tiles (position INTEGER PRIMARY KEY, step TEXT, name TEXT))";

Database open(const Path& path, bool make) {
  return at_place(path.string(), [&] {
    if (make && !path.empty()) {
      const std::ofstream touched(path, std::ios::app);
    }
    // Even a reader must be able to roll back what a kill has left half written.
    Database database(path, true);
    database.check_version();
    return database;
  });
}

Value or_null(const std::string& text) { return text.empty() ? Value() : text; }

}  // namespace

std::string Seeds::where() const {
  return fmt::format("seed BETWEEN {0} AND {1} AND (seed - {0}) % {2} = {3}", first, last,
                     shard.count, shard.index);
}

SurveyStore::SurveyStore(const Path& path) : path_(path), database_(open(path, false)) {}

SurveyStore::SurveyStore(const Path& path, const SurveyIdentity& identity)
    : path_(path), database_(open(path, true)) {
  at_place(path.string(), [&] {
    database_.run("BEGIN IMMEDIATE");
    if (database_.number("SELECT count(*) FROM sqlite_schema") == 0) {
      database_.mark();
      database_.run(std::string(kTables));
      database_.create("survey", "recipe TEXT, hash TEXT, release TEXT")
          .add(identity.recipe, identity.hash, identity.release);
    }
    if (database_.has_table("survey") &&
        database_.number("SELECT EXISTS (SELECT * FROM runs)") == 0) {
      database_.statement("UPDATE survey SET recipe = ?, hash = ?, release = ?")
          .add(identity.recipe, identity.hash, identity.release);
    }
    database_.run("COMMIT");
  });
  const SurveyIdentity own = this->identity();
  if (own.hash != identity.hash || own.release != identity.release) {
    fail(
        "{}: this is a survey of {}, so its runs cannot go with these. Name another file, or "
        "delete it.",
        path.string(),
        own.release != identity.release ? "release " + own.release
                                        : own.recipe + " with other settings or files");
  }
}

SurveyIdentity SurveyStore::identity() {
  return at_place(path_.string(), [&] {
    const std::vector<Row> rows = database_.has_table("survey")
                                      ? database_.rows("SELECT recipe, hash, release FROM survey")
                                      : std::vector<Row>();
    if (rows.empty()) {
      fail("this is not a survey, and is left as it is. Name another file.");
    }
    return SurveyIdentity{text_in(rows[0][0]), text_in(rows[0][1]), text_in(rows[0][2])};
  });
}

void SurveyStore::add(std::span<const SurveyRun> runs, std::span<const SurveyTile> tiles) {
  at_place(path_.string(), [&] {
    database_.run("BEGIN IMMEDIATE");
    std::vector<std::string> columns = database_.columns_of("runs");
    const auto column_of = [&](const std::string& name, std::size_t likely) {
      if (likely < columns.size() && columns[likely] == name) {
        return likely;
      }
      // SQLite takes no heed of letter case.
      const auto index = static_cast<std::size_t>(std::ranges::find(columns, lower(name), lower) -
                                                  columns.begin());
      if (index == columns.size()) {
        database_.run(fmt::format("ALTER TABLE runs ADD COLUMN {} NUMERIC", quoted_name(name)));
        columns.push_back(name);
      }
      return index;
    };
    std::vector<Row> rows;
    for (const SurveyRun& run : runs) {
      Row& row = rows.emplace_back(Row{run.seed, std::int64_t{run.ok ? 1 : 0}, run.milliseconds,
                                       or_null(run.hash), or_null(run.reason), or_null(run.cause),
                                       or_null(run.message)});
      for (std::size_t likely = kFixedColumns; const auto& [name, value] : run.metrics) {
        const std::size_t column = column_of(name, likely++);
        row.resize(columns.size());
        row[column] = value;
      }
    }
    const auto inserter = [&](std::string_view table, std::size_t count) {
      return database_.statement(fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", table,
                                             fmt::join(std::string(count, '?'), ",")));
    };
    Database::Table main = inserter("runs", columns.size());
    Database::Table contents = inserter("contents", 3);
    Database::Table rejections = inserter("rejections", 3);
    for (std::size_t index = 0; const SurveyRun& run : runs) {
      rows[index].resize(columns.size());
      main.add_row(rows[index++]);
      contents.add(run.seed, Database::Blob{run.print}, run.tiles);
      for (const auto& [cause, count] : run.rejections) {
        rejections.add(run.seed, cause, count);
      }
    }
    Database::Table names = inserter("tiles", 3);
    for (std::size_t position = 1; const auto& [step, name] : tiles) {
      names.add(position++, step, name);
    }
    database_.run("COMMIT");
  });
}

std::vector<std::int64_t> SurveyStore::seeds(const Seeds& range) {
  std::vector<std::int64_t> found;
  at_place(path_.string(), [&] {
    database_.for_each_row(
        "SELECT CAST(seed AS INTEGER) FROM runs WHERE " + range.where() + " ORDER BY seed",
        [&](const Row& row) { found.push_back(std::get<std::int64_t>(row[0])); });
  });
  return found;
}

std::vector<SurveyRun> SurveyStore::runs(const Seeds& range) {
  std::vector<SurveyRun> found;
  at_place(path_.string(), [&] {
    const std::vector<std::string> columns = database_.columns_of("runs");

    database_.for_each_row(
        "SELECT runs.*, print, contents.tiles FROM runs LEFT JOIN contents USING (seed) WHERE " +
            range.where() + " ORDER BY seed",
        [&](const Row& row) {
          SurveyRun& run = found.emplace_back(
              SurveyRun{std::get<std::int64_t>(row[0]), number_in(row[1]) != 0, number_in(row[2]),
                        text_in(row[3]), text_in(row[4]), text_in(row[5]), text_in(row[6])});
          for (std::size_t column = kFixedColumns; column < columns.size(); ++column) {
            if (row[column] != Value()) {
              run.metrics.emplace_back(columns[column], number_in(row[column]));
            }
          }
          run.print = text_in(row[columns.size()]);
          run.tiles = text_in(row.back());
        });
    database_.for_each_row(
        "SELECT CAST(seed AS INTEGER), cause, tries FROM rejections WHERE " + range.where(),
        [&](const Row& row) {
          const auto run =
              std::ranges::lower_bound(found, std::get<std::int64_t>(row[0]), {}, &SurveyRun::seed);
          if (run != found.end() && run->seed == std::get<std::int64_t>(row[0])) {
            run->rejections[text_in(row[1])] = std::llround(number_in(row[2]));
          }
        });
  });
  return found;
}

std::vector<SurveyTile> SurveyStore::tiles() {
  std::vector<SurveyTile> found;
  at_place(path_.string(), [&] {
    database_.for_each_row("SELECT step, name FROM tiles ORDER BY position", [&](const Row& row) {
      found.emplace_back(text_in(row[0]), text_in(row[1]));
    });
  });
  return found;
}

std::int64_t SurveyStore::failures(const Seeds& range) {
  return at_place(path_.string(), [&] {
    return database_.number("SELECT count(*) FROM runs WHERE NOT ok AND " + range.where());
  });
}

}  // namespace holm
