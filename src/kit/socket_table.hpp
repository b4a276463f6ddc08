#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "kit/outline.hpp"

namespace holm::kit {

/// Numbers outlines, so that those of one shape and colour, within the tolerances, are one socket
/// however they are divided into edges.
class SocketTable {
 public:
  explicit SocketTable(const Frame& frame) : frame_(frame) {}

  /// The socket of an outline that is not empty.
  std::uint32_t add(Outline outline, bool level);

  /// The socket that a side has once its module is given this orientation.
  std::uint32_t oriented(std::uint32_t socket, Side side, Orientation orientation);

  /// The least tolerances at which two outlines agree, and no less than the frame's.
  struct Gap {
    float distance;
    int colour;
  };

  /// Nothing if either socket is not an outline, or the two are more than `reach` apart.
  [[nodiscard]] std::optional<Gap> gap(std::uint32_t socket, std::uint32_t other,
                                       float reach) const;

  [[nodiscard]] const Frame& frame() const { return frame_; }

  /// One past the last socket.
  [[nodiscard]] std::uint32_t end() const {
    return kFirst + static_cast<std::uint32_t>(entries_.size());
  }

 private:
  static constexpr std::uint32_t kFirst = Kit::kSolid + 1;

  struct Entry {
    Outline outline;
    Box box;
    bool level;
  };

  static bool agree(const Entry& one, const Entry& other, const Frame& frame);

  Frame frame_;
  std::vector<Entry> entries_;
  /// By a sum of their bounds, so that an outline is compared only with those of about its size.
  std::multimap<float, std::uint32_t> by_size_;
  std::map<std::pair<std::uint32_t, Orientation>, std::uint32_t> oriented_;
};

}  // namespace holm::kit
