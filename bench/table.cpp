#include "table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iostream>

namespace holm::bench {

void print_row(const std::vector<std::string>& fields) {
  std::cout << fmt::format("| {} |\n", fmt::join(fields, " | ")) << std::flush;
}

void print_head(const std::vector<std::string>& fields) {
  print_row(fields);
  std::vector<std::string> rule(fields.size(), "--:");
  rule.front() = "---";
  print_row(rule);
}

std::string figure(double value) {
  if (!std::isfinite(value)) {
    return "none";
  }
  return value < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

double milliseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace holm::bench
