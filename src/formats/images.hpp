#pragma once

#include <string>
#include <string_view>

#include "holm/image.hpp"
#include "holm/raster.hpp"

namespace holm {

/// Throws `Error` past the limit on pictures that are read.
void check_picture_size(std::size_t width, std::size_t height);

/// Likewise.
Image blank_image(std::size_t width, std::size_t height);

Image decode_png(std::string_view bytes);

/// Throws `Error` for a pixel that is not grey. White is 65535 at any depth.
RasterOf<std::uint16_t> decode_grey_png(std::string_view bytes);

std::string encode_png(const Image& image);

/// A PNG or a JPEG, which are what glTF allows.
Image decode_image(std::string_view bytes);

}  // namespace holm
