#pragma once

#include <sqlite3.h>

#include <memory>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "formats/files.hpp"

namespace holm {

/// Every call throws `Error` with SQLite's message.
class Database {
 public:
  struct Blob {
    std::string bytes;

    bool operator==(const Blob&) const = default;
  };

  using Value = std::variant<std::monostate, std::int64_t, double, std::string, Blob>;
  using Row = std::vector<Value>;

  /// Adds rows to one table.
  class Table {
   public:
    /// Whole numbers, other numbers, text, or optional ones of those.
    template <typename... Values>
    void add(const Values&... values) {
      int column = 0;
      (bind(++column, values), ...);
      step();
    }

    void add_row(std::span<const Value> row);

   private:
    friend class Database;
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    explicit Table(Statement statement) : statement_(std::move(statement)) {}

    void bind(int column, std::monostate /*null*/) { sqlite3_bind_null(statement_.get(), column); }
    void bind(int column, const Blob& blob) {
      sqlite3_bind_blob64(statement_.get(), column, blob.bytes.data(), blob.bytes.size(), nullptr);
    }

    template <typename Type>
    void bind(int column, const Type& value) {
      if constexpr (std::is_integral_v<Type>) {
        sqlite3_bind_int64(statement_.get(), column, static_cast<sqlite3_int64>(value));
      } else if constexpr (std::is_floating_point_v<Type>) {
        sqlite3_bind_double(statement_.get(), column, value);
      } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
        const std::string_view text = value;
        sqlite3_bind_text64(statement_.get(), column, text.empty() ? "" : text.data(), text.size(),
                            nullptr, SQLITE_UTF8);
      } else if (value) {
        bind(column, *value);
      } else {
        sqlite3_bind_null(statement_.get(), column);
      }
    }

    void step();

    Statement statement_;
  };

  /// Without a path, it is in memory.
  Database(const Path& path, bool writable);

  void run(const std::string& sql);

  /// `columns` is as in CREATE TABLE, with no comma but those between them.
  Table create(std::string_view name, std::string_view columns);

  /// For a statement with a `?` for each value.
  Table statement(const std::string& sql);

  /// Marks the file as Holm's, and with the version of its tables.
  void mark();
  /// The same for a file that takes its name only when it is whole, and so needs no journal.
  /// Starts a transaction.
  void begin_whole_file();
  /// Throws `Error` if it is Holm's and newer than this release.
  void check_version();

  [[nodiscard]] bool has_table(std::string_view name);
  [[nodiscard]] std::vector<std::string> columns_of(std::string_view table);

  void for_each_row(const std::string& sql, const std::function<void(Row&)>& visit);
  [[nodiscard]] std::vector<Row> rows(const std::string& sql);
  [[nodiscard]] std::int64_t number(const std::string& sql);

  /// Runs a user's statements, which may read this database and nothing else.
  void print_csv(const std::string& sql, std::ostream& out);

 private:
  /// Takes the first statement off `sql`. It is null for a comment.
  Table::Statement prepare(const char*& sql);
  [[nodiscard]] std::string hint_for(std::string_view message);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// As the name of a column, whatever its letters.
std::string quoted_name(std::string name);

/// 0 for anything but a number.
double number_in(const Database::Value& value);
/// Empty for anything but text or a blob.
std::string text_in(const Database::Value& value);

}  // namespace holm
