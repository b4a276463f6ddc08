#include "holm/rules.hpp"

#include <unordered_map>

#include "base/fail.hpp"
#include "base/interner.hpp"

namespace holm {
namespace {

template <typename Fits>
Relation::Way way_from_pairs(Tile tiles, const Fits& fits) {
  Relation::Way way;
  Interner lists;
  std::vector<Tile> accepted;
  for (Tile tile = 0; tile < tiles; ++tile) {
    accepted.clear();
    for (Tile other = 0; other < tiles; ++other) {
      if (fits(tile, other)) {
        accepted.push_back(other);
      }
    }
    way.socket.push_back(lists.add(accepted));
    if (way.socket.back() == way.accepts.size()) {
      way.accepts.push_back(accepted);
    }
  }
  return way;
}

Relation::Way way_from_sockets(std::span<const std::uint32_t> own,
                               std::span<const std::uint32_t> facing) {
  Relation::Way way;
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;
  for (const std::uint32_t socket : own) {
    const auto next = static_cast<std::uint32_t>(numbers.size());
    way.socket.push_back(numbers.try_emplace(socket, next).first->second);
  }
  way.accepts.resize(numbers.size());
  for (Tile tile = 0; tile < facing.size(); ++tile) {
    if (const auto found = numbers.find(facing[tile]); found != numbers.end()) {
      way.accepts[found->second].push_back(tile);
    }
  }
  return way;
}

}  // namespace

Relation Relation::from_pairs(Tile tiles, const std::function<bool(Tile, Tile)>& fits) {
  Relation relation;
  relation.forward_ = way_from_pairs(tiles, fits);
  relation.backward_ = way_from_pairs(tiles, [&](Tile b, Tile a) { return fits(a, b); });
  return relation;
}

Relation Relation::from_sockets(std::span<const std::uint32_t> front,
                                std::span<const std::uint32_t> back) {
  if (front.size() != back.size()) {
    fail("{} tiles have a front socket, but {} have a back socket.", front.size(), back.size());
  }
  Relation relation;
  relation.forward_ = way_from_sockets(front, back);
  relation.backward_ = way_from_sockets(back, front);
  return relation;
}

}  // namespace holm
