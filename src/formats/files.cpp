#include "formats/files.hpp"

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

namespace fs = std::filesystem;

std::string describe_error(int code) { return std::generic_category().message(code); }

std::vector<Path>& confines() {
  static std::vector<Path> folders;
  return folders;
}

/// The entry of `folder` that is `name` but for letter case, if there is just one.
Path in_any_case(const Path& folder, const Path& name) {
  std::error_code error;
  if (!may_read(folder.empty() ? "." : folder) || fs::exists(folder / name, error)) {
    return name;
  }
  std::vector<Path> found;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    if (lower(entry.path().filename().string()) == lower(name.string())) {
      found.push_back(entry.path().filename());
    }
  }
  return found.size() == 1 ? found.front() : name;
}

}  // namespace

bool is_within(const Path& path, const Path& folder) {
  std::error_code error;
  const Path root = fs::canonical(folder, error);
  // A second pass follows the links that come after a `..` in a part that is not there.
  const Path real = fs::weakly_canonical(fs::weakly_canonical(fs::absolute(path), error), error);
  return !error && !root.empty() && std::ranges::mismatch(root, real).in1 == root.end();
}

void confine_reading(std::vector<Path> folders) { confines() = std::move(folders); }

bool may_read(const Path& path) {
  return confines().empty() || std::ranges::any_of(confines(), [&](const Path& folder) {
           return is_within(path, folder);
         });
}

Path confined(Path path) {
  if (!may_read(path)) {
    fail("{}: this lies outside the folder that was opened.", path.string());
  }
  return path;
}

std::string read_file(const Path& path) {
  constexpr std::uintmax_t kLargest = std::uintmax_t{256} << 20U;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(confined(path), error);
  if (error) {
    fail("{}: cannot be read: {}.", path.string(), error.message());
  }
  if (size == 0) {
    fail("{}: the file is empty.", path.string());
  }
  if (size > kLargest) {
    fail("{}: the file has {} MB, and the limit is {}.", path.string(), size >> 20U,
         kLargest >> 20U);
  }
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail("{}: cannot be read: {}.", path.string(), describe_error(errno));
  }
  return bytes;
}

std::string extension_of(const Path& path) { return lower(path.extension().string()); }

Path resolve(const Path& folder, std::string_view name) {
  std::u8string text(name.begin(), name.end());
  std::ranges::replace(text, u8'\\', u8'/');
  Path path = folder;
  for (const Path& part : Path(text)) {
    path /= in_any_case(path, part);
  }
  return path;
}

void check_writable(const Path& path) {
  std::error_code error;
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), error)) {
    fail("{}: cannot be written: there is no folder {}.", path.string(),
         path.parent_path().string());
  }
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    fail("{}: cannot be written: it is a folder or a device.", path.string());
  }
}

AtomicFile::AtomicFile(Path path, const Control& control)
    : path_(std::move(path)), control_(&control) {
  check_writable(path_);
  // A link is written through, not replaced.
  std::error_code error;
  target_ = fs::canonical(path_, error);
  if (error) {
    target_ = path_;
  }
  temporary_ = target_.parent_path() / fmt::format(".holm-{:08x}.part", std::random_device()());
  stream_.open(temporary_, std::ios::binary);
  if (!stream_) {
    fail("{}: cannot be written: {}.", path_.string(), describe_error(errno));
  }
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) {
    stream_.close();
    std::error_code ignored;
    fs::remove(temporary_, ignored);
  }
}

void AtomicFile::write(std::string_view bytes) noexcept {
  if (error_ == 0 && !stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    error_ = errno != 0 ? errno : EIO;
  }
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) noexcept {
  write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

bool AtomicFile::keep_going(std::size_t done, std::size_t total) const {
  control_->report(static_cast<double>(done) / static_cast<double>(total));
  return error_ == 0 && !control_->cancelled();
}

void AtomicFile::commit() {
  if (control_->cancelled()) {
    return;
  }
  stream_.close();
  if (!stream_) {
    fail("{}: cannot be written: {}.", path_.string(),
         describe_error(error_ != 0 ? error_ : errno));
  }
  std::error_code error;
  if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
    fs::permissions(temporary_, old.permissions(), error);
  }
  fs::rename(temporary_, target_, error);
  if (error) {
    fail("{}: cannot be written: {}.", path_.string(), error.message());
  }
  temporary_.clear();
}

void write_file(const Path& path, const Control& control,
                const std::function<void(AtomicFile&)>& write) {
  AtomicFile file(path, control);
  at_place(path.string(), [&] { write(file); });
  file.commit();
}

}  // namespace holm
