#include <iostream>
#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/check_report.hpp"
#include "formats/writers.hpp"
#include "recipe/model_flags.hpp"
#include "recipe/outputs.hpp"
#include "tileset/tiling.hpp"
#include "verbs.hpp"

namespace holm::cli {
namespace {

struct Fields {
  DoctorParams doctor;
  ModelFlags model;
};

/// Tiled maps and voxels can be either, and are samples if `--n` is given.
TileModel load_model(const Fields& fields, const Common& common, const Sources& sources) {
  if (common.given.contains("n") ||
      std::ranges::count(names(".png", ".txt"), extension_of(common.inputs.front())) > 0) {
    return patterns_of(fields.model, common, sources);
  }
  ModelFlags flags = fields.model;
  flags.load.tiled.periodic_input =
      common.given.contains("periodic-input") && flags.overlap.periodic_input;
  return tileset_of(flags, common, sources);
}

bool print_check(const Fields& fields, const Common& common) {
  Shelf shelf;
  const TileModel laid = load_model(fields, common, Sources(shelf));
  TileModel model = as_drawn(laid);
  model.notes = laid.notes;
  for (const Path path : common.outputs) {
    check_extension(path, names(".html", ".json", ".txt"));
    if (!common.overwrite_input) {
      check_not_input(path, shelf.files);
    }
  }
  const Diagnosis diagnosis = diagnose(laid, fields.doctor);
  const auto report = [&](std::string_view extension) {
    if (extension == ".html") {
      return check_html(model, diagnosis, common.inputs.front());
    }
    return extension == ".json" ? check_json(model, diagnosis) : check_text(model, diagnosis);
  };
  for (const Path path : common.outputs) {
    const Control control;
    AtomicFile file(path, control);
    file.write(report(extension_of(path)));
    file.commit();
    std::cerr << "Wrote " << path.string() << '\n';
  }
  if (common.json || common.outputs.empty()) {
    std::cout << report(common.json ? ".json" : ".txt");
  }
  return true;
}

}  // namespace

Verb check_verb() {
  const auto fields = std::make_shared<Fields>();
  return {{"check", "Find the faults of a tile set, kit or sample, and propose mends.", "TILESET",
           "A tile set or kit, as for holm tiles; or samples, as for holm overlap. Tiled maps and "
           "voxels are samples if --n is given.",
           Inputs::kOneOrMore,
           "A .html, .json or .txt file for the report. Without it, the report is printed.",
           joined({describe(fields->doctor),
                   joined({describe(fields->model.load)}, names("periodic-input")),
                   describe(fields->model.overlap), describe_counters(fields->model)})},
          with(fields, print_check)};
}

}  // namespace holm::cli
