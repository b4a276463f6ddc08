#pragma once

// What the page's views show of one step.

#include <map>
#include <mutex>

#include "holm/baked_forest.hpp"
#include "recipe/job.hpp"
#include "workbench/packet.hpp"

namespace holm::workbench {

/// The work again, frame by frame: a solve's candidates, or a film. Throws `Error` if it has none.
Json thinking_of(const Maker& maker, std::uint64_t seed, Packet& packet, const Control& control);

/// Each module, which faces fit each of its own, and the doctor's findings.
Json kit_of(const TileModel& laid, Packet& packet, const Control& control);

/// Lists tiles to choose from, and keeps the pictures of the last legend.
class TileList {
 public:
  /// A label and a picture for each of the entries that is meant.
  Json list(const std::shared_ptr<const Legend>& legend, const std::vector<bool>& entries,
            Packet& packet, const Control& control);

 private:
  std::mutex mutex_;
  std::shared_ptr<const Legend> legend_;
  std::map<Tile, Image> pictures_;
};

/// A forest that streams around the page's runner.
class Walk {
 public:
  Walk(BakedForest forest, std::uint64_t seed);

  /// Its layers, and how far it reaches.
  [[nodiscard]] Json describe() const;
  /// What has come and gone.
  Json poll(const Json& request, Packet& packet);

 private:
  BakedForest baked_;
  Streamer streamer_;
};

}  // namespace holm::workbench
