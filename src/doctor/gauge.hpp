#pragma once

#include <optional>

#include "doctor/chart.hpp"
#include "tileset/pairs.hpp"

namespace holm::doctor {

/// How a face differs from one that it does not fit.
struct Miss {
  Tile other = 0;
  /// Orders misses. Up to 1, the two were probably meant to fit.
  double score = 0;
  double distance = 0;
  std::string_view unit;
  /// A clause to follow the names of the two faces.
  std::string difference;
  std::string mend;
};

/// Measures faces against each other: by their words, their edge pixels or their outlines.
class Gauge {
 public:
  explicit Gauge(const Chart& chart);

  /// The nearest face of another module that would not fit this one even without deny rules.
  [[nodiscard]] std::optional<Miss> nearest(Tile tile, Direction direction) const;

 private:
  [[nodiscard]] std::optional<Miss> by_words(Tile tile, Direction direction, Tile other) const;
  [[nodiscard]] std::optional<Miss> by_pixels(Tile tile, Direction direction, Tile other) const;
  [[nodiscard]] std::optional<Miss> by_outline(Tile tile, Direction direction, Tile other) const;

  const Chart* chart_;
  /// By direction and tile; empty where pixels do not decide.
  std::vector<std::vector<Edge>> edges_;
  /// By direction: the tiles that have each distinct face.
  std::vector<std::vector<std::vector<Tile>>> alike_;
};

/// The words from last to first.
std::string reversed_words(std::string_view socket);

}  // namespace holm::doctor
