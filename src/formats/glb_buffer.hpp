#pragma once

#include <bit>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "formats/files.hpp"

namespace holm {

/// Throws `Error` if a GLB file cannot be this long.
void check_glb_size(std::uint64_t bytes);

/// A GLB file in the making: its JSON and the binary data that this refers to.
class GlbBuffer {
 public:
  enum class Target : std::uint16_t { kNone = 0, kVertices = 34962, kIndices = 34963 };

  /// Appends to a top-level list, such as "nodes", and returns the entry's index. A list exists
  /// only once it has an entry, because glTF forbids empty ones.
  std::size_t add(const char* list, nlohmann::json entry);

  /// Stores the values and returns the index of their buffer view.
  template <typename Value>
  std::size_t add_view(std::span<const Value> values, Target target) {
    static_assert(std::endian::native == std::endian::little);
    return add_bytes(std::as_bytes(values), target);
  }

  /// Adds a scene of all the nodes and writes the file.
  void finish(AtomicFile& file);

 private:
  std::size_t add_bytes(std::span<const std::byte> bytes, Target target);
  void add_scene();

  nlohmann::json json_ = nlohmann::json::object();
  std::string binary_;
};

}  // namespace holm
