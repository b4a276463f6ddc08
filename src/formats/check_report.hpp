#pragma once

// The reports of `holm check`.

#include <string>

#include "holm/doctor.hpp"

namespace holm {

/// The modules, what fits each face and why, and last the findings, for people.
std::string check_text(const TileModel& model, const Diagnosis& diagnosis);

/// The same with every tile and pair, as one line of JSON.
std::string check_json(const TileModel& model, const Diagnosis& diagnosis);

/// The same as one page that holds its own pictures.
std::string check_html(const TileModel& model, const Diagnosis& diagnosis, std::string_view title);

}  // namespace holm
