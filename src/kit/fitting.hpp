#pragma once

#include <span>

#include "kit/builder.hpp"
#include "tileset/evidence.hpp"

namespace holm::kit {

/// Which tiles fit: by their sockets, then by the artist's rules. `settings` is by module.
/// The rules are kept in `evidence`.
std::vector<Relation> relations_of(const Legend& legend, const Builder& builder, bool cube,
                                   bool empty_faces_meet, std::span<const PieceSettings> settings,
                                   std::span<const PairRule> rules,
                                   std::span<const std::string_view> names, Evidence& evidence);

/// Sets what may lie at a map's borders, and which tiles maps leave out, with notes to say so.
void limit_maps(const Kit& kit, const Builder& builder, TileModel& model);

}  // namespace holm::kit
