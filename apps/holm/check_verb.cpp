#include <iostream>
#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/check_report.hpp"
#include "formats/writers.hpp"
#include "holm/io.hpp"
#include "recipe/outputs.hpp"
#include "verb_tools.hpp"

namespace holm::cli {
namespace {

struct Fields {
  DoctorParams doctor;
  LoadParams load;
  OverlapParams overlap;
};

bool is_sample(const Path& path) {
  return std::ranges::count(names(".png", ".txt"), extension_of(path)) > 0;
}

/// Adds the files that it reads to `files`.
TileModel load_model(const Fields& fields, const Common& common, std::vector<Path>& files) {
  if (is_sample(common.inputs.front())) {
    files.assign(common.inputs.begin(), common.inputs.end());
    std::vector<Sample> samples(files.size());
    std::ranges::transform(files, samples.begin(), load_sample);
    return learn_patterns(samples, fields.overlap);
  }
  if (common.inputs.size() > 1) {
    fail("holm check takes one tile set or kit, or several samples.");
  }
  return load_tileset(common.inputs.front(), fields.load, &files);
}

/// Generates nothing, so it has no jobs.
std::vector<Job> print_check(const Fields& fields, const Common& common) {
  std::vector<Path> files;
  const TileModel model = load_model(fields, common, files);
  for (const Path path : common.outputs) {
    check_extension(path, names(".html", ".json", ".txt"));
    if (!common.overwrite_input) {
      check_not_input(path, files);
    }
  }
  const Diagnosis diagnosis = diagnose(model, fields.doctor);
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
  return {};
}

}  // namespace

Verb check_verb() {
  const auto fields = std::make_shared<Fields>();
  return {"check",
          "Find the faults of a tile set, kit or sample, and propose mends.",
          "TILESET",
          "A tile set or kit, as for holm tiles; or samples, as for holm overlap.",
          Inputs::kOneOrMore,
          "A .html, .json or .txt file for the report. Without it, the report is printed.",
          joined({describe(fields->doctor), describe(fields->load), describe(fields->overlap)}),
          with(fields, print_check)};
}

}  // namespace holm::cli
