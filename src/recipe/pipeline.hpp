#pragma once

#include "recipe/recipe_file.hpp"

namespace holm {

/// The steps of a recipe, in an order in which each has the layers that it takes. Its parts are
/// `STEP` and `STEP.PART`, and its metrics and layers `STEP.NAME`.
class Pipeline : public Maker {
 public:
  /// Checks every step, and reads the files that are not on the shelf. Throws `Error`.
  explicit Pipeline(RecipeText text, std::shared_ptr<Shelf> shelf = std::make_shared<Shelf>());
  /// A verb: one step, which has no name.
  explicit Pipeline(Configured verb);
  ~Pipeline() override;
  Pipeline(const Pipeline&) = delete;
  Pipeline(Pipeline&&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  Pipeline& operator=(Pipeline&&) = delete;

  [[nodiscard]] std::vector<ResultPart> parts() const override;
  [[nodiscard]] std::vector<std::string_view> usual_extensions() const override;
  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override;
  [[nodiscard]] std::vector<Path> files_of(const Output& output) const override;
  [[nodiscard]] std::uint64_t most_at_once() const override;
  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override;

  /// With other targets than its own.
  [[nodiscard]] Made make(std::uint64_t seed, const Demands& demands, const Control& control) const;

  [[nodiscard]] const Demands& demands() const { return demands_; }
  /// All that it read.
  [[nodiscard]] std::vector<Path> files() const;

 private:
  struct Node;
  class Run;

  /// Of the step that `STEP` or `STEP.NAME` means. Throws `Error`.
  [[nodiscard]] std::size_t index_of(std::string_view name) const;
  void order_steps();
  void rehearse(Node& node);
  /// The step and the layer that `STEP` or `STEP.LAYER` means. Throws `Error`.
  [[nodiscard]] std::pair<std::size_t, LayerName> find_layer(std::string_view name,
                                                             std::optional<LayerType> wanted) const;
  /// The step that writes an output, and the output as that step knows it.
  [[nodiscard]] std::pair<std::size_t, Output> route(const Output& output) const;

  RecipeText text_;
  Demands demands_;
  /// In the order of the file.
  std::vector<Node> nodes_;
  std::vector<std::size_t> order_;
  /// For each varied parameter, its step and whether it takes whole numbers.
  std::vector<std::size_t> varied_steps_;
  std::vector<bool> varied_whole_;
  std::shared_ptr<Shelf> shelf_;
};

}  // namespace holm
