#include "base/fail.hpp"

#include "recipe/makers.hpp"
#include "render/life_picture.hpp"

namespace holm {
namespace {

class LifeMaker : public Maker {
 public:
  LifeMaker(std::optional<Pattern> pattern, LifeParams params) : params_(std::move(params)) {
    if (pattern) {
      given_ = starting_pattern(std::move(pattern), params_, 0);
    }
  }

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    return {{"pattern", {".png", ".rle", ".cells", ".gif"}}};
  }

  [[nodiscard]] std::vector<LayerName> layers() const override {
    return {{"cells", LayerType::kMask}};
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto steps = static_cast<std::uint64_t>(params_.steps);
    const auto pattern = std::make_shared<const Pattern>(timed(made.report, [&] {
      Pattern evolved = start_for(seed);
      advance(evolved, steps, control);
      return evolved;
    }));
    made.report.set(Status::kSolved, "", metrics_of(*pattern), hash(*pattern));
    made.layer = [pattern](std::string_view /*name*/) {
      const Rectangle frame = frame_of(*pattern);
      return mask_layer(frame.empty() ? BitGrid(1, 1) : pattern->cells.window(frame));
    };
    made.write = [this, pattern, seed](const Output& output, const Control& stage) {
      if (extension_of(output.path) == ".gif") {
        save_film(output.path, 8, stage, [&] { return film(seed, stage); });
      } else {
        save(*pattern, output.path, stage);
      }
      return true;
    };
    return made;
  }

  [[nodiscard]] std::vector<Image> film(std::uint64_t seed, const Control& control) const override {
    return film_pattern(start_for(seed), static_cast<std::uint64_t>(params_.steps), control);
  }

 private:
  [[nodiscard]] Pattern start_for(std::uint64_t seed) const {
    return given_ ? *given_ : starting_pattern(std::nullopt, params_, seed);
  }

  LifeParams params_;
  std::optional<Pattern> given_;
};

}  // namespace

std::shared_ptr<const Maker> life_maker(std::optional<Pattern> pattern, const LifeParams& params) {
  return std::make_shared<const LifeMaker>(std::move(pattern), params);
}

}  // namespace holm
