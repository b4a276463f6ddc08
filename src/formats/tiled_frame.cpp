// What the gids of a map mean, and how those of two maps are brought together.

#include <algorithm>

#include "formats/tiled_map.hpp"

namespace holm {
namespace {

using Layers = std::vector<pugi::xml_node>;

/// The place in `to` of the layer that has the same name as `from[index]`, or else `to.size()`.
/// Layers that share a name pair off in order, and so do the layers of two maps that have only one.
std::size_t counterpart(const Layers& from, std::size_t index, const Layers& to) {
  if (from.size() == 1 && to.size() == 1) {
    return 0;
  }
  const auto alike = [name = std::string_view(from[index].attribute("name").value())](
                         pugi::xml_node layer) { return layer.attribute("name").value() == name; };
  auto earlier = std::ranges::count_if(std::span(from).first(index), alike);
  for (std::size_t place = 0; place < to.size(); ++place) {
    if (alike(to[place]) && earlier-- == 0) {
      return place;
    }
  }
  return to.size();
}

/// Prefers the very file, since a map may hold a set both ways.
const TiledFrame::Set* counterpart(const TiledSet& set, const TiledFrame& frame) {
  const TiledFrame::Set* found = nullptr;
  for (const TiledFrame::Set& other : frame.sets) {
    if (other.set.get() == &set) {
      return &other;
    }
    if ((found == nullptr || other.set->path == set.path) && other.set->same_as(set)) {
      found = &other;
    }
  }
  return found;
}

}  // namespace

Orientation orientation_of(Gid gid) {
  const auto* const found = std::ranges::find(kOrientationFlags, gid & kGidFlags & ~kThirdTurn);
  return static_cast<Orientation>(found - kOrientationFlags.begin());
}

std::optional<Stagger> TiledFrame::stagger() const {
  if (shape < Shape::kStaggered) {
    return std::nullopt;
  }
  return Stagger{root().attribute("staggeraxis").value() == std::string_view("x"),
                 root().attribute("staggerindex").value() == std::string_view("even"),
                 shape == Shape::kStaggered};
}

std::vector<pugi::xml_node> TiledFrame::layers() const {
  Layers found = elements_under(root());
  std::erase_if(found, [](pugi::xml_node node) { return !is_named(node, "layer"); });
  return found;
}

const TiledFrame::Set* TiledFrame::set_of(Gid gid) const {
  const auto after = std::ranges::upper_bound(sets, gid & ~kGidFlags, {}, &Set::first);
  return after == sets.begin() ? nullptr : &*std::prev(after);
}

const TiledSet::Tile* TiledFrame::tile_of(Gid gid) const {
  const Set* const owner = set_of(gid);
  if (owner == nullptr) {
    return nullptr;
  }
  const auto tile = owner->set->tiles.find((gid & ~kGidFlags) - owner->first);
  return tile == owner->set->tiles.end() ? nullptr : &tile->second;
}

void TiledFrame::add_set(const std::shared_ptr<const TiledSet>& set) {
  Gid first = 1;
  if (!sets.empty()) {
    const auto& tiles = sets.back().set->tiles;
    first = sets.back().first + (tiles.empty() ? 1 : tiles.rbegin()->first + 1);
  }
  if (!set->tiles.empty() && ((first + set->tiles.rbegin()->first) & kGidFlags) != 0) {
    fail("{}: there are no tile ids left for the tile set \"{}\".", name, set->name);
  }
  pugi::xml_node last;
  for (const pugi::xml_node node : root().children("tileset")) {
    last = node;
  }
  pugi::xml_document reference;
  set_attribute(reference.append_child("tileset"), "source", set->path.generic_string().c_str());
  const pugi::xml_node model = set->path.empty() ? set->node : reference.first_child();
  set_attribute(last.empty() ? root().prepend_copy(model) : root().insert_copy_after(model, last),
                "firstgid", first);
  sets.push_back({first, set});
}

void TiledFrame::adopt(const TiledFrame& other) {
  for (const Set& theirs : other.sets) {
    if (counterpart(*theirs.set, *this) == nullptr) {
      add_set(theirs.set);
    }
  }
  const Layers own = layers();
  const Layers theirs = other.layers();
  pugi::xml_node below;
  for (std::size_t index = 0; index < theirs.size(); ++index) {
    if (const std::size_t place = counterpart(theirs, index, own); place < own.size()) {
      below = own[place];
      continue;
    }
    if (!below.empty()) {
      below = below.parent().insert_copy_after(theirs[index], below);
    } else if (!own.empty()) {
      below = own.front().parent().insert_copy_before(theirs[index], own.front());
    } else {
      below = root().append_copy(theirs[index]);
    }
    // Tiled gives a new id to a layer that has none.
    below.remove_attribute("id");
  }
}

StackTranslator::StackTranslator(const TiledFrame& from, const TiledFrame& to)
    : from_(&from), layer_count_(to.layers().size()) {
  const Layers own = from.layers();
  const Layers theirs = to.layers();
  for (std::size_t index = 0; index < own.size(); ++index) {
    // A lone layer may have paired off with the first before others were adopted.
    const std::size_t place = counterpart(own, index, theirs);
    layers_.push_back(place < theirs.size() ? place : 0);
  }
  for (const TiledFrame::Set& set : from.sets) {
    const TiledFrame::Set* const same = counterpart(*set.set, to);
    firsts_.push_back(same != nullptr ? same->first : 0);
  }
}

Stack StackTranslator::operator()(std::span<const Gid> stack) const {
  Stack result(layer_count_);
  for (std::size_t layer = 0; layer < stack.size(); ++layer) {
    if (const TiledFrame::Set* const set = from_->set_of(stack[layer]); set != nullptr) {
      result[layers_[layer]] =
          stack[layer] - set->first + firsts_[static_cast<std::size_t>(set - from_->sets.data())];
    }
  }
  return result;
}

}  // namespace holm
