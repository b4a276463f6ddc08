#include "design/network.hpp"

namespace holm::design {

Network::Network(const Mender& mender, const Design::Paths& paths)
    : plan_(&mender.plan()),
      neighbours_(&plan_->neighbours),
      paths_(&paths),
      shown_(&mender.shown()),
      labels_(plan_->cells()),
      slots_(plan_->cells(), kNoPart) {}

void Network::survey() {
  parts_.reset(0);
  loops_.clear();
  std::vector<Cell> firsts;
  std::vector<Cell> sizes;
  for (Cell cell = 0; cell < plan_->cells(); ++cell) {
    const unsigned exits = exits_at(cell);
    std::uint32_t label = kNoPart;
    // Each link is seen from its later end.
    for (unsigned side = 0; side < neighbours_->sides() && exits != 0; ++side) {
      const Cell other = neighbours_->of(cell, side);
      if (other >= cell || !meet(exits, exits_at(other), {cell, side})) {
        continue;
      }
      if (label == kNoPart) {
        label = labels_[other];
      } else if ((label == labels_[other] || !parts_.join(label, labels_[other])) &&
                 !paths_->loops) {
        loops_.push_back({cell, side});
      }
    }
    if (exits != 0 && label == kNoPart) {
      label = static_cast<std::uint32_t>(parts_.add());
      firsts.push_back(cell);
      sizes.push_back(0);
    }
    labels_[cell] = label;
    if (exits != 0) {
      ++sizes[label];
    }
  }
  lesser_.clear();
  for (std::size_t label = 0; label < sizes.size(); ++label) {
    sizes[parts_.find(label)] += std::exchange(sizes[label], 0);
  }
  const auto largest = std::ranges::max_element(sizes);
  for (auto size = sizes.begin(); size != sizes.end(); ++size) {
    if (*size > 0 && size != largest) {
      lesser_.push_back(firsts[static_cast<std::size_t>(size - sizes.begin())]);
    }
  }
}

void Network::link_nodes(const Patch& patch, Effect& effect) {
  nodes_.clear();
  for (const Cell cell : patch.cells) {
    slots_[cell] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({cell, plan_->counts(cell) ? paths_->exits[patch.before[nodes_.size()]] : 0U,
                      exits_at(cell),
                      std::ranges::find(paths_->places, cell) != paths_->places.end()});
  }
  patch_nodes_ = nodes_.size();
  before_.reset(patch_nodes_);
  after_.reset(patch_nodes_);
  int loops = 0;
  for (std::uint32_t index = 0; index < patch_nodes_; ++index) {
    const Node node = nodes_[index];
    for (unsigned sides = (node.before | node.after) & ((1U << neighbours_->sides()) - 1);
         sides != 0; sides &= sides - 1) {
      const auto side = static_cast<unsigned>(std::countr_zero(sides));
      const Cell next = neighbours_->of(node.cell, side);
      if (slots_[next] == kNoPart && exits_at(next) != 0) {
        slots_[next] = static_cast<std::uint32_t>(before_.add());
        after_.add();
        nodes_.push_back({next, exits_at(next), exits_at(next), true});
      }
      if (const std::uint32_t other = slots_[next]; other != kNoPart && other > index) {
        loops -= meet(node.before, nodes_[other].before, {node.cell, side}) &&
                         !before_.join(index, other)
                     ? 1
                     : 0;
        loops +=
            meet(node.after, nodes_[other].after, {node.cell, side}) && !after_.join(index, other)
                ? 1
                : 0;
      }
    }
  }
  effect.loop_within = loops > 0;
  for (const Node& node : nodes_) {
    slots_[node.cell] = kNoPart;
  }
}

Network::Effect Network::effect_of(const Patch& patch) {
  Effect effect;
  link_nodes(patch, effect);
  fixed_before_.assign(nodes_.size(), kNoPart);
  fixed_after_.assign(nodes_.size(), kNoPart);
  merges_.clear();
  const auto merged_part = [&](std::uint32_t node) {
    std::uint32_t part = part_of(nodes_[node].cell);
    for (const auto& [gone, kept] : merges_) {
      part = part == gone ? kept : part;
    }
    return part;
  };
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    if (!nodes_[node].fixed) {
      continue;
    }
    const std::uint32_t was_with = std::exchange(fixed_before_[before_.find(node)], node);
    const std::uint32_t is_with = std::exchange(fixed_after_[after_.find(node)], node);
    effect.splits =
        effect.splits || (was_with != kNoPart && after_.find(was_with) != after_.find(node));
    effect.joins =
        effect.joins || (is_with != kNoPart && before_.find(is_with) != before_.find(node));
    if (was_with == kNoPart && is_with != kNoPart) {
      const std::pair merge(merged_part(node), merged_part(is_with));
      effect.loop_through = effect.loop_through || merge.first == merge.second;
      effect.parts -= merge.first != merge.second ? 1 : 0;
      merges_.push_back(merge);
    }
  }
  // Parts with nothing fixed in them lie wholly within the patch.
  for (std::uint32_t node = 0; node < patch_nodes_; ++node) {
    const bool was =
        nodes_[node].before != 0 && before_.find(node) == node && fixed_before_[node] == kNoPart;
    const bool is =
        nodes_[node].after != 0 && after_.find(node) == node && fixed_after_[node] == kNoPart;
    effect.parts += static_cast<int>(is) - static_cast<int>(was);
  }
  return effect;
}

void Network::keep() {
  for (const auto& [gone, kept] : merges_) {
    parts_.join(gone, kept);
  }
  // A group is named by its first node, which so has its label before the others need it.
  for (std::uint32_t node = 0; node < patch_nodes_; ++node) {
    const std::size_t first = after_.find(node);
    const std::uint32_t known = fixed_after_[first];
    std::uint32_t& label = labels_[nodes_[node].cell];
    if (nodes_[node].after == 0) {
      label = kNoPart;
    } else if (known != kNoPart || first != node) {
      label = labels_[nodes_[known != kNoPart ? known : first].cell];
    } else {
      label = static_cast<std::uint32_t>(parts_.add());
    }
  }
}

}  // namespace holm::design
