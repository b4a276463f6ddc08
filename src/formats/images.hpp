#pragma once

#include <string_view>

#include "holm/image.hpp"

namespace holm {

/// Throws `Error` if it would be past the limit on pictures that are read.
Image blank_image(std::size_t width, std::size_t height);

Image decode_png(std::string_view bytes);

/// A PNG or a JPEG, which are what glTF allows.
Image decode_image(std::string_view bytes);

}  // namespace holm
