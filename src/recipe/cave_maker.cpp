#include "base/fail.hpp"
#include "holm/verify.hpp"
#include "mesh/indexed.hpp"
#include "recipe/layers.hpp"
#include "recipe/makers.hpp"
#include "render/cave_picture.hpp"

namespace holm {
namespace {

/// A cave of cubes has floor where any of its layers has.
Layer layer_of(const Cave& cave, std::string_view name) {
  if (name == "scene") {
    Scene scene = markers_of(cave);
    scene.instances.push_back({std::make_shared<const Mesh>(triangles_of(mesh_of(cave))), {}});
    return {.type = LayerType::kScene, .scene = std::move(scene)};
  }
  BitGrid solid(cave.walls.width(), cave.walls.rows());
  solid.invert();
  for (std::size_t word = 0; word < cave.walls.words().size(); ++word) {
    solid.words()[word % solid.words().size()] &= cave.walls.words()[word];
  }
  return name == "walls" ? mask_layer(solid) : invert(mask_layer(solid));
}

class CaveMaker : public Maker {
 public:
  CaveMaker(CaveGenerator generator, const OutputParams& output)
      : generator_(std::move(generator)), output_(output) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    return {{"cave", {".png", ".txt", ".csv", ".json", ".glb", ".gif"}}, {"mask", {".png"}}};
  }

  [[nodiscard]] std::vector<LayerName> layers() const override {
    return {{"floor", LayerType::kMask}, {"walls", LayerType::kMask}, {"scene", LayerType::kScene}};
  }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override {
    for (const Output& output : outputs) {
      at_place(output.path.string(), [&] {
        check_cave_mesh(extension_of(output.path) == ".glb" ? generator_.cells() : 0);
      });
    }
    return {};
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto cave = std::make_shared<const Cave>(
        timed(made.report, [&] { return generator_.generate(seed, control); }));
    made.report.set(cave->status, cave->explanation, cave->metrics, hash(*cave));
    made.layer = [cave](std::string_view name) { return layer_of(*cave, name); };
    made.print = [cave] {
      return print_of(
          cave->walls.width(), cave->walls.rows() * cave->walls.layers(),
          [&](std::size_t x, std::size_t row) { return cave->walls.at(x, row) ? 1U : 0U; });
    };
    made.find_fault = [this, cave] {
      return find_fault(*cave, generator_.params(), generator_.paint());
    };
    made.write = [this, cave, seed](const Output& output, const Control& stage) {
      if (output.part == "mask") {
        write_file(output.path, stage,
                   [&](AtomicFile& file) { write_png(cave_mask(*cave), file); });
      } else if (extension_of(output.path) == ".gif") {
        save_film(output.path, 30, stage,
                  [&] { return film_cave(generator_, *cave, seed, stage); });
      } else {
        save(*cave, output.path, output_, stage);
      }
      return true;
    };
    return made;
  }

  [[nodiscard]] std::vector<Image> film(std::uint64_t seed, const Control& control) const override {
    return film_cave(generator_, generator_.generate(seed, control), seed, control);
  }

 private:
  CaveGenerator generator_;
  OutputParams output_;
};

}  // namespace

std::shared_ptr<const Maker> cave_maker(CaveGenerator generator, const OutputParams& output) {
  return std::make_shared<const CaveMaker>(std::move(generator), output);
}

}  // namespace holm
