#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "holm/verify.hpp"
#include "recipe/layers.hpp"
#include "recipe/makers.hpp"

namespace holm {
namespace {

class DesignMaker : public Maker {
 public:
  DesignMaker(TileModel model, const MapParams& params, Design design, const OutputParams& output)
      : plain_(map_maker(model, params, output)),
        designer_(std::move(model), params, std::move(design)),
        memory_(params.solver.memory),
        output_(output) {}

  [[nodiscard]] std::vector<ResultPart> parts() const override {
    std::vector<ResultPart> all{{"map", map_extensions(*designer_.blank_map().legend)}};
    if (!designer_.design().healed.empty()) {
      all.push_back({"changes", {".csv"}});
    }
    return all;
  }

  [[nodiscard]] std::vector<std::string_view> usual_extensions() const override {
    return plain_->usual_extensions();
  }

  [[nodiscard]] std::vector<LayerName> layers() const override { return plain_->layers(); }

  [[nodiscard]] std::vector<std::string> check(std::span<const Output> outputs) const override {
    return plain_->check(outputs);
  }

  [[nodiscard]] std::uint64_t most_at_once() const override {
    return (static_cast<std::uint64_t>(memory_) << 20U) / designer_.memory();
  }

  [[nodiscard]] Made make(std::uint64_t seed, const Control& control) const override {
    Made made;
    const auto result = std::make_shared<const TileResult>(
        timed(made.report, [&] { return designer_.generate(seed, control); }));
    made.report.set(result->status, result->explanation, result->metrics, hash(result->map));
    made.report.remarks = made.report.ok ? remarks_on(*result) : std::vector<std::string>();
    offer_map({result, &result->map}, made);
    made.find_fault = [this, result] {
      return find_fault(designer_.model(), result->map, designer_.design());
    };
    made.write = [this, result](const Output& output, const Control& stage) {
      if (output.part == "changes") {
        write_file(output.path, stage, [&](AtomicFile& file) { write_changes(result->map, file); });
      } else {
        save(result->map, output.path, output_, stage);
      }
      return true;
    };
    return made;
  }

  [[nodiscard]] const TileModel* tile_model() const override { return &designer_.model(); }
  [[nodiscard]] const Designer* designer() const override { return &designer_; }

 private:
  /// Calls `visit(cell, position)` for each cell that healing has changed.
  template <typename Visit>
  void for_each_change(const TileMap& map, const Visit& visit) const {
    const std::vector<std::uint32_t>& before = designer_.design().healed;
    for (int cell = 0; std::cmp_less(cell, before.size()); ++cell) {
      if (const auto index = static_cast<std::size_t>(cell); before[index] != map.cells[index]) {
        const int row = cell / map.size.width;
        visit(index, fmt::format("{},{}{}", cell % map.size.width, row % map.size.height,
                                 map.cube ? fmt::format(",{}", row / map.size.height) : ""));
      }
    }
  }

  [[nodiscard]] std::vector<std::string> remarks_on(const TileResult& result) const {
    constexpr std::size_t kListed = 12;
    const auto metric = [&](std::string_view name) {
      const auto found = std::ranges::find(result.metrics, name, &Metric::name);
      return found == result.metrics.end() ? 0 : found->value;
    };
    std::vector<std::string> remarks;
    for (const Design::Share& share : designer_.design().shares) {
      const double got = metric("got " + share.name);
      remarks.push_back(
          fmt::format("{}: asked {:.1f}%, got {:.1f}%.", share.name, 100 * share.share, 100 * got));
    }
    if (metric("walkable") < metric("walkable_unjoined") / 2) {
      remarks.push_back(
          fmt::format("The tiles could obey only with {:.0f}% of the map walkable, where they give "
                      "{:.0f}% if left free.",
                      100 * metric("walkable"), 100 * metric("walkable_unjoined")));
    }
    std::size_t count = 0;
    std::string cells;
    for_each_change(result.map, [&](std::size_t /*cell*/, const std::string& position) {
      cells += ++count <= kListed ? " " + position : "";
    });
    if (!designer_.design().healed.empty()) {
      remarks.push_back(fmt::format("Healing changed {} cells{}{}{}", count, count > 0 ? ":" : ".",
                                    cells,
                                    count > kListed ? " ... (-o changes=FILE.csv lists all)" : ""));
    }
    return remarks;
  }

  void write_changes(const TileMap& map, AtomicFile& file) const {
    file.write(map.cube ? "x,y,z,was,now\n" : "x,y,was,now\n");
    const auto field = [&](std::uint32_t entry) {
      return entry < Draft::kForeign ? csv_field(map.legend->label(entry)) : "?";
    };
    for_each_change(map, [&](std::size_t cell, const std::string& position) {
      file.write(fmt::format("{},{},{}\n", position, field(designer_.design().healed[cell]),
                             field(map.cells[cell])));
    });
  }

  std::shared_ptr<const Maker> plain_;
  Designer designer_;
  int memory_;
  OutputParams output_;
};

}  // namespace

std::shared_ptr<const Maker> design_maker(TileModel model, const MapParams& params, Design design,
                                          const OutputParams& output) {
  return std::make_shared<const DesignMaker>(std::move(model), params, std::move(design), output);
}

}  // namespace holm
