#include "workbench/session.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "holm/design.hpp"
#include "recipe/outputs.hpp"
#include "workbench/scene_data.hpp"

namespace holm::workbench {
namespace {

namespace fs = std::filesystem;

std::string stamp_of(const Path& path) {
  std::error_code error;
  return !may_read(path)
             ? ""
             : fmt::format("{} {}", fs::last_write_time(path, error).time_since_epoch().count(),
                           fs::file_size(path, error));
}

std::string version_of(const std::string& text) { return fmt::format("{:x}", hash_of(text)); }

bool has_layer(const Maker& maker, LayerType type) {
  return std::ranges::count(maker.layers(), type, &LayerName::type) > 0;
}

Json report_of(const Report& report) {
  Json metrics = Json::array();
  for (const Metric& metric : report.metrics) {
    metrics.push_back({metric.name, metric.value});
  }
  return {{"ok", report.ok},
          {"message", report.explanation},
          {"hash", fmt::format("{:016x}", report.hash)},
          {"ms", report.milliseconds},
          {"metrics", metrics},
          {"remarks", report.remarks}};
}

/// What else the page can do with a step.
Json abilities_of(const Maker& maker, const Made& step) {
  Json formats = Json::array();
  for (const ResultPart& part : maker.parts()) {
    for (const std::string_view extension : part.extensions) {
      formats.push_back({part.name, extension});
    }
  }
  Json able{{"formats", formats},
            {"kit", maker.tile_model() != nullptr},
            {"walk", maker.forest() != nullptr},
            {"solid", maker.forest() == nullptr && (has_layer(maker, LayerType::kScene) ||
                                                    has_layer(maker, LayerType::kTerrain))}};
  if (!step.maps.empty()) {
    const TileMap& map = *step.maps.front().second;
    const Kit* const kit = map.legend->kit.get();
    able["map"] = {{"size", {map.size.width, map.layers(), map.rows()}},
                   {"cube", map.cube},
                   {"plain", !map.surface && !map.legend->voxels},
                   {"cell", kit != nullptr ? Json{kit->cell.x, kit->cell.y, kit->cell.z} : Json()}};
  }
  return able;
}

}  // namespace

std::string Session::shortened(std::string message) const {
  return replaced(replaced(std::move(message), folders_.examples.string(), "examples"),
                  (folders_.own / "").string(), "");
}

std::string Session::stamp(const Document& document) {
  constexpr std::size_t kMostReadings = 8;
  const std::scoped_lock lock(mutex_);
  if (readings_.size() >= kMostReadings && !readings_.contains(document.file)) {
    readings_.clear();
  }
  Reading& reading = readings_[document.file];
  // Settings may yet be put beside a kit.
  for (const Path& path : {document.file, Path(document.file).replace_extension(".toml")}) {
    reading.stamps.try_emplace(path, stamp_of(path));
  }
  for (auto& [path, known] : reading.stamps) {
    if (const std::string now = stamp_of(path); std::exchange(known, now) != now) {
      reading.shelf = std::make_shared<Shelf>();
      ++changes_;
    }
  }
  return std::to_string(changes_);
}

Session::Result Session::make(const Document& document, const std::string& step,
                              const Control& control) {
  stamp(document);
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Shelf> shelf = readings_[document.file].shelf;
  lock.unlock();
  // Even a file that could not be read is watched, so that mending it is noticed.
  const auto note_files = [&] {
    const std::scoped_lock both(mutex_, shelf->mutex);
    for (const Path& path : shelf->files) {
      if (std::map<Path, std::string>& stamps = readings_[document.file].stamps;
          !stamps.contains(path)) {
        stamps.emplace(path, stamp_of(path));
      }
    }
  };
  Result result;
  try {
    result.pipeline = std::make_shared<const Pipeline>(document.recipe(), shelf);
  } catch (const Error&) {
    note_files();
    throw;
  }
  note_files();

  result.whole = result.pipeline->make(document.seed, control);
  result.name = document.shown(
      step.empty() ? parse_recipe(document.text, document.file).steps.back().name : step);
  if (result.whole.report.ok) {
    std::tie(result.maker, result.step) = result.whole.step(result.name);
  }
  return result;
}

Session::Result Session::need(const Document& document, const Json& request,
                              const Control& control) {
  Result result = make(document, request.value("step", ""), control);
  if (!result.whole.report.ok) {
    fail("{}", result.whole.report.explanation);
  }
  return result;
}

Json Session::show(Document document, const Json& request, Packet& packet, const Control& control) {
  if (const int width = request.value("width", 0); width > 0) {
    for (const StepText& step : parse_recipe(document.text, document.file).steps) {
      if (std::ranges::count(step_for(step).params, "picture-width", &Param::name) > 0) {
        document.sets.push_back(fmt::format("{}.picture-width={}", step.name, width));
      }
    }
  }
  const Result result = make(document, request.value("step", ""), control);
  Json answer = report_of(result.whole.report);

  if (result.step == nullptr) {
    return answer;
  }
  answer["able"] = abilities_of(*result.maker, *result.step);
  if (answer["able"]["solid"] == true && request.value("solid", false)) {
    SceneData data(packet, request);
    const Layer things =
        has_layer(*result.maker, LayerType::kScene) ? result.step->layer("scene") : Layer();
    const Layer land =
        has_layer(*result.maker, LayerType::kTerrain) ? result.step->layer("terrain") : Layer();
    answer["scene"] = data.finish(data.view_of(things.scene, land.terrain.get(), control));
    return answer;
  }
  const Path path = scratch_ / fmt::format("{}.png", pictures_++);
  if (result.whole.write({result.name, path}, control) && !control.cancelled()) {
    answer["picture"] = packet.add(read_file(path));
    fs::remove(path);
  }
  return answer;
}

Json Session::possible(Document document, const Json& request, Packet& packet,
                       const Control& control) {
  // Rolling all again leaves just the pins, bans and locks.
  document.edit("reroll", "all", "");
  const Result result = need(document, request, control);
  const Designer* const designer = result.maker->designer();
  if (designer == nullptr) {
    fail("Only a map of tiles has cells to choose for.");
  }
  return {{"tiles", tile_list_.list(designer->model().legend,
                                    designer->possible(request.at("cell")), packet, control)}};
}

Path Session::own_file(const Path& name) const {
  Path path = (folders_.own / name).lexically_normal();
  if (!is_within(path, folders_.own)) {
    fail("{}: this lies outside the folder that was opened.", name.string());
  }
  return path;
}

Json Session::write(const Document& document, const Json& request, const Control& control) {
  const Result result = need(document, request, control);
  const Path path = own_file(request.at("name").get<std::string>());
  const Job job{
      "",
      result.pipeline,
      document.seed,
      1,
      {fmt::format("{}.{}={}", result.name, request.at("part").get<std::string>(), path.string())},
      result.pipeline->files()};
  check_job(job, false);
  const Output output = outputs_of(job, document.seed).front();
  const std::scoped_lock lock(writing_);
  Json written = Json::array();
  for (const Path& file : result.pipeline->files_of(output)) {
    written.push_back(own_file(file).lexically_relative(folders_.own).generic_string());
    if (fs::exists(fs::symlink_status(file)) && !request.value("replace", false)) {
      return {{"conflict", fmt::format("{} is there already.", written.back().get<std::string>())}};
    }
  }
  result.whole.write(output, control);
  return {{"written", written}};
}

Json Session::save(const Document& document, const Json& request) {
  const Path path = own_file(request.at("name").get<std::string>());
  check_extension(path, names(".toml"));
  const std::string name = path.lexically_relative(folders_.own).generic_string();
  const std::scoped_lock lock(writing_);
  std::error_code error;
  const bool same = fs::equivalent(path, document.file, error);
  if (same && !document.kind.empty()) {
    fail("{} is the input itself. Name another file.", name);
  }
  if (!request.value("replace", false) &&
      (same ? request.value("version", "") != version_of(read_file(path))
            : fs::exists(fs::symlink_status(path)))) {
    return {{"conflict", name + (same ? " has changed on disk. Saving adds your changes to it."
                                      : " is there already.")}};
  }
  const std::string text = saved_text(document, path.parent_path());
  write_file(path, {}, [&](AtomicFile& file) { file.write(text); });
  return {{"written", Json::array({name})}};
}

Json Session::answer(std::string_view name, const Json& request, Packet& packet,
                     const Control& control) {
  if (name == "gallery") {
    return {{"items", gallery(folders_)}, {"folder", folders_.own.filename().string()}};
  }
  if (name == "stream") {
    const std::scoped_lock lock(walking_);
    return walk_ ? walk_->poll(request, packet) : throw Error("No forest is being walked.");
  }
  const Document document(request, folders_);
  if (name == "stamp") {
    return {{"stamp", stamp(document)}};
  }
  if (name == "command") {
    return {{"command", document.command(folders_)}};
  }
  if (name == "forms") {
    return {{"forms", forms_of(document)},
            {"seed", std::to_string(parse_recipe(document.text, document.file).seed.value_or(1))},
            {"version", version_of(document.text)}};
  }
  if (name == "make" || name == "possible") {
    return name == "make" ? show(document, request, packet, control)
                          : possible(document, request, packet, control);
  }
  if (name == "export" || name == "save") {
    return name == "save" ? save(document, request) : write(document, request, control);
  }
  const Result result = need(document, request, control);
  if (name == "think") {
    return thinking_of(*result.maker, result.step->report.seed, packet, control);
  }
  if (name == "kit" && result.maker->tile_model() != nullptr) {
    return kit_of(*result.maker->tile_model(), packet, control);
  }
  if (name == "walk" && result.maker->forest() != nullptr) {
    const std::scoped_lock lock(walking_);
    return walk_.emplace(*result.maker->forest(), result.step->report.seed).describe();
  }
  fail("The step {} has no such view.", result.name);
}

}  // namespace holm::workbench
