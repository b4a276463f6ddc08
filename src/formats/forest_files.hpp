#pragma once

#include "formats/writers.hpp"
#include "holm/forest_io.hpp"

namespace holm {

std::vector<ResultPart> forest_parts();

/// Throws `Error` if the file cannot hold so many chunks.
void check_forest_file(const Path& path, const ChunkRange& range);

void write_forest_database(const BakedForest& baked, AtomicFile& file);

/// Appends a number with this many decimals, of up to 15 digits in all. It is several times faster
/// than a library's, which allows for any number.
void append_fixed(std::string& text, double value, int decimals);

/// Writes `line(text, index)` for each index in order, having made the text on threads.
void write_lines(std::size_t count, const Control& control, AtomicFile& file,
                 const std::function<void(std::string&, std::size_t)>& line);

/// examples/forest/forest.toml, which is compiled in.
std::string_view own_forest_toml();

}  // namespace holm
