// What users may ask of an endless map.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "holm/endless.hpp"

namespace holm {
namespace {

void refuse_if(bool given, std::string_view flag, std::string_view reason) {
  if (given) {
    fail("--{} cannot go with --endless: {}. Leave one out.", flag, reason);
  }
}

void check_everywhere(std::string_view flag, const std::vector<std::string>& rules) {
  for (const std::string& rule : rules) {
    const std::size_t mark = rule.find('=');
    if (mark != std::string::npos && trim(std::string_view(rule).substr(0, mark)) != "all") {
      fail(
          "--{} {} cannot go with --endless: each window would have that place somewhere else. "
          "Only --{} all=... can.",
          flag, rule, flag);
    }
  }
}

void check_rules(const DesignParams& params) {
  constexpr std::string_view kCount = "a count needs a whole map";
  constexpr std::string_view kRegion = "no window can tell whether regions join beyond it";
  constexpr std::string_view kStart = "it needs a start, which has an end";
  refuse_if(!params.least.empty(), "least", kCount);
  refuse_if(!params.most.empty(), "most", kCount);
  refuse_if(
      !params.share.empty(), "share",
      "a share is counted over a whole map; --weight all=TILES*FACTOR makes tiles more common");
  refuse_if(!params.apart.empty(), "apart", "a block sees only the cells that touch it");
  refuse_if(!params.connect.empty(), "connect", kRegion);
  refuse_if(!params.exits.empty(), "exits", kRegion);
  refuse_if(!params.path.empty(), "path", kRegion);
  refuse_if(!params.loops, "no-loops", "a loop may close beyond any window");
  refuse_if(!params.cut.empty(), "cut", "each window would have that place somewhere else");
  refuse_if(params.heal, "heal", kStart);
  refuse_if(!params.reroll.empty(), "reroll", kStart);
  refuse_if(!params.lock.empty(), "lock", kStart);
  check_everywhere("pin", params.pin);
  check_everywhere("ban", params.ban);
  check_everywhere("weight", params.weight);
}

}  // namespace

Params describe(EndlessParams& params) {
  constexpr double kFarthest = 1e15;
  return {{"endless", &params.endless,
           "Make a window on a map without end. Windows of one seed agree wherever they overlap."},
          {"origin", &params.origin,
           "X,Y of the window's top-left cell; for cubes, X,Z. Without it, 0,0.", "cells",
           -kFarthest, kFarthest}};
}

Origin origin_of(const EndlessParams& params) {
  check_params(params);
  const std::vector<double> origin = params.origin.empty() ? std::vector{0.0, 0.0} : params.origin;
  if (!params.endless || origin.size() != 2 ||
      std::ranges::any_of(origin, [](double at) { return at != std::floor(at); })) {
    fail("--origin takes two whole numbers, X,Y or for cubes X,Z, and goes with --endless.");
  }
  return {static_cast<std::int64_t>(origin[0]), static_cast<std::int64_t>(origin[1])};
}

TileModel ruled_everywhere(TileModel model, const DesignParams& params) {
  check_rules(params);
  MapParams one_cell;
  one_cell.size = {1, 1, 1};
  const Design design = design_of(model, one_cell, params);
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    const std::span<const std::uint32_t> shown = model.pattern(tile);
    for (const Design::Weight& weight : design.weights) {
      model.rules.weights[tile] *= weight.entries[shown.front()] ? weight.factors.front() : 1;
    }
    const auto allows = [&](const Design::Limit& limit) {
      return std::ranges::all_of(shown, [&](std::uint32_t entry) { return limit.entries[entry]; });
    };
    if (!std::ranges::all_of(design.limits, allows)) {
      model.left_out.push_back(tile);
      std::ranges::for_each(model.borders,
                            [&](std::vector<Tile>& tiles) { std::erase(tiles, tile); });
    }
  }
  return model;
}

}  // namespace holm
