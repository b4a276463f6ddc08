#pragma once

#include <sqlite3.h>

#include <memory>
#include <optional>
#include <ostream>
#include <string>

#include "formats/files.hpp"

namespace holm {

/// Every call throws `Error` with SQLite's message.
class Database {
 public:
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

   private:
    friend class Database;
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    explicit Table(Statement statement) : statement_(std::move(statement)) {}

    template <typename Value>
    void bind(int column, const Value& value) {
      if constexpr (std::is_integral_v<Value>) {
        sqlite3_bind_int64(statement_.get(), column, static_cast<sqlite3_int64>(value));
      } else if constexpr (std::is_floating_point_v<Value>) {
        sqlite3_bind_double(statement_.get(), column, value);
      } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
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

  [[nodiscard]] std::int64_t number(const std::string& sql);

  /// Runs a user's statements, which may read this database and nothing else.
  void print_csv(const std::string& sql, std::ostream& out);

 private:
  /// Takes the first statement off `sql`. It is null for a comment.
  Table::Statement prepare(const char*& sql);
  [[nodiscard]] std::string hint_for(std::string_view message);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace holm
