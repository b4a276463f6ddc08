#pragma once

#include <any>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "holm/chunk.hpp"
#include "holm/scatter.hpp"

namespace holm {

/// A world that is made in chunks, each in stages.
struct StreamSource {
  /// A chunk's side, in metres.
  double side = 0;
  ChunkRange bounds;
  /// For each stage, how near a viewpoint must be to the chunk's nearest point. The first stage is
  /// wanted wherever any other is.
  std::vector<double> views;
  /// It is called on the workers' threads.
  std::function<std::any(ChunkKey, std::size_t stage)> make;
};

struct StreamParams {
  /// With none, `poll` does the work.
  int workers = 1;
  /// Without workers, the stages that one `poll` makes.
  int work = 2;
  /// Workers rest while this many stages wait to be polled.
  int most_waiting = 256;
};

Params describe(StreamParams& params);

struct StreamEvent {
  ChunkKey chunk;
  std::size_t stage = 0;
  /// What `make` gave; or nothing, if the stage is now too far off and should be freed.
  std::any content;
  /// How long `make` took.
  double milliseconds = 0;
};

/// Makes what is near some viewpoints, nearest first, and keeps nothing that it has handed over. A
/// chunk's first stage comes before its others and goes after them. Call it from one thread.
class Streamer {
 public:
  /// Throws `Error` for a view of over 256 chunks.
  explicit Streamer(StreamSource source, const StreamParams& params = {});
  Streamer(Streamer&& other) noexcept;
  Streamer& operator=(Streamer&& other) noexcept;
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  /// Waits for the stages in hand.
  ~Streamer();

  /// Moves the viewpoints, drops requests that they have left behind, and returns what has come
  /// and gone since the last call. It never waits for a worker. A stage goes a quarter of a chunk
  /// beyond its view, so that none flickers. Throws what `make` threw.
  std::vector<StreamEvent> poll(std::span<const Spot> viewpoints);

  /// Whether all that the last viewpoints want has been handed over.
  [[nodiscard]] bool settled() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace holm
