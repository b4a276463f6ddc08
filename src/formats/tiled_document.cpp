#include "formats/tiled_document.hpp"

#include <cmath>

namespace holm {
namespace {

class Walker : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    if (depth() > kDeepestTiledNesting) {
      fail("elements lie more than {} deep.", kDeepestTiledNesting);
    }
    if (node.type() == pugi::node_element) {
      elements.push_back(node);
    }
    return true;
  }

  std::vector<pugi::xml_node> elements;
};

std::vector<pugi::xml_attribute> paths_under(pugi::xml_node root) {
  std::vector<pugi::xml_attribute> paths;
  for (const pugi::xml_node node : elements_under(root)) {
    pugi::xml_attribute path = node.attribute(is_named(node, "object") ? "template" : "source");
    if (is_named(node, "property") && node.attribute("type").value() == std::string_view("file")) {
      path = node.attribute("value");
    }
    // Neither an address nor one of Tiled's own resources is a path.
    const std::string_view text = path.value();
    if (!text.empty() && text.find(":/") == std::string_view::npos) {
      paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace

std::vector<pugi::xml_node> elements_under(pugi::xml_node root) {
  Walker walker;
  root.traverse(walker);
  return std::move(walker.elements);
}

Path full_path(const Path& path) { return std::filesystem::absolute(path).lexically_normal(); }

std::shared_ptr<XmlFile> open_tiled(const Path& path, std::string_view root_name) {
  const std::string extension = extension_of(path);
  std::shared_ptr<XmlFile> file = extension.ends_with('j') || extension == ".json"
                                      ? read_tiled_json(path, root_name)
                                      : std::make_shared<XmlFile>(path, root_name);
  const Path folder = full_path(path).parent_path();
  for (pugi::xml_attribute named :
       at_place(path.string(), [&] { return paths_under(file->root()); })) {
    named.set_value(full_path(resolve(folder, named.value())).generic_string().c_str());
  }
  return file;
}

void make_paths_relative(pugi::xml_node root, const Path& path) {
  const Path folder = full_path(path).parent_path();
  for (pugi::xml_attribute named : paths_under(root)) {
    named.set_value(Path(named.value()).lexically_proximate(folder).generic_string().c_str());
  }
}

int whole_attribute(pugi::xml_node node, const char* name, int usual, int least, int most) {
  const pugi::xml_attribute attribute = node.attribute(name);
  const std::optional<int> number =
      attribute.empty() ? usual : parse_number<int>(attribute.value());
  if (!number || *number < least || *number > most) {
    fail("the {} of <{}> is \"{}\", but must be a whole number from {} to {}.", name, node.name(),
         attribute.value(), least, most);
  }
  return *number;
}

double real_attribute(pugi::xml_node node, const char* name, double usual) {
  constexpr double kLargest = 1e9;
  const pugi::xml_attribute attribute = node.attribute(name);
  const std::optional<double> number =
      attribute.empty() ? usual : parse_number<double>(attribute.value());
  if (!number || !std::isfinite(*number) || std::abs(*number) > kLargest) {
    fail("the {} of <{}> is \"{}\", but must be a number within {}.", name, node.name(),
         attribute.value(), kLargest);
  }
  return *number;
}

}  // namespace holm
