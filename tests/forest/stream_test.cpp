// These run under ThreadSanitizer too, so they use holm::core alone.

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <latch>
#include <map>
#include <thread>

#include "holm/error.hpp"
#include "support/woods.hpp"

namespace holm::testing {
namespace {

constexpr ChunkRange kWide{{-100'000, -100'000}, {100'000, 100'000}};

/// What a game would hold. It checks the order of the events.
struct Game {
  std::vector<StreamEvent> poll(Streamer& streamer, const std::vector<Spot>& viewpoints) {
    std::vector<StreamEvent> events = streamer.poll(viewpoints);
    for (const StreamEvent& event : events) {
      EXPECT_TRUE(event.stage == 0 || held.contains({event.chunk, 0}));
      if (event.content.has_value()) {
        EXPECT_TRUE(held.emplace(std::pair(event.chunk, event.stage), event.content).second);
      } else {
        EXPECT_EQ(held.erase({event.chunk, event.stage}), 1);
      }
    }
    return events;
  }

  void settle(Streamer& streamer, const std::vector<Spot>& viewpoints) {
    poll(streamer, viewpoints);
    while (!streamer.settled()) {
      std::this_thread::yield();
      poll(streamer, viewpoints);
    }
  }

  std::map<std::pair<ChunkKey, std::size_t>, std::any> held;
};

double distance_to(ChunkKey chunk, Spot spot) {
  return std::hypot(std::clamp(spot.x, 50.0 * chunk.x, 50.0 * chunk.x + 50) - spot.x,
                    std::clamp(spot.z, 50.0 * chunk.z, 50.0 * chunk.z + 50) - spot.z);
}

TEST(Stream, WorkersGiveWhatDirectCallsGiveAroundEveryViewpoint) {
  ForestRecipe recipe = one_layer(60);
  recipe.layers.push_back({"low", 40});
  recipe.areas[0].layers.push_back({"low", "wood"});
  const Forest forest(recipe);
  Streamer streamer(forest.source(9), {3});
  Game game;
  for (int step = 0; step < 40; ++step) {
    game.poll(streamer, {{30.0 * step, 0}});
  }
  const std::vector<Spot> viewpoints{{0, 0}, {-100'000, 777}};
  game.settle(streamer, viewpoints);
  for (const Spot& spot : viewpoints) {
    const ChunkKey middle = forest.chunk_at(spot);
    const ChunkRange near{{middle.x - 4, middle.z - 4}, {middle.x + 4, middle.z + 4}};
    for (std::int64_t index = 0; index < near.count() * 2; ++index) {
      const ChunkKey chunk = near.at(index / 2);
      const auto layer = static_cast<std::size_t>(index % 2);
      const auto found = game.held.find({chunk, layer + 1});
      const double beyond = distance_to(chunk, spot) - recipe.layers[layer].view;
      EXPECT_TRUE(found != game.held.end() ? beyond < 16 : beyond > 0);
      EXPECT_TRUE(found == game.held.end() || std::any_cast<std::vector<Plant>>(found->second) ==
                                                  forest.plants(9, chunk, layer));
    }
  }
  EXPECT_TRUE(forest.plants(9, {{-9, -9}, {9, 9}}, {nullptr, {}, 3}) ==
              forest.plants(9, {{-9, -9}, {9, 9}}, {nullptr, {}, 1}));
}

TEST(Stream, WithoutThreadsEachPollDoesItsShareNearestFirst) {
  std::vector<double> distances;
  const Spot spot{10, 20};
  Streamer streamer({50,
                     kWide,
                     {0, 200, 60},
                     [&](ChunkKey chunk, std::size_t) {
                       distances.push_back(distance_to(chunk, spot));
                       return std::any(1);
                     }},
                    {0, 3});
  Game game;
  const std::vector<StreamEvent> first = game.poll(streamer, {spot});
  ASSERT_EQ(first.size(), 3);
  EXPECT_EQ(first[2].chunk, (ChunkKey{0, 0}));
  EXPECT_EQ(distances.size(), 3);
  game.settle(streamer, {spot});
  EXPECT_TRUE(std::ranges::is_sorted(distances));
  EXPECT_EQ(distances.size(), game.held.size());
}

TEST(Stream, PollingGoesOnWhileAWorkerIsStuckAndStaleRequestsAreDropped) {
  std::latch started(1);
  std::latch released(1);
  std::atomic<int> made_here = 0;
  Streamer streamer({50, kWide, {300}, [&](ChunkKey chunk, std::size_t) {
                       if (chunk.x < 100 && made_here++ == 0) {
                         started.count_down();
                         released.wait();
                       }
                       return std::any(1);
                     }});
  Game game;
  while (!started.try_wait()) {
    game.poll(streamer, {{0, 0}});
  }
  EXPECT_TRUE(game.poll(streamer, {{50'000, 0}}).empty());
  released.count_down();
  game.settle(streamer, {{50'000, 0}});
  EXPECT_EQ(made_here, 1);
  EXPECT_GT(game.held.begin()->first.first.x, 900);
}

TEST(Stream, MemoryStaysFlatOverAWalkOf100Kilometres) {
  // Every piece of content holds the token, so its count is all that is alive anywhere.
  const auto token = std::make_shared<int>();
  Streamer streamer(
      {50, kWide, {0, 150, 60}, [&](ChunkKey, std::size_t) { return std::any(token); }},
      {2, 1, 16});
  Game game;
  std::int64_t most = 0;
  for (int metres = 0; metres < 100'000; metres += 20) {
    game.poll(streamer, {{0.6 * metres, -0.8 * metres}});
    if (metres % 2000 == 0) {
      game.settle(streamer, {{0.6 * metres, -0.8 * metres}});
    }
    most = std::max<std::int64_t>(most, token.use_count());
  }
  EXPECT_GT(most, 80);
  EXPECT_LT(most, 160);
  game.settle(streamer, {});
  EXPECT_TRUE(game.held.empty());
}

TEST(Stream, AWorkersFailureReachesTheGameAndTheWorldHasEdges) {
  Streamer failing({50, kWide, {10}, [](ChunkKey, std::size_t) -> std::any { throw Error("no"); }});
  Game game;
  EXPECT_THROW(game.settle(failing, {{0, 0}}), Error);
  Streamer small(
      {50, {{-1, -1}, {0, 0}}, {500}, [](ChunkKey, std::size_t) { return std::any(1); }});
  game.settle(small, {{0, 0}});
  EXPECT_EQ(game.held.size(), 4);
}

}  // namespace
}  // namespace holm::testing
