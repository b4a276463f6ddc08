// The tile sets of mxgmn/WaveFunctionCollapse.

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/tileset_readers.hpp"
#include "formats/xml.hpp"
#include "tileset/naming.hpp"

namespace holm {
namespace {

using Symmetry = std::array<std::uint8_t, 8>;

/// A letter has the symmetry of its own shape. The values are as in `Module::symmetry`.
Symmetry symmetry_of(std::string_view letter) {
  static const std::map<std::string, Symmetry> by_letter{
      {"x", {0, 0, 0, 0, 0, 0, 0, 0}},  {"i", {0, 1, 0, 1, 0, 1, 0, 1}},
      {"\\", {0, 1, 0, 1, 1, 0, 1, 0}}, {"l", {0, 1, 2, 3, 1, 0, 3, 2}},
      {"t", {0, 1, 2, 3, 0, 3, 2, 1}},  {"f", {0, 1, 2, 3, 4, 5, 6, 7}},
  };
  const auto found = by_letter.find(lower(letter));
  if (found == by_letter.end()) {
    fail(R"(the symmetry "{}" is unknown. Choose from: X, I, \, L, T, F.)", letter);
  }
  return found->second;
}

class Reader {
 public:
  Reader(const Path& path, ImageLoader& images) : xml_(path, "set"), images_(&images) {
    // Pictures are in a folder named after the file; in the older layout, beside it.
    folder_ = resolve(path.parent_path(), path.stem().string());
    if (std::error_code error; !std::filesystem::is_directory(folder_, error)) {
      folder_ = path.stem() == "data" ? path.parent_path() : folder_;
    }
  }

  Tileset read() {
    XmlFile::Attributes attributes = xml_.attributes(xml_.root(), names("unique", "size"), 0);
    if (attributes.contains("unique")) {
      at_place(xml_.place(xml_.root()) + ": unique",
               [&] { assign({"unique", &unique_, ""}, attributes["unique"]); });
    }
    for (const auto& [name, section] :
         xml_.children(xml_.root(), names("tiles", "neighbors", "subsets"))) {
      // Each section holds elements named as it is, in the singular.
      for (const auto& [item, node] :
           xml_.children(section, names(name.substr(0, name.size() - 1)))) {
        if (item == "tile") {
          read_tile(node);
        } else if (item == "neighbor") {
          read_neighbour(node);
        } else {
          read_subset(node);
        }
      }
    }
    const std::vector<std::string_view> modules = names_of(tileset_);
    for (PairRule& rule : tileset_.rules) {
      // Here a bare name is the tile as drawn, on the right as on the left.
      std::string& right = rule.neighbours.front();
      if (!at_place(rule.origin, [&] { return split_orientation(modules, right).second; })) {
        right += " 0";
      }
    }
    return std::move(tileset_);
  }

 private:
  void read_tile(pugi::xml_node node) {
    XmlFile::Attributes attributes = xml_.attributes(node, names("name", "symmetry", "weight"), 1);
    attributes.emplace("symmetry", "X");
    attributes.emplace("weight", "1");
    Module& module = tileset_.modules.emplace_back();
    module.name = attributes["name"];
    module.fit = Module::Fit::kRulesOnly;
    module.origin = xml_.place(node);
    at_place(module.origin, [&] {
      const Symmetry symmetry = symmetry_of(attributes["symmetry"]);
      const int orientations = std::ranges::max(symmetry) + 1;
      const double weight = parse_number<double>(attributes["weight"]).value_or(-1);
      if (!(weight >= 0)) {
        fail("the weight \"{}\" is not a number of 0 or more, such as 0.5.", attributes["weight"]);
      }
      module.symmetry = symmetry;
      module.weight = weight * orientations;  // Each orientation gets the whole weight.
      for (int k = 0; k < (unique_ ? orientations : 1); ++k) {
        const std::string file =
            unique_ ? fmt::format("{} {}.png", module.name, k) : module.name + ".png";
        module.images.push_back(images_->keep(images_->load(resolve(folder_, file))));
      }
    });
  }

  void read_neighbour(pugi::xml_node node) {
    XmlFile::Attributes attributes = xml_.attributes(node, names("left", "right"), 2);
    tileset_.rules.push_back(
        {true, {attributes["left"]}, {attributes["right"]}, Side::kEast, xml_.place(node)});
  }

  void read_subset(pugi::xml_node node) {
    Subset subset{xml_.attributes(node, names("name"), 1)["name"], {}, xml_.place(node)};
    for (const auto& [item, tile] : xml_.children(node, names("tile"))) {
      subset.modules.push_back(
          xml_.attributes(tile, names("name", "symmetry", "weight"), 1)["name"]);
    }
    tileset_.subsets.push_back(std::move(subset));
  }

  XmlFile xml_;
  ImageLoader* images_;
  Path folder_;
  bool unique_ = false;
  Tileset tileset_;
};

}  // namespace

Tileset read_xml_tileset(const Path& path, ImageLoader& images) {
  return Reader(path, images).read();
}

}  // namespace holm
