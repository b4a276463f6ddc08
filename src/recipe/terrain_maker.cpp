#include "base/fail.hpp"

#include "formats/heightmaps.hpp"
#include "formats/terrain_files.hpp"
#include "holm/verify.hpp"
#include "recipe/layers.hpp"
#include "recipe/makers.hpp"
#include "render/terrain_picture.hpp"

namespace holm {
namespace {

class TerrainMaker : public Maker {
 public:
  TerrainMaker(const TerrainParams& params, TerrainStart start, const TerrainOutputParams& output)
      : asked_(params),
        start_size_{static_cast<int>(std::max(start.mask.width(), start.heights.width)),
                    static_cast<int>(std::max(start.mask.rows(), start.heights.height)), 0},
        generator_(params, std::move(start)),
        output_(output) {
    output_.engine = params.engine;
  }

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    std::vector<ResultPart> all = terrain_parts();
    all.front().extensions.emplace_back(".gif");
    return all;
  }

  [[nodiscard]] std::vector<Path> files_of(const Output& output) const override {
    std::vector<Path> paths;
    for (const TerrainFile& file :
         terrain_files(output.path, output.part, generator_.params().size, output_)) {
      paths.push_back(file.path);
      if (file.has_range) {
        paths.push_back(range_file_of(file.path));
      }
    }
    return paths;
  }

  [[nodiscard]] std::vector<LayerName> layers() const override { return terrain_layers(); }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override {
    std::vector<std::string> notes;
    const Size size = generator_.params().size;
    if (const Size asked = asked_.size.width != 0 ? squared(asked_.size) : start_size_;
        asked.width != 0 && size != asked) {
      notes.push_back(
          fmt::format("The nearest size that this engine takes is {}.", to_string(size)));
    }
    if (std::abs(1.0 * start_size_.width * size.height - 1.0 * start_size_.height * size.width) >
        0.05 * start_size_.width * size.height) {
      notes.push_back(fmt::format("The file to start from is {}, and is stretched to {}.",
                                  to_string(start_size_), to_string(size)));
    }
    const auto is_tiled = [](const Output& output) {
      return output.path.string().find("{x}") != std::string::npos;
    };
    if (output_.tile_size && std::ranges::none_of(outputs, is_tiled)) {
      fail(
          "--tile-size cuts the files that have {{x}} and {{y}} in their names, and none has. Try "
          "-o land_{{x}}_{{y}}.r16.");
    }
    return notes;
  }

  [[nodiscard]] std::uint64_t most_at_once() const override {
    constexpr std::uint64_t kMostPoints = std::uint64_t{1} << 27U;
    const Size size = generator_.params().size;
    return kMostPoints / static_cast<std::uint64_t>(size.width * size.height);
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto terrain = std::make_shared<const Terrain>(
        timed(made.report, [&] { return generator_.generate(seed, control); }));
    made.report.set(terrain->status, terrain->explanation, terrain->metrics, hash(*terrain));
    made.layer = [terrain](std::string_view name) { return layer_of(terrain, name); };
    made.print = [terrain] {
      return print_of(terrain->heights.width, terrain->heights.height,
                      [&](std::size_t x, std::size_t y) {
                        const float height = terrain->heights.at(x, y);
                        return (height > terrain->sea_level ? 1U : 0U) +
                               (2 * height > terrain->sea_level + terrain->max_height ? 1U : 0U);
                      });
    };
    made.find_fault = [this, terrain] {
      return find_fault(*terrain, start_size_.width == 0 ? generator_.params().land : asked_.land);
    };
    made.write = [this, terrain](const Output& output, const Control& stage) {
      if (extension_of(output.path) == ".gif") {
        save_film(output.path, 12, stage,
                  [&] { return film_terrain(generator_, *terrain, stage); });
      } else {
        save(*terrain, output.path, output.part, output_, stage);
      }
      return true;
    };
    return made;
  }

  [[nodiscard]] std::vector<Image> film(std::uint64_t seed, const Control& control) const override {
    return film_terrain(generator_, generator_.generate(seed, control), control);
  }

 private:
  TerrainParams asked_;
  /// Zero without a mask or a heightmap.
  Size start_size_;
  TerrainGenerator generator_;
  TerrainOutputParams output_;
};

}  // namespace

std::shared_ptr<const Maker> terrain_maker(const TerrainParams& params, TerrainStart start,
                                           const TerrainOutputParams& output) {
  return std::make_shared<const TerrainMaker>(params, std::move(start), output);
}

}  // namespace holm
