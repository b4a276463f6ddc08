// The operations on masks and numbers.

#include <numeric>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "field/raster_ops.hpp"
#include "recipe/layers.hpp"
#include "recipe/operation.hpp"
#include "recipe/step.hpp"

namespace holm {
namespace {

constexpr auto kCombinations = names("any", "all", "add", "subtract", "multiply", "mean");

struct Fields {
  std::string layer;
  std::vector<std::string> layers;
  std::optional<double> least;
  std::optional<double> most;
  Combination how = Combination::kAny;
  Size size;
  std::vector<double> from;
  std::vector<double> to{0, 1};
};

std::shared_ptr<const Maker> layer_maker(LayerType type, std::function<Layer()> compute) {
  return operation(
      {{"layer", {".png"}}}, {{"layer", type}},
      [compute = std::move(compute)](std::uint64_t /*seed*/) {
        const auto layer = std::make_shared<const Layer>(compute());
        const std::vector<float>& values = layer->values.values;
        const double mean =
            std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
        std::vector<Metric> metrics{{"share", mean}};
        if (layer->type != LayerType::kMask) {
          const auto [least, most] = range_of(layer->values);
          metrics = {{"mean", mean}, {"min", least}, {"max", most}};
        }
        Made made;
        made.report.set(Status::kSolved, "", metrics, hash_of(values, layer->values.width));
        made.layer = [layer](std::string_view /*name*/) { return *layer; };
        made.write = [layer](const Output& output, const Control& control) {
          save_layer(layer->values, output.path, control);
          return true;
        };
        return made;
      });
}

std::shared_ptr<const Layer> input_of(const Fields& fields, const Sources& sources,
                                      LayerType type = LayerType::kNumbers) {
  return sources.layer(needed(fields.layer, "layer"), type);
}

std::shared_ptr<const Maker> threshold_maker(const Fields& fields, const Call& /*call*/,
                                             const Sources& sources) {
  const double least = fields.least.value_or(-HUGE_VAL);
  const double most = fields.most.value_or(HUGE_VAL);
  if ((!fields.least && !fields.most) || least > most) {
    fail("it needs least, most or both, with least no more than most.");
  }
  return layer_maker(LayerType::kMask, [layer = input_of(fields, sources), least, most] {
    return threshold(*layer, least, most);
  });
}

std::shared_ptr<const Maker> invert_maker(const Fields& fields, const Call& /*call*/,
                                          const Sources& sources) {
  const auto layer = input_of(fields, sources);
  return layer_maker(layer->type, [layer] { return invert(*layer); });
}

std::shared_ptr<const Maker> combine_maker(const Fields& fields, const Call& /*call*/,
                                           const Sources& sources) {
  if (fields.layers.size() < 2) {
    fail("it needs two layers or more, as in layers = [\"@a\", \"@b\"].");
  }
  std::vector<Layer> layers;
  std::vector<Layer> types;
  for (const std::string& name : fields.layers) {
    layers.push_back(*sources.layer(needed(name, "layers"), LayerType::kNumbers));
    types.push_back({layers.back().type});
  }
  return layer_maker(combine(types, fields.how).type,
                     [all = std::move(layers), how = fields.how] { return combine(all, how); });
}

std::shared_ptr<const Maker> distance_maker(const Fields& fields, const Call& /*call*/,
                                            const Sources& sources) {
  return layer_maker(LayerType::kNumbers, [layer = input_of(fields, sources, LayerType::kMask)] {
    return distance(*layer);
  });
}

std::shared_ptr<const Maker> resample_maker(const Fields& fields, const Call& /*call*/,
                                            const Sources& sources) {
  constexpr int kLongest = 8193;
  const Size size = squared(fields.size);
  if (size.width == 0 || size.depth != 0 || std::max(size.width, size.height) > kLongest) {
    fail("it needs a size, W or WxH, of at most {} a side.", kLongest);
  }
  const auto layer = input_of(fields, sources);
  return layer_maker(layer->type, [layer, size] {
    return resample(*layer, static_cast<std::size_t>(size.width),
                    static_cast<std::size_t>(size.height));
  });
}

std::shared_ptr<const Maker> rescale_maker(const Fields& fields, const Call& /*call*/,
                                           const Sources& sources) {
  if (fields.to.size() != 2 || (fields.from.size() != 2 && !fields.from.empty())) {
    fail("from and to each take two numbers.");
  }
  return layer_maker(
      LayerType::kNumbers, [layer = input_of(fields, sources), from = fields.from, to = fields.to] {
        const auto [least, most] = range_of(layer->values);
        return rescale(*layer, {from.empty() ? least : from[0], from.empty() ? most : from[1]},
                       {to[0], to[1]});
      });
}

}  // namespace

std::vector<Step> layer_steps() {
  const auto fields = std::make_shared<Fields>();
  const Param layer{"layer", &fields->layer,
                    "A mask or numbers: a layer, or a grey PNG from 0 to 1."};
  const auto step = [&](std::string_view name, std::string_view summary, Params params, auto make) {
    return Step{{name, summary, "", "", Inputs::kNone, "", std::move(params)}, with(fields, make)};
  };
  constexpr double kFar = 1e9;
  return {
      step("threshold", "A mask of the values in a range.",
           {layer,
            {"least", &fields->least, "The least value that counts.", "", -kFar, kFar},
            {"most", &fields->most, "The greatest value that counts.", "", -kFar, kFar}},
           threshold_maker),
      step("invert", "One less each value, so the rest of a mask.", {layer}, invert_maker),
      step("combine", "Several layers as one, at the size of the largest.",
           {{"layers", &fields->layers, "Masks or numbers."},
            {"how", Choice(&fields->how, kCombinations),
             "Any is the greatest value, and all the least. Masks stay a mask, except under add "
             "and mean."}},
           combine_maker),
      step("distance",
           "How far each point is from a mask: in metres on a terrain, and else in cells.",
           {{"layer", &fields->layer, "A mask."}}, distance_maker),
      step("resample", "A layer at another size.",
           {layer, {"size", &fields->size, "The new size.", "points"}}, resample_maker),
      step(
          "rescale", "Numbers moved from one range to another.",
          {layer,
           {"from", &fields->from, "Two values. Without it, the least and the greatest.", "", -kFar,
            kFar},
           {"to", &fields->to, "What they become. No result lies outside these.", "", -kFar, kFar}},
          rescale_maker),
  };
}

}  // namespace holm
