#pragma once

#include "survey/analysis.hpp"

namespace holm {

/// To four significant digits, or whole.
std::string figure_of(double value);

// Each is an HTML figure with an SVG in it. The series vary.

std::string histogram(const Series& series);
std::string scatter_plot(const Series& across, const Series& up);

}  // namespace holm
