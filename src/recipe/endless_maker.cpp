#include "recipe/endless_maker.hpp"

#include <fmt/format.h>

#include "holm/verify.hpp"
#include "recipe/layers.hpp"

namespace holm {
namespace {

class EndlessMaker : public Maker {
 public:
  EndlessMaker(TileModel model, const MapParams& params, Origin origin, const OutputParams& output)
      : generator_(model, params),
        finite_(map_maker(std::move(model), params, output)),
        origin_(origin),
        output_(output) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    return {{"map", map_extensions(*generator_.model().legend)}};
  }

  [[nodiscard]] std::vector<std::string_view> usual_extensions() const override {
    return finite_->usual_extensions();
  }

  [[nodiscard]] std::vector<LayerName> layers() const override { return finite_->layers(); }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override {
    constexpr double kNoticeable = 0.5;
    std::vector<std::string> notes = finite_->check(outputs);
    if (generator_.repetition() > kNoticeable) {
      notes.push_back(
          fmt::format("About {:.0f}% of this map repeats itself: the rules leave little choice "
                      "within a closed rim, or --budget is too small to find any.",
                      100 * generator_.repetition()));
    }
    return notes;
  }

  [[nodiscard]] std::uint64_t most_at_once() const override { return finite_->most_at_once(); }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto result = std::make_shared<const TileResult>(
        timed(made.report, [&] { return generator_.map(seed).window(origin_, control); }));
    made.report.set(result->status, result->explanation, result->metrics, hash(result->map));
    offer_map({result, &result->map}, made);
    made.find_fault = [this, result] { return find_fault(generator_.model(), result->map); };
    made.write = [this, result](const Output& output, const Control& stage) {
      save(result->map, output.path, output_, stage);
      return true;
    };
    return made;
  }

  [[nodiscard]] const TileModel* tile_model() const override { return &generator_.model(); }

 private:
  EndlessGenerator generator_;
  /// For a map of the window's size.
  std::shared_ptr<const Maker> finite_;
  Origin origin_;
  OutputParams output_;
};

}  // namespace

std::shared_ptr<const Maker> endless_maker(TileModel model, const MapParams& params, Origin origin,
                                           const OutputParams& output) {
  return std::make_shared<const EndlessMaker>(std::move(model), params, origin, output);
}

}  // namespace holm
