#include "holm/verify.hpp"
#include "recipe/layers.hpp"
#include "recipe/makers.hpp"

namespace holm {
namespace {

class IslandMaker : public Maker {
 public:
  IslandMaker(IslandGenerator generator, IslandParams params, const OutputParams& output)
      : generator_(std::move(generator)), params_(std::move(params)), output_(output) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    return {{"island", {".png", ".glb", ".json"}},
            {"map", {".csv", ".txt", ".json"}},
            {"navigation", {".glb", ".png"}}};
  }

  [[nodiscard]] std::vector<LayerName> layers() const override {
    return map_layers(*generator_.model().legend);
  }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> /*outputs*/) const override {
    generator_.check(params_);
    return findings_of(generator_.model());
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    Report& report = made.report;
    const auto island = std::make_shared<const Island>(
        timed(report, [&] { return generator_.generate(params_, seed, control); }));
    report.set(island->status, island->explanation, island->metrics, hash(*island));
    offer_map({island, &island->map}, made);
    made.layer = [island, of_map = made.layer](std::string_view name) {
      return name == "scene" ? Layer{.type = LayerType::kScene, .scene = island->scene}
                             : of_map(name);
    };
    made.find_fault = [this, island] { return find_fault(generator_.model(), *island, params_); };
    made.write = [this, island](const Output& output, const Control& stage) {
      if (output.part == "map") {
        save(island->map, output.path, output_, stage);
      } else if (output.part == "navigation") {
        save(navigation_scene(*island), output.path, output_, stage);
      } else {
        save(*island, output.path, output_, stage);
      }
      return true;
    };
    return made;
  }

  void replay(std::uint64_t seed,
              const std::function<void(Solver&, std::span<const Cell>)>& observer) const override {
    (void)generator_.generate(params_, seed, {}, observer);
  }

  [[nodiscard]] const TileModel* tile_model() const override { return &generator_.model(); }

 private:
  IslandGenerator generator_;
  IslandParams params_;
  OutputParams output_;
};

}  // namespace

std::shared_ptr<const Maker> island_maker(IslandGenerator generator, const IslandParams& params,
                                          const OutputParams& output) {
  return std::make_shared<const IslandMaker>(std::move(generator), params, output);
}

}  // namespace holm
