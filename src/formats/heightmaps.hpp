#pragma once

#include <cstdint>

#include "formats/files.hpp"
#include "holm/raster.hpp"

namespace holm {

/// From 0 at `black` to 65535 at `white`, to the nearest step.
RasterOf<std::uint16_t> quantised(const Raster& raster, float black, float white);

/// Little-endian rows, and nothing else.
void write_r16(const RasterOf<std::uint16_t>& levels, AtomicFile& file);

/// 32-bit floats, the same in red, green and blue.
void write_exr(const Raster& raster, AtomicFile& file);

/// The file that gives a heightmap's size and range.
Path range_file_of(const Path& heightmap);

}  // namespace holm
