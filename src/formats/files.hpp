#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "holm/control.hpp"

namespace holm {

using Path = std::filesystem::path;

/// Whether the path, with its links followed, is the folder or lies below it.
bool is_within(const Path& path, const Path& folder);

/// From now on, no file or folder outside these is read. It holds for the whole process, so call it
/// before starting a thread.
void confine_reading(std::vector<Path> folders);
bool may_read(const Path& path);
/// Throws `Error` unless it may be read. Every path that is opened or listed goes through this.
Path confined(Path path);

/// The whole file. Throws `Error` if it is missing, unreadable, empty or over 256 MB.
std::string read_file(const Path& path);

/// In lower case, with the dot.
std::string extension_of(const Path& path);

/// The file that `name`, written in a file in `folder`, refers to. As on Windows, a backslash
/// separates folders, and a name in another letter case will do if the exact one is absent.
Path resolve(const Path& folder, std::string_view name);

/// Throws `Error` if `path` plainly cannot be written.
void check_writable(const Path& path);

/// A file that takes its name only once it is complete. Until then an older one is untouched.
class AtomicFile {
 public:
  AtomicFile(Path path, const Control& control);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile(AtomicFile&&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  AtomicFile& operator=(AtomicFile&&) = delete;
  ~AtomicFile();

  /// Never throws, so that C libraries can call it. `commit` reports any failure.
  void write(std::string_view bytes) noexcept;
  void write(std::span<const std::uint8_t> bytes) noexcept;

  /// For a library that must write the file itself.
  [[nodiscard]] const Path& temporary() const { return temporary_; }

  /// Reports the share written. False once there is no point in going on.
  [[nodiscard]] bool keep_going(std::size_t done, std::size_t total) const;

  /// Gives the file its name, unless the work was cancelled.
  void commit();

 private:
  Path path_;
  Path target_;
  Path temporary_;
  const Control* control_;
  std::ofstream stream_;
  int error_ = 0;
};

/// Makes a file through `write`, and puts its name before the message of any `Error` from that.
void write_file(const Path& path, const Control& control,
                const std::function<void(AtomicFile&)>& write);

}  // namespace holm
