#pragma once

// What the TOML files of tile sets and kits have in common.

#include "formats/toml_file.hpp"
#include "holm/tileset.hpp"

namespace holm {

/// Throws `Error` if the file says that it is of a version that this release does not read.
void check_version(const toml::table& document);

/// `[[allow]]` and `[[deny]]`.
std::vector<PairRule> read_rules(const TomlTable& top);

/// `[subsets]`.
std::vector<Subset> read_subsets(const TomlTable& top);

/// Sets from the file each parameter that the caller left unset or off.
void read_unset(const TomlTable& top, const Params& params);

}  // namespace holm
