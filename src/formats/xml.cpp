#include "formats/xml.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm {
namespace {

std::string_view known_name(std::string_view name, XmlFile::Names known, std::string_view kind) {
  const auto found = std::ranges::find(known, lower(name), lower);
  if (found == known.end()) {
    fail("the {} \"{}\" is unknown here. {}", kind, name, suggest(name, known));
  }
  return *found;
}

}  // namespace

XmlFile::XmlFile(const Path& path, std::string_view root_name) : name_(path.string()) {
  const std::string bytes = read_file(path);
  const pugi::xml_parse_result result = document_.load_buffer(bytes.data(), bytes.size());
  // Offsets count the characters of the converted text, so those of UTF-16 are half the bytes'.
  const bool wide =
      result.encoding == pugi::encoding_utf16_le || result.encoding == pugi::encoding_utf16_be;
  for (auto end = bytes.find('\n'); end != std::string::npos; end = bytes.find('\n', end + 1)) {
    line_ends_.push_back(static_cast<std::ptrdiff_t>(wide ? end / 2 : end));
  }
  if (!result) {
    fail("{}: the XML is damaged or cut off: {}.", place(result.offset), result.description());
  }
  if (lower(root().name()) != root_name) {
    fail("{}: the outer element is <{}>, not <{}>.", place(root()), root().name(), root_name);
  }
}

XmlFile::XmlFile(const Path& path, pugi::xml_node outer) : name_(path.string()) {
  document_.append_copy(outer);
}

std::string XmlFile::place(std::ptrdiff_t offset) const {
  if (offset < 0) {
    return name_;
  }
  return fmt::format("{}:{}", name_,
                     std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1);
}

std::vector<std::pair<std::string_view, pugi::xml_node>> XmlFile::children(pugi::xml_node node,
                                                                           Names known) const {
  std::vector<std::pair<std::string_view, pugi::xml_node>> found;
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element) {
      at_place(place(child),
               [&] { found.emplace_back(known_name(child.name(), known, "element"), child); });
    }
  }
  return found;
}

XmlFile::Attributes XmlFile::attributes(pugi::xml_node node, Names known,
                                        std::size_t required) const {
  return at_place(place(node), [&] {
    Attributes found;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      // Namespaces and schema hints are for XML editors.
      const std::string_view name = attribute.name();
      if (name == "xmlns" || name.find(':') != std::string_view::npos) {
        continue;
      }
      if (!found.emplace(known_name(name, known, "attribute"), trim(attribute.value())).second) {
        fail("the attribute \"{}\" is given twice.", name);
      }
    }
    for (const std::string_view name : known.first(required)) {
      if (found[name].empty()) {
        fail("<{}> needs the attribute \"{}\".", node.name(), name);
      }
    }
    return found;
  });
}

}  // namespace holm
