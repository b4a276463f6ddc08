#pragma once

// The words with which users name tiles and places.

#include "design/plan.hpp"

namespace holm::design {

/// Names, in which `*` is any text, tags, colours or characters, with commas between. A name means
/// every orientation unless one follows it.
Entries entries_named(const Legend& legend, std::string_view text);

/// For each entry, the sides whose socket has the word, or whose edge has the colour. A kit's
/// sockets are named as `holm check` names them.
std::vector<std::uint16_t> exits_named(const TileMap& map, std::string_view text);

/// How far each cell of the map belongs to a place, from 0 to 1. A place is `all`, `border`, a
/// side, a cell, a box, a place of the start, or a picture; `not` before it gives the rest.
std::vector<float> zone_named(const TileMap& map, const DesignInputs& inputs,
                              std::string_view text);

std::vector<Cell> cells_in(std::span<const float> zone);

}  // namespace holm::design
