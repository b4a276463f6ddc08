#pragma once

#include "formats/files.hpp"
#include "holm/io.hpp"

// Each function that takes `files` adds to it every file that it reads.

namespace holm {

/// How the notes of a model start that do not hold for a map that is filled in.
inline constexpr std::string_view kLeftBehind = "A new map leaves behind";

/// A `.tmx` or `.tmj`, or a `.json` that holds a Tiled map.
bool is_tiled_map(const Path& path);

/// Likewise a `.tsx`, `.tsj` or `.json`.
bool is_tiled_set(const Path& path);

/// The overlapping model of these maps.
TileModel load_tiled_patterns(std::span<const Path> maps, std::span<const Path> counters,
                              const OverlapParams& params, std::vector<Path>& files);

/// The tiled model of a map's pairs, or of a Wang set.
TileModel load_tiled_rules(const Path& path, const LoadParams& params, std::vector<Path>& files);

/// A map over the model's legend, whose stacks are matched by tile set and layer name. A cell that
/// is blank on all layers is the blank entry, or free if there is none. Named objects are places.
/// Maps saved with the draft's legend keep all else that the file has.
Draft load_tiled_draft(const Path& path, const TileModel& model, std::vector<Path>& files);

/// The text of a `.tmx` or `.tmj` file at `path`, for a map whose legend came from Tiled's files.
std::string tiled_text(const TileMap& map, const Path& path);

/// Such a map's tile and image layers as Tiled draws them; nothing if the picture is too large.
std::optional<Image> draw_tiled(const TileMap& map);

}  // namespace holm
