// A Tiled map's elements, as the JSON that says the same.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/tiled_document.hpp"

namespace holm {
namespace {

using Json = nlohmann::json;

constexpr auto kTexts = names("name", "class", "type", "version", "tiledversion", "source",
                              "template", "color", "tintcolor", "backgroundcolor", "fontfamily");
constexpr auto kFlags =
    names("visible", "infinite", "locked", "repeatx", "repeaty", "wrap", "bold", "italic",
          "underline", "strikeout", "kerning", "hflip", "vflip", "rotate", "preferuntransformed");
constexpr auto kLayers = names("layer", "objectgroup", "imagelayer", "group");

Json number_or_text(std::string_view text) {
  if (const auto whole = parse_number<std::int64_t>(text)) {
    return *whole;
  }
  const auto real = parse_number<double>(text);
  return real ? Json(*real) : Json(text);
}

Json numbers_of(std::string_view text) {
  Json numbers = Json::array();
  for (const std::string_view field : split(text, ',')) {
    numbers.push_back(number_or_text(field));
  }
  return numbers;
}

Json value_of(pugi::xml_attribute attribute) {
  const std::string_view name = attribute.name();
  if (std::ranges::count(kFlags, name) > 0) {
    return attribute.as_bool();
  }
  if (std::ranges::count(kTexts, name) > 0) {
    return attribute.value();
  }
  return name == "wangid" ? numbers_of(attribute.value()) : number_or_text(attribute.value());
}

// NOLINTNEXTLINE(misc-no-recursion): classes nest, and the reader has limited the depth.
Json property_value(pugi::xml_node property) {
  const std::string_view type = property.attribute("type").value();
  const std::string_view text = property.attribute("value").as_string(property.text().get());
  if (type == "class") {
    Json members = Json::object();
    for (const pugi::xml_node member : property.child("properties").children("property")) {
      members[member.attribute("name").value()] = property_value(member);
    }
    return members;
  }
  if (type == "bool") {
    return text == "true";
  }
  return type == "int" || type == "float" || type == "object" ? number_or_text(text) : Json(text);
}

Json properties_of(pugi::xml_node list) {
  Json properties = Json::array();
  for (const pugi::xml_node node : list.children("property")) {
    Json& property = properties.emplace_back();
    property["name"] = node.attribute("name").value();
    property["type"] = node.attribute("type").as_string("string");
    property["value"] = property_value(node);
    if (!node.attribute("propertytype").empty()) {
      property["propertytype"] = node.attribute("propertytype").value();
    }
  }
  return properties;
}

/// What XML may leave out, and JSON may not.
Json defaults_of(pugi::xml_node node) {
  const std::string_view name = node.name();
  if (std::ranges::count(kLayers, name) > 0) {
    Json layer = Json::parse(R"({"name":"","opacity":1,"visible":true,"x":0,"y":0})");
    layer["type"] = name == "layer" ? "tilelayer" : name;
    if (name == "group" || name == "objectgroup") {
      layer[name == "group" ? "layers" : "objects"] = Json::array();
    }
    return layer;
  }
  if (name == "object" && node.attribute("template").empty()) {
    return Json::parse(R"({"name":"","type":"","width":0,"height":0,"rotation":0,"visible":true})");
  }
  if (name == "tileset" && node.attribute("source").empty()) {
    return Json::parse(R"({"margin":0,"spacing":0})");
  }
  return Json::parse(name == "map" ? R"({"type":"map","layers":[],"tilesets":[]})" : "{}");
}

void add_image(pugi::xml_node image, Json& owner) {
  for (const auto& [name, key] : kTiledImageKeys) {
    const std::string text = image.attribute(name).value();
    if (!text.empty() && name == std::string_view("trans")) {
      owner[key] = text.starts_with('#') ? text : '#' + text;
    } else if (!text.empty()) {
      owner[key] = value_of(image.attribute(name));
    }
  }
}

/// False unless the element is one that becomes plain values of its owner.
bool add_leaf(pugi::xml_node child, Json& owner) {
  const std::string name = child.name();
  if (child.type() != pugi::node_element) {
    const bool is_text = is_named(child.parent(), "text");
    owner[is_text ? "text" : "data"] = is_text ? Json(child.value()) : numbers_of(child.value());
  } else if (name == "properties") {
    owner[name] = properties_of(child);
  } else if (name == "image") {
    add_image(child, owner);
  } else if (name == "ellipse" || name == "point" || name == "capsule") {
    owner[name] = true;
  } else if (name == "polygon" || name == "polyline") {
    for (const std::string_view text : words(child.attribute("points").value())) {
      const Json pair = numbers_of(text);
      Json& point = owner[name].emplace_back();
      point["x"] = pair.front();
      point["y"] = pair.back();
    }
  } else {
    return name == "terraintypes";
  }
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): groups nest, and the reader has limited the depth.
void fill(pugi::xml_node node, Json& json) {
  json.update(defaults_of(node));
  for (const pugi::xml_attribute attribute : node.attributes()) {
    json[attribute.name()] = value_of(attribute);
  }
  for (const pugi::xml_node child : node.children()) {
    const std::string_view name = child.name();
    const auto* const list =
        std::ranges::find(kTiledLists, name, [](const auto& pair) { return pair.first; });
    if (list != kTiledLists.end()) {
      fill(child, json[std::string(list->second)].emplace_back());
    } else if (std::ranges::count(kLayers, name) > 0 && !is_named(node, "tile")) {
      fill(child, json["layers"].emplace_back());
    } else if (name == "data" || name == "animation" || name == "wangsets") {
      fill(child, json);
    } else if (!add_leaf(child, json)) {
      fill(child, json[child.name()]);
    }
  }
}

}  // namespace

std::string tiled_json_of(pugi::xml_node map) {
  Json json;
  fill(map, json);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace holm
