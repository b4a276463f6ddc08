#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "holm/control.hpp"

namespace holm::bench {

/// Rows of Markdown.
void print_head(const std::vector<std::string>& fields);
void print_row(const std::vector<std::string>& fields);

std::string figure(double value);

double milliseconds_since(std::chrono::steady_clock::time_point start);

inline Control on_threads(int threads) { return {nullptr, {}, threads}; }

/// The mean milliseconds of `work(1)`, `work(2)` and so on for about a second, after `work(0)`.
template <typename Work>
double mean_milliseconds(const Work& work) {
  work(0);
  const auto start = std::chrono::steady_clock::now();
  std::uint64_t runs = 0;
  while (runs == 0 || milliseconds_since(start) < 1000) {
    work(++runs);
  }
  return milliseconds_since(start) / static_cast<double>(runs);
}

void compare_endless();
void compare_large();
void compare_rules();
void compare_grids();

/// The tables that are not about tiles.
void compare_terrain();
void compare_automata();
void compare_forests();

}  // namespace holm::bench
