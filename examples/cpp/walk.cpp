// Streams Holm's own forest around a walker, as a game would: holm_walk [KILOMETRES]

#include <holm/forest_io.hpp>
#include <iostream>
#include <map>
#include <thread>

int main(int count, char** values) try {
  const double metres = 1000 * (count > 1 ? std::stod(values[1]) : 1);
  const holm::Forest forest(holm::load_forest().recipe);
  holm::Streamer streamer(forest.source(/*seed=*/7));
  std::map<std::pair<holm::ChunkKey, std::size_t>, std::any> held;
  std::size_t plants = 0;
  holm::Spot walker;
  while (walker.x < metres) {
    walker.x += streamer.settled() ? 10 : 0;
    for (holm::StreamEvent& event : streamer.poll({&walker, 1})) {
      if (const auto* layer = std::any_cast<std::vector<holm::Plant>>(&event.content)) {
        plants += layer->size();
      }
      if (event.content.has_value()) {
        held[{event.chunk, event.stage}] = std::move(event.content);
      } else {
        held.erase({event.chunk, event.stage});
      }
    }
    std::this_thread::yield();
  }
  std::cout << "Passed " << plants << " plants, and holds " << held.size() << " stages.\n";
  return plants > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
