#pragma once

#include <any>
#include <functional>
#include <map>
#include <mutex>

#include "formats/files.hpp"
#include "holm/io.hpp"
#include "holm/layer.hpp"

namespace holm {

/// What the steps of one recipe have read, so that no seed reads it again.
struct Shelf {
  /// Where names start from. Empty for a command line, whose names are taken as they are.
  std::optional<Path> folder;
  std::vector<Path> files;
  std::map<std::string, std::any> loaded;
  std::recursive_mutex mutex;
};

/// The `STEP` or `STEP.LAYER` that a parameter's text refers to, if it starts with `@` or `not @`.
std::optional<std::string_view> layer_named(std::string_view text);

/// Gives a step the files and layers that its parameters name.
class Sources {
 public:
  using Finder = std::function<std::shared_ptr<const Layer>(std::string_view, LayerType)>;

  /// Before any seed, each step is rehearsed to check it. Layers then have their type, and no
  /// contents. Without `find`, every name is a file's.
  explicit Sources(Shelf& shelf, Finder find = {}, bool rehearsal = false)
      : shelf_(&shelf), find_(std::move(find)), rehearsal_(rehearsal) {}

  [[nodiscard]] bool is_layer(std::string_view text) const { return find_ && layer_named(text); }
  [[nodiscard]] bool is_recipe() const { return find_ != nullptr; }
  [[nodiscard]] bool is_rehearsal() const { return rehearsal_; }

  /// Throws `Error` for a layer's name.
  [[nodiscard]] Path path(std::string_view name) const;

  /// Calls `load(files)` only the first time that it sees the key.
  template <typename Load>
  [[nodiscard]] auto once(const std::string& key, const Load& load) const {
    const std::scoped_lock lock(shelf_->mutex);
    std::any& kept = shelf_->loaded[key];
    if (!kept.has_value()) {
      kept = load(shelf_->files);
    }
    return std::any_cast<decltype(load(shelf_->files))>(kept);
  }

  /// The same for a function of one file's path.
  template <typename Load>
  [[nodiscard]] auto file(std::string_view kind, std::string_view name, const Load& load) const {
    const Path found = path(name);
    return once(std::string(kind) + '\n' + found.string(),
                [&](std::vector<Path>& files) { return load(files.emplace_back(found)); });
  }

  // Each of these takes a layer or a file, and gives nothing for an empty name.

  /// A mask will do for numbers, and `not` before a layer inverts it.
  [[nodiscard]] std::shared_ptr<const Layer> layer(std::string_view name, LayerType type) const;
  [[nodiscard]] BitGrid mask(std::string_view name) const;
  [[nodiscard]] Heightmap heights(std::string_view name, std::span<const double> range = {},
                                  Size size = {}) const;
  /// From 0 to 1. A rehearsal gets a chequer.
  [[nodiscard]] Raster shades(std::string_view name) const;

 private:
  Shelf* shelf_;
  Finder find_;
  bool rehearsal_;
};

/// The values of some parameters, as a key for `Sources::once`.
std::string key_of(const Params& params);

}  // namespace holm
