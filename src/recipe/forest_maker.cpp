#include <algorithm>
#include <numbers>

#include "base/hash.hpp"
#include "formats/forest_files.hpp"
#include "holm/verify.hpp"
#include "recipe/makers.hpp"
#include "render/forest_picture.hpp"

namespace holm {
namespace {

class ForestMaker : public Maker {
 public:
  ForestMaker(BakedForest empty, ForestOutputParams output)
      : empty_(std::move(empty)), output_(std::move(output)) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override { return forest_parts(); }

  [[nodiscard]] std::vector<LayerName> layers() const override {
    return {{"scene", LayerType::kScene}, {"points", LayerType::kPoints}};
  }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override {
    for (const Output& output : outputs) {
      check_forest_file(output.path, empty_.range);
    }
    return empty_.forest.notes();
  }

  [[nodiscard]] std::uint64_t most_at_once() const override {
    return 100'000 / static_cast<std::uint64_t>(empty_.range.count());
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto baked = std::make_shared<BakedForest>(empty_);
    const ForestRecipe& recipe = empty_.forest.recipe();
    baked->seed = seed;
    baked->plants =
        timed(made.report, [&] { return baked->forest.plants(seed, baked->range, control); });
    const auto chunks = static_cast<double>(baked->range.count());
    std::vector<Metric> metrics{{"chunks", chunks},
                                {"plants", static_cast<double>(baked->plants.size())}};
    for (std::size_t layer = 0; layer < recipe.layers.size(); ++layer) {
      metrics.push_back(
          {recipe.layers[layer].name + "_per_chunk",
           static_cast<double>(std::ranges::count(baked->plants, layer, &Plant::layer)) / chunks});
    }
    made.report.set(Status::kSolved, "", metrics, hash(baked->plants));
    made.layer = [baked](std::string_view name) {
      if (name == "scene") {
        return Layer{.type = LayerType::kScene, .scene = plant_scene(*baked, baked->plants, {})};
      }
      Layer layer{LayerType::kPoints};
      std::ranges::transform(baked->plants, std::back_inserter(layer.points),
                             [](const Plant& plant) { return Spot{plant.x, plant.z}; });
      return layer;
    };
    made.find_fault = [baked, &recipe] { return find_fault(baked->plants, recipe.params.overlap); };
    made.write = [this, baked](const Output& output, const Control& stage) {
      save(*baked, output.path, output.part, output_, stage);
      return true;
    };
    return made;
  }

  [[nodiscard]] const BakedForest* forest() const override { return &empty_; }

 private:
  BakedForest empty_;
  ForestOutputParams output_;
};

class ScatterMaker : public Maker {
 public:
  ScatterMaker(ScatterParams params, ScatterInputs inputs, int picture_width)
      : params_(std::move(params)),
        inputs_(std::move(inputs)),
        picture_width_(picture_width),
        area_(scatter_area(params_, inputs_)) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    return {{"points", {".png", ".csv", ".json"}}};
  }

  [[nodiscard]] std::vector<LayerName> layers() const override {
    return {{"points", LayerType::kPoints}};
  }

  [[nodiscard]] std::uint64_t most_at_once() const override {
    return static_cast<std::uint64_t>(std::min(1e3, 5e7 / squares()));
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto spots = std::make_shared<const std::vector<Spot>>(
        timed(made.report, [&] { return scatter(params_, inputs_, seed, control); }));
    const auto count = static_cast<double>(spots->size());
    const double open = inputs_.mask.cells() > 0 ? inputs_.mask.share() : 1;
    made.report.set(Status::kSolved, "",
                    {{"points", count},
                     {"density", open > 0 ? count * std::numbers::pi / 4 / squares() / open : 0}},
                    hash_of(*spots));
    made.layer = [spots](std::string_view /*name*/) {
      return Layer{.type = LayerType::kPoints, .points = *spots};
    };
    made.find_fault = [this, spots] {
      return find_fault(*spots, params_.spacing, inputs_.fixed.size());
    };
    made.write = [this, spots](const Output& output, const Control& stage) {
      save(*spots, params_, inputs_, output.path, picture_width_, stage);
      return true;
    };
    return made;
  }

 private:
  [[nodiscard]] double squares() const {
    return (area_.second.x - area_.first.x) * (area_.second.z - area_.first.z) /
           (params_.spacing * params_.spacing);
  }

  ScatterParams params_;
  ScatterInputs inputs_;
  int picture_width_;
  std::pair<Spot, Spot> area_;
};

}  // namespace

std::shared_ptr<const Maker> forest_maker(BakedForest empty, const ForestOutputParams& output) {
  return std::make_shared<const ForestMaker>(std::move(empty), output);
}

std::shared_ptr<const Maker> scatter_maker(const ScatterParams& params, ScatterInputs inputs,
                                           int picture_width) {
  return std::make_shared<const ScatterMaker>(params, std::move(inputs), picture_width);
}

}  // namespace holm
