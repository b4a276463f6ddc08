#include "recipe/operation.hpp"

#include "base/fail.hpp"

namespace holm {
namespace {

class Operation : public Maker {
 public:
  Operation(std::vector<ResultPart> parts, std::vector<LayerName> layers,
            std::function<Made(std::uint64_t)> make)
      : parts_(std::move(parts)), layers_(std::move(layers)), make_(std::move(make)) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override { return parts_; }
  [[nodiscard]] std::vector<LayerName> layers() const override { return layers_; }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& /*control*/) const override {
    Report clock;
    Made made = timed(clock, [&] { return make_(seed); });
    made.report.milliseconds = clock.milliseconds;
    return made;
  }

 private:
  std::vector<ResultPart> parts_;
  std::vector<LayerName> layers_;
  std::function<Made(std::uint64_t)> make_;
};

}  // namespace

std::shared_ptr<const Maker> operation(std::vector<ResultPart> parts, std::vector<LayerName> layers,
                                       std::function<Made(std::uint64_t)> make) {
  return std::make_shared<const Operation>(std::move(parts), std::move(layers), std::move(make));
}

std::string_view needed(std::string_view text, std::string_view key) {
  if (text.empty()) {
    fail("it needs the key \"{}\".", key);
  }
  return text;
}

}  // namespace holm
