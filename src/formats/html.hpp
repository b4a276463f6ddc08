#pragma once

// For pages that are one file, with no script and no link out.

#include <string>
#include <string_view>

#include "holm/image.hpp"

namespace holm {

std::string escaped(std::string_view text);

/// For the `src` of an `img`.
std::string data_address(const Image& image);

/// All up to the end of the heading.
std::string page_head(std::string_view title, std::string_view style);

}  // namespace holm
