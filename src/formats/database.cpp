#include "formats/database.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"

namespace holm {
namespace {

/// "Holm", and the version of the tables.
constexpr std::int64_t kApplication = 0x486f6c6d;
constexpr std::int64_t kVersion = 1;

/// True for a row, and false at the end.
bool step_on(sqlite3_stmt* statement) {
  const int result = sqlite3_step(statement);
  if (result != SQLITE_ROW && result != SQLITE_DONE) {
    fail("{}.", sqlite3_errmsg(sqlite3_db_handle(statement)));
  }
  return result == SQLITE_ROW;
}

std::string text_at(sqlite3_stmt* statement, int column) {
  const auto* const text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
  return text != nullptr ? text : "";
}

Database::Value value_at(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    case SQLITE_TEXT:
      return text_at(statement, column);
    case SQLITE_BLOB: {
      const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      return Database::Blob{{bytes, bytes + sqlite3_column_bytes(statement, column)}};
    }
    default:
      return {};
  }
}

/// Attaching, which VACUUM INTO does too, would reach other files.
int authorise(void* /*unused*/, int action, const char* /*first*/, const char* /*second*/,
              const char* /*database*/, const char* /*view*/) {
  return action == SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK;
}

}  // namespace

void Database::Table::step() {
  step_on(statement_.get());
  sqlite3_reset(statement_.get());
}

void Database::Table::add_row(std::span<const Value> row) {
  for (int column = 0; const Value& value : row) {
    std::visit([&](const auto& one) { bind(++column, one); }, value);
  }
  step();
}

std::string quoted_name(std::string name) {
  return '"' + replaced(std::move(name), "\"", "\"\"") + '"';
}

double number_in(const Database::Value& value) {
  if (const auto* const whole = std::get_if<std::int64_t>(&value)) {
    return static_cast<double>(*whole);
  }
  return std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
}

std::string text_in(const Database::Value& value) {
  if (const auto* const blob = std::get_if<Database::Blob>(&value)) {
    return blob->bytes;
  }
  return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
}

Database::Database(const Path& path, bool writable) : handle_(nullptr, sqlite3_close) {
  // An absolute path is never taken for a URI or for ":memory:".
  const std::u8string name =
      path.empty() ? u8":memory:" : std::filesystem::absolute(path).u8string();
  sqlite3* handle = nullptr;
  const int result = sqlite3_open_v2(
      reinterpret_cast<const char*>(name.c_str()), &handle,
      SQLITE_OPEN_NOMUTEX | (writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY), nullptr);
  handle_.reset(handle);
  if (result != SQLITE_OK) {
    fail("{}.", sqlite3_errstr(result));
  }
  constexpr int kPatience = 30'000;
  sqlite3_busy_timeout(handle, kPatience);
}

Database::Table::Statement Database::prepare(const char*& sql) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql, -1, &statement, &sql) != SQLITE_OK) {
    const std::string message = sqlite3_errmsg(handle_.get());
    fail("{}.{}", message, hint_for(message));
  }
  return {statement, sqlite3_finalize};
}

std::string Database::hint_for(std::string_view message) {
  const bool table = message.starts_with("no such table: ");
  if (!table && !message.starts_with("no such column: ")) {
    return "";
  }
  std::vector<std::string> known;
  sqlite3_exec(
      handle_.get(),
      table ? "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')"
            : "SELECT DISTINCT c.name FROM sqlite_schema t, pragma_table_info(t.name) c",
      [](void* list, int /*count*/, char** values, char** /*names*/) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(values[0]);
        return 0;
      },
      &known, nullptr);
  return " " + suggest(message.substr(message.find_last_of(" .") + 1),
                       std::vector<std::string_view>(known.begin(), known.end()));
}

void Database::run(const std::string& sql) {
  for (const char* rest = sql.c_str(); *rest != '\0';) {
    if (const Table::Statement statement = prepare(rest)) {
      step_on(statement.get());
    }
  }
}

Database::Table Database::create(std::string_view name, std::string_view columns) {
  run(fmt::format("CREATE TABLE {} ({})", name, columns));
  return statement(fmt::format("INSERT INTO {} VALUES ({})", name,
                               fmt::join(std::string(split(columns, ',').size(), '?'), ",")));
}

Database::Table Database::statement(const std::string& sql) {
  const char* rest = sql.c_str();
  return Table(prepare(rest));
}

void Database::mark() {
  run(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplication, kVersion));
}

void Database::begin_whole_file() {
  run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
  mark();
}

void Database::check_version() {
  if (number("PRAGMA application_id") == kApplication && number("PRAGMA user_version") > kVersion) {
    fail("this is of a newer version than this release of Holm reads.");
  }
}

bool Database::has_table(std::string_view name) { return !columns_of(name).empty(); }

std::vector<std::string> Database::columns_of(std::string_view table) {
  std::vector<std::string> columns;
  for_each_row(fmt::format("PRAGMA table_info({})", quoted_name(std::string(table))),
               [&](const Row& row) { columns.push_back(text_in(row[1])); });
  return columns;
}

void Database::for_each_row(const std::string& sql, const std::function<void(Row&)>& visit) {
  const Table query = statement(sql);
  sqlite3_stmt* const found = query.statement_.get();
  Row row;
  while (step_on(found)) {
    row.resize(static_cast<std::size_t>(sqlite3_column_count(found)));
    for (int column = 0; Value & value : row) {
      value = value_at(found, column++);
    }
    visit(row);
  }
}

std::vector<Database::Row> Database::rows(const std::string& sql) {
  std::vector<Row> all;
  for_each_row(sql, [&](const Row& row) { all.push_back(row); });
  return all;
}

std::int64_t Database::number(const std::string& sql) {
  const char* rest = sql.c_str();
  const Table::Statement statement = prepare(rest);
  return step_on(statement.get()) ? sqlite3_column_int64(statement.get(), 0) : 0;
}

void Database::print_csv(const std::string& sql, std::ostream& out) {
  sqlite3_set_authorizer(handle_.get(), authorise, nullptr);
  for (const char* rest = sql.c_str(); *rest != '\0';) {
    const Table::Statement statement = prepare(rest);
    sqlite3_stmt* const rows = statement.get();
    if (sqlite3_stmt_readonly(rows) == 0) {
      fail("a query can only read.");
    }
    const auto print = [&](const auto& field) {
      const int count = sqlite3_column_count(rows);
      for (int column = 0; column < count; ++column) {
        out << field(column) << (column + 1 < count ? ',' : '\n');
      }
    };
    bool more = rows != nullptr && step_on(rows);
    print([&](int column) { return csv_field(sqlite3_column_name(rows, column)); });
    for (; more && out; more = step_on(rows)) {
      print([&](int column) {
        return sqlite3_column_type(rows, column) <= SQLITE_FLOAT ? text_at(rows, column)
                                                                 : csv_field(text_at(rows, column));
      });
    }
  }
}

}  // namespace holm
