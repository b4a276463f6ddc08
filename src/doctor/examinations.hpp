#pragma once

// Each adds its findings, those of one kind in the order of their importance.

#include "doctor/chart.hpp"

namespace holm::doctor {

using Findings = std::vector<Finding>;

/// Modules that never appear or only at a border, and the deny rules to blame.
void find_absences(const Chart& chart, Findings& findings);

/// Families that cannot mix, and the deny rules that part them.
void find_families(const Chart& chart, Findings& findings);

/// Tiles of weight zero without which others cannot appear.
void find_needed_zeros(const Chart& chart, Findings& findings);

/// The deny rule, if any, that cut a chain of tiles, each of which needs the next.
void blame_denials(const Chart& chart, std::span<const Tile> chain, Findings& findings);

/// The deny rule, if any, that parts a family from the main one.
void blame_parting(const Chart& chart, std::span<const Tile> family, Findings& findings);

/// Allow rules that deny rules wholly undo.
void find_overruled(const Chart& chart, Findings& findings);

/// Faces that fit nothing, and near misses.
void find_misfits(const Chart& chart, Findings& findings);

/// Sockets whose words run against those of the tile's other sides.
void find_reversals(const Chart& chart, Findings& findings);

/// Terrains that no tile joins.
void find_missing_transitions(const Chart& chart, Findings& findings);

/// Three tiles around a vertex that no fourth fits.
void find_missing_corners(const Chart& chart, Findings& findings);

/// What shows only in solving: failures, repairs, and modules that no search can surround.
void run_trials(const Chart& chart, const TileModel& laid, int trials, Findings& findings);

/// The mend for a needed tile of weight zero, however it was found.
std::string weight_mend(const Chart& chart, Tile tile);

/// The words that fill all four sides of some tile, each with the first such tile, by word.
std::vector<std::pair<std::string_view, Tile>> terrains_of(const Chart& chart);

}  // namespace holm::doctor
