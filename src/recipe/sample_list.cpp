#include "recipe/sample_list.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/xml.hpp"
#include "recipe/makers.hpp"

namespace holm {
namespace {

/// An entry's attributes, with the reference's defaults where they are not Holm's.
struct Entry {
  std::string name;
  OverlapParams overlap;
  LoadParams load;
  MapParams map{.size = {}, .wrap = {}, .solver = {.order = Order::kEntropy}};
  std::optional<int> size;
  std::optional<int> width;
  std::optional<int> height;
  int screenshots = 2;
  std::uint64_t seed = 0;
  int limit = -1;
  bool black_background = false;
  bool text_output = false;
};

/// One of Holm's own parameters, under the reference's name for it.
Param renamed(const Params& params, std::string_view name, std::string_view attribute) {
  Param param = *std::ranges::find(params, name, &Param::name);
  param.name = attribute;
  return param;
}

Params attributes_of(Entry& entry, bool overlapping) {
  static constexpr auto kHeuristics = names("mrv", "entropy", "scanline");
  Params params{
      {"name", &entry.name, ""},
      {"size", &entry.size, "", "", 1, kMaxLength},
      {"width", &entry.width, "", "", 1, kMaxLength},
      {"height", &entry.height, "", "", 1, kMaxLength},
      {"periodic", &entry.map.periodic, ""},
      {"heuristic", Choice(&entry.map.solver.order, kHeuristics), ""},
      {"screenshots", &entry.screenshots, "", "", 0, 1'000'000},
      {"seed", &entry.seed, ""},
      {"limit", &entry.limit, "", "", -1, INT32_MAX},
  };
  if (overlapping) {
    const Params own = describe(entry.overlap);
    params.insert(params.end(), {renamed(own, "n", "N"), renamed(own, "symmetry", "symmetry"),
                                 renamed(own, "periodic-input", "periodicInput"),
                                 renamed(own, "ground", "ground")});
  } else {
    params.insert(params.end(), {{"subset", &entry.load.tileset.subset, ""},
                                 {"blackBackground", &entry.black_background, ""},
                                 {"textOutput", &entry.text_output, ""}});
  }
  return params;
}

Entry read_entry(const XmlFile& xml, pugi::xml_node node, bool overlapping, std::uint64_t seed) {
  Entry entry;
  entry.seed = seed;
  const Params params = attributes_of(entry, overlapping);
  std::vector<std::string_view> known(params.size());
  std::ranges::transform(params, known.begin(), &Param::name);
  const XmlFile::Attributes attributes = xml.attributes(node, known, 1);
  for (const Param& param : params) {
    if (const auto found = attributes.find(param.name); found != attributes.end()) {
      at_place(fmt::format("{}: {}", xml.place(node), param.name),
               [&] { assign(param, found->second); });
    }
  }
  const int size = entry.size.value_or(overlapping ? 48 : 24);
  entry.map.size = {entry.width.value_or(size), entry.height.value_or(size)};
  return entry;
}

TileModel load_model(const Entry& entry, bool overlapping, const Path& folder,
                     std::vector<Path>& files) {
  if (!overlapping) {
    return load_tileset(resolve(folder, "tilesets/" + entry.name + ".xml"), entry.load, &files);
  }
  files.push_back(resolve(folder, "samples/" + entry.name + ".png"));
  const Sample sample = load_sample(files.back());
  return learn_patterns({&sample, 1}, entry.overlap);
}

}  // namespace

std::vector<Job> read_sample_list(const Path& path, const std::optional<Path>& folder,
                                  std::uint64_t seed) {
  const XmlFile xml(path, "samples");
  std::vector<Job> jobs;
  for (const auto& [kind, node] : xml.children(xml.root(), names("overlapping", "simpletiled"))) {
    const bool overlapping = kind == "overlapping";
    const Entry entry = read_entry(xml, node, overlapping, seed);
    Job& job = jobs.emplace_back();
    job.label = fmt::format("{}: {} at {}", xml.place(node), entry.name, to_string(entry.map.size));
    job.inputs = {path};
    const auto sketch = entry.limit < 0
                            ? std::nullopt
                            : std::optional(Sketch{static_cast<std::uint64_t>(entry.limit),
                                                   entry.black_background});
    job.maker = at_place(xml.place(node), [&] {
      return map_maker(load_model(entry, overlapping, path.parent_path(), job.inputs), entry.map,
                       {}, sketch);
    });
    job.first_seed = entry.seed;
    job.count = static_cast<std::uint64_t>(entry.screenshots);
    if (folder) {
      const std::string name = resolve({}, entry.name).filename().string();
      const std::string stem =
          (*folder / fmt::format("{:02}-{}-{{seed}}", jobs.size(), name)).string();
      job.outputs.push_back("map=" + stem + ".png");
      if (entry.text_output) {
        job.outputs.push_back("map=" + stem + ".txt");
      }
    }
  }
  if (jobs.empty()) {
    fail("{}: the list has no entries.", path.string());
  }
  return jobs;
}

}  // namespace holm
