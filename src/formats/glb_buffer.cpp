#include "formats/glb_buffer.hpp"

#include <array>
#include <cstring>
#include <numeric>

#include "base/fail.hpp"

namespace holm {
namespace {

constexpr std::size_t kFileHeader = 12;
constexpr std::size_t kChunkHeader = 8;

void pad_to_word(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

void write_word(std::uint64_t value, AtomicFile& file) {
  file.write(std::bit_cast<std::array<std::uint8_t, 4>>(static_cast<std::uint32_t>(value)));
}

void write_chunk(std::string_view type, std::string_view bytes, AtomicFile& file) {
  write_word(bytes.size(), file);
  file.write(type);
  file.write(bytes);
}

}  // namespace

void check_glb_size(std::uint64_t bytes) {
  if (bytes > UINT32_MAX) {
    fail(
        "the scene needs more than the 4 GB that a GLB file can hold. Make it smaller, or do not "
        "merge its meshes.");
  }
}

std::size_t GlbBuffer::add(const char* list, nlohmann::json entry) {
  nlohmann::json& entries = json_[list];
  entries.push_back(std::move(entry));
  return entries.size() - 1;
}

std::size_t GlbBuffer::add_bytes(std::span<const std::byte> bytes, Target target) {
  const std::size_t offset = binary_.size();
  check_glb_size(std::uint64_t{offset} + bytes.size());
  binary_.resize(offset + bytes.size());
  std::memcpy(&binary_[offset], bytes.data(), bytes.size());
  pad_to_word(binary_, '\0');

  nlohmann::json view{{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}};
  if (target != Target::kNone) {
    view["target"] = static_cast<int>(target);
  }
  return add("bufferViews", std::move(view));
}

void GlbBuffer::add_scene() {
  nlohmann::json scene = nlohmann::json::object();
  if (json_.contains("nodes")) {
    std::vector<std::size_t> nodes(json_["nodes"].size());
    std::iota(nodes.begin(), nodes.end(), 0);
    scene["nodes"] = nodes;
  }
  json_["scene"] = add("scenes", std::move(scene));
}

void GlbBuffer::finish(AtomicFile& file) {
  json_["asset"] = {{"version", "2.0"}, {"generator", "Holm"}};
  add_scene();
  if (!binary_.empty()) {
    add("buffers", {{"byteLength", binary_.size()}});
  }
  std::string text = json_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  pad_to_word(text, ' ');

  const std::uint64_t binary_chunk = binary_.empty() ? 0 : kChunkHeader + binary_.size();
  const std::uint64_t total = binary_chunk + kFileHeader + kChunkHeader + text.size();
  check_glb_size(total);
  file.write("glTF");
  write_word(2, file);
  write_word(total, file);
  write_chunk("JSON", text, file);
  if (!binary_.empty()) {
    write_chunk({"BIN\0", 4}, binary_, file);
  }
}

}  // namespace holm
