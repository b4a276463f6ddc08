#pragma once

#include "formats/toml_file.hpp"
#include "holm/kit.hpp"

namespace holm {

/// Adds a kit's TOML settings to it, and to the parameters that are unset. See docs/kits.md.
void read_kit_settings(const toml::table& document, KitSource& kit, KitParams& params);

}  // namespace holm
