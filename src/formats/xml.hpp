#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "formats/files.hpp"

namespace holm {

/// An XML file whose elements and attributes are checked by name, in any letter case, and whose
/// errors give the line.
class XmlFile {
 public:
  using Names = std::span<const std::string_view>;
  /// By the name's spelling in the list of those known.
  using Attributes = std::map<std::string_view, std::string>;

  XmlFile(const Path& path, std::string_view root_name);

  /// A copy of `outer`, which stands for what a file in another syntax holds. It has no lines.
  XmlFile(const Path& path, pugi::xml_node outer);

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

  /// `file:line`.
  [[nodiscard]] std::string place(pugi::xml_node node) const { return place(node.offset_debug()); }

  /// The child elements, each with its name's spelling in `known`.
  [[nodiscard]] std::vector<std::pair<std::string_view, pugi::xml_node>> children(
      pugi::xml_node node, Names known) const;

  /// The trimmed attributes. The first `required` of `known` must be there.
  [[nodiscard]] Attributes attributes(pugi::xml_node node, Names known, std::size_t required) const;

 private:
  [[nodiscard]] std::string place(std::ptrdiff_t offset) const;

  std::string name_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

}  // namespace holm
