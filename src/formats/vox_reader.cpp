// MagicaVoxel's format: https://github.com/ephtracy/voxel-model

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/vox_scene.hpp"

namespace holm {
namespace {

using Dictionary = std::map<std::string_view, std::string_view>;

struct Cursor {
  std::string_view take(std::size_t count) {
    if (count > rest.size()) {
      fail("the data is cut off.");
    }
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

  std::uint32_t number() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
      value |= std::uint32_t{byte()} << shift;
    }
    return value;
  }

  Dictionary dictionary() {
    Dictionary entries;
    for (std::uint32_t left = number(); left > 0; --left) {
      const std::string_view key = take(number());
      entries[key] = take(number());
    }
    return entries;
  }

  std::string_view rest;
};

/// That of a file without one: a colour cube without black, and ramps of red, green, blue and grey.
VoxelPalette usual_palette() {
  VoxelPalette palette;
  std::size_t index = 1;
  const auto level = [](int step) { return static_cast<std::uint8_t>(255 - 51 * (step % 6)); };
  for (int step = 0; step < 215; ++step) {
    palette.colours[index++] = {level(step / 36), level(step / 6), level(step), 255};
  }
  for (int ramp = 0; ramp < 4; ++ramp) {
    for (const int digit : {14, 13, 11, 10, 8, 7, 5, 4, 2, 1}) {
      const auto part = [&](int channel) {
        return static_cast<std::uint8_t>(ramp == channel || ramp == 3 ? 17 * digit : 0);
      };
      palette.colours[index++] = {part(0), part(1), part(2), 255};
    }
  }
  return palette;
}

Voxels read_size(Cursor& chunk) {
  constexpr std::uint32_t kLongest = 2048;
  VoxelPoint size{};
  for (int& length : size) {
    const std::uint32_t stated = chunk.number();
    if (stated == 0 || stated > kLongest) {
      fail("a model has a length of {}, which must be from 1 to {}.", stated, kLongest);
    }
    length = static_cast<int>(stated);
  }
  return Voxels(size);
}

void read_voxels(Cursor& chunk, std::vector<Voxels>& models) {
  if (models.empty()) {
    fail("voxels come before the size of their model.");
  }
  Voxels& model = models.back();
  for (std::uint32_t left = chunk.number(); left > 0; --left) {
    const VoxelPoint point{chunk.byte(), chunk.byte(), chunk.byte()};
    if (!std::ranges::equal(point, model.size, std::less{})) {
      fail("the voxel at ({}) lies outside its model of {}.", fmt::join(point, ", "),
           fmt::join(model.size, "x"));
    }
    model.cells[model.index(point)] = chunk.byte();
  }
}

void read_frame(Dictionary frame, VoxNode& node) {
  if (frame.contains("_r")) {
    const unsigned bits = parse_number<unsigned>(frame["_r"]).value_or(0);
    const std::size_t first = bits & 3U;
    const std::size_t second = bits >> 2U & 3U;
    if (first == second || first == 3 || second == 3) {
      fail("\"{}\" is not a rotation.", frame["_r"]);
    }
    const auto sign = [&](unsigned bit) { return (bits >> bit & 1U) != 0 ? -1 : 1; };
    node.turn = {{first, second, 3 - first - second}, {sign(4), sign(5), sign(6)}};
  }
  const std::vector<std::string_view> parts = words(frame["_t"]);
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const int shift = parse_number<int>(parts[axis]).value_or(kFarthestVoxel);
    if (parts.size() != 3 || shift <= -kFarthestVoxel || shift >= kFarthestVoxel) {
      fail("\"{}\" is not a translation of three whole numbers within {}.", frame["_t"],
           kFarthestVoxel);
    }
    node.shift[axis] = shift;
  }
}

/// Of an animation, only the first frame is read.
VoxNode read_node(std::string_view kind, Cursor& chunk) {
  Dictionary attributes = chunk.dictionary();
  VoxNode node;
  node.name = attributes["_name"];
  node.hidden = attributes["_hidden"] == "1";
  if (kind == "nTRN") {
    node.children.push_back(chunk.number());
    chunk.number();
    node.layer = chunk.number();
    if (chunk.number() > 0) {
      read_frame(chunk.dictionary(), node);
    }
  } else if (kind == "nGRP") {
    for (std::uint32_t left = chunk.number(); left > 0; --left) {
      node.children.push_back(chunk.number());
    }
  } else if (chunk.number() > 0) {
    node.model = chunk.number();
  }
  return node;
}

void read_chunk(std::string_view kind, Cursor chunk, VoxContents& contents) {
  if (kind == "SIZE") {
    contents.count(contents.models.emplace_back(read_size(chunk)));
  } else if (kind == "XYZI") {
    read_voxels(chunk, contents.models);
  } else if (kind == "RGBA") {
    for (Rgba& colour : std::span(contents.palette.colours).subspan(1)) {
      // MagicaVoxel makes no use of the alpha.
      colour = {chunk.byte(), chunk.byte(), chunk.byte(), 255};
      chunk.byte();
    }
  } else if (kind == "MATL") {
    const std::uint32_t index = chunk.number();
    contents.palette.materials[index] = chunk.rest;
  } else if (kind == "LAYR") {
    const std::uint32_t layer = chunk.number();
    if (chunk.dictionary()["_hidden"] == "1") {
      contents.hidden_layers.insert(layer);
    }
  } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
    const std::uint32_t id = chunk.number();
    contents.nodes[id] = read_node(kind, chunk);
  }
}

VoxFile decode_vox(std::string_view bytes) {
  constexpr std::size_t kHeader = 20;
  if (bytes.size() < kHeader || !bytes.starts_with("VOX ") || bytes.substr(8, 4) != "MAIN") {
    fail("this is not a MagicaVoxel file.");
  }
  Cursor cursor{bytes.substr(kHeader)};
  VoxContents contents;
  contents.palette = usual_palette();
  while (!cursor.rest.empty()) {
    at_place(fmt::format("the chunk at byte {}", bytes.size() - cursor.rest.size()), [&] {
      const std::string_view kind = cursor.take(4);
      const std::uint32_t size = cursor.number();
      const std::uint32_t children = cursor.number();
      read_chunk(kind, {cursor.take(size)}, contents);
      cursor.take(children);
    });
  }
  VoxFile file{contents.palette, {}};
  if (!contents.nodes.empty()) {
    file.pieces = walk_scene(contents);
  } else {
    // Without a scene the models have no places, so they stand in a row.
    for (int x = 0; Voxels & model : contents.models) {
      file.pieces.push_back({"", {x, 0, 0}, std::move(model)});
      x += file.pieces.back().voxels.size[0];
    }
  }
  if (file.pieces.empty()) {
    fail("the file shows no model.");
  }
  return file;
}

}  // namespace

VoxFile read_vox(const Path& path) {
  const std::string bytes = read_file(path);
  return at_place(path.string(), [&] { return decode_vox(bytes); });
}

}  // namespace holm
