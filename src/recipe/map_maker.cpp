#include <algorithm>

#include "base/fail.hpp"
#include "formats/writers.hpp"
#include "holm/verify.hpp"
#include "recipe/layers.hpp"
#include "recipe/makers.hpp"
#include "render/snapshots.hpp"

namespace holm {
namespace {

class MapMaker : public Maker {
 public:
  MapMaker(TileModel model, MapParams params, const OutputParams& output,
           std::optional<Sketch> sketch)
      : generator_(std::move(model)),
        params_(std::move(params)),
        output_(output),
        sketch_(sketch) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    std::vector<ResultPart> all{{"map", map_extensions(*model().legend)}};
    if (!model().legend->tiling) {
      all.push_back({"animation", {".gif"}});
    }
    return all;
  }

  [[nodiscard]] std::vector<std::string_view> usual_extensions() const override {
    const Legend& legend = *model().legend;
    if (legend.tiled) {
      return {".tmx", ".png"};
    }
    if (map_extensions(legend).front() != ".png") {
      return {".json"};
    }
    if (legend.kit || legend.voxels) {
      return {".png", legend.kit ? ".glb" : ".vox"};
    }
    return {legend.kind == Legend::Kind::kCharacters ? ".txt" : ".png"};
  }

  [[nodiscard]] std::vector<LayerName> layers() const override {
    return map_layers(*model().legend);
  }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override {
    check_problem(generator_.problem(params_), params_.solver);
    std::vector<std::string> notes = findings_of(model());
    const TileMap blank = Layout(model(), params_).blank_map();
    for (const Output& output : outputs) {
      if (output.part == "animation") {
        check_animation(blank, output.path);
      } else if (extension_of(output.path) == ".png" && !model().legend->kit &&
                 !model().legend->voxels && !blank.surface) {
        const std::size_t width = png_tile_size(blank, output_).width;
        if (!output_.tile_pixels && width != model().legend->atlas.width) {
          notes.push_back(
              fmt::format("The picture has tiles of {} pixels, to stay viewable. --tile-pixels {} "
                          "gives full size.",
                          width, model().legend->atlas.width));
        }
      }
    }
    return notes;
  }

  [[nodiscard]] std::uint64_t most_at_once() const override {
    return (static_cast<std::uint64_t>(params_.solver.memory) << 20U) /
           estimate_memory(generator_.problem(params_));
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    Report& report = made.report;
    const auto result = std::make_shared<const TileResult>(timed(report, [&] {
      return sketch_ ? sketch(*sketch_, seed) : generator_.generate(params_, seed, control);
    }));
    report.ok = !result->map.cells.empty();
    report.status = result->status;
    report.explanation = result->explanation;
    report.metrics = result->metrics;
    report.hash = hash(result->map);
    if (const auto& conflict = result->conflict) {
      report.conflict = places_of(*conflict);
    }
    const bool finished = result->status == Status::kSolved;
    offer_map({result, &result->map}, made);
    made.find_fault = [this, result, finished] {
      return finished ? find_fault(model(), result->map) : std::nullopt;
    };
    made.write = [this, result, finished, seed](const Output& output, const Control& stage) {
      const bool exists = finished || extension_of(output.path) == ".png";
      if (exists && output.part == "animation") {
        write_animation(*result, seed, output.path, stage);
      } else if (exists) {
        save(result->map, output.path, output_, stage);
      }
      return exists;
    };
    return made;
  }

  void replay(std::uint64_t seed,
              const std::function<void(Solver&, std::span<const Cell>)>& observer) const override {
    Solver solver(generator_.problem(params_), params_.solver, seed);
    observer(solver, {});
  }

  [[nodiscard]] const TileModel* tile_model() const override { return &model(); }

 private:
  [[nodiscard]] const TileModel& model() const { return generator_.model(); }

  void check_animation(const TileMap& blank, const Path& path) const {
    constexpr std::size_t kLongestSide = 4096;
    const std::size_t columns = Picture::columns_of(blank);
    const TileSize tile = tile_size_for_width(
        blank.legend->atlas, static_cast<std::size_t>(output_.tile_pixels.value_or(1)));
    if (columns * blank.rows() > kMaxAnimatedCells ||
        std::max(columns * tile.width, blank.rows() * tile.height) > kLongestSide) {
      fail(
          "{}: an animation may have {} cells, and {} pixels a side. Lower --size or "
          "--tile-pixels.",
          path.string(), kMaxAnimatedCells, kLongestSide);
    }
  }

  [[nodiscard]] TileResult sketch(Sketch wanted, std::uint64_t seed) const {
    Solver solver(generator_.problem(params_), params_.solver, seed);
    solver.step(wanted.choices);
    TileResult result = generator_.result(params_, solver);
    if (solver.status() == Status::kRunning) {
      const Atlas& atlas = model().legend->atlas;
      result.map = Snapshots(model(), params_, {atlas.width, atlas.height}, wanted.black_background)
                       .take(solver);
    }
    return result;
  }

  [[nodiscard]] std::vector<Report::Place> places_of(const Conflict& conflict) const {
    const Grid grid = Layout(model(), params_).grid();
    std::vector<Report::Place> places;
    const auto add = [&](Cell cell, std::span<const Tile> tiles) {
      const std::array position = grid.position(cell);
      Report::Place& place = places.emplace_back();
      place.cell.assign(position.begin(), position.end() - (model().cube() ? 0 : 1));
      std::ranges::transform(tiles, std::back_inserter(place.tiles),
                             [&](Tile tile) { return model().tile_name(tile); });
    };
    add(conflict.cell, conflict.tiles);
    if (conflict.neighbour != kNoCell) {
      add(conflict.neighbour, conflict.neighbour_tiles);
    }
    return places;
  }

  void write_animation(const TileResult& result, std::uint64_t seed, const Path& path,
                       const Control& control) const {
    const auto choices = std::ranges::find(result.metrics, "choices", &Metric::name);
    const std::vector<TileMap> frames = film_solve(
        generator_, params_, seed, static_cast<std::uint64_t>(choices->value),
        static_cast<std::size_t>(output_.tile_pixels.value_or(0)), stage_of(control, 0, 2));
    const Control writing = stage_of(control, 1, 2);
    AtomicFile file(path, writing);
    write_gif(frames, model().legend->entries.size(), file);
    file.commit();
  }

  TileGenerator generator_;
  MapParams params_;
  OutputParams output_;
  std::optional<Sketch> sketch_;
};

}  // namespace

std::shared_ptr<const Maker> map_maker(TileModel model, const MapParams& params,
                                       const OutputParams& output, std::optional<Sketch> sketch) {
  return std::make_shared<const MapMaker>(std::move(model), params, output, sketch);
}

}  // namespace holm
