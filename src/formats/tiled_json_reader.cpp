// Tiled's JSON, as the XML that says the same.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/tiled_document.hpp"

namespace holm {
namespace {

using Json = nlohmann::json;

constexpr auto kElements = names("grid", "objectgroup", "text", "tileoffset", "transformations");

std::string text_of(const Json& value) {
  if (value.is_array()) {
    std::string text;
    for (const Json& item : value) {
      text.append(text.empty() ? 0 : 1, ',').append(item.dump());
    }
    return text;
  }
  if (value.is_boolean()) {
    return value.get<bool>() ? "1" : "0";
  }
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// The members of a class have no stated type, so their values tell it.
const char* type_of(const Json& value) {
  if (value.is_number()) {
    return value.is_number_float() ? "float" : "int";
  }
  if (value.is_object()) {
    return "class";
  }
  return value.is_boolean() ? "bool" : "string";
}

// NOLINTNEXTLINE(misc-no-recursion): classes nest, and the parser has limited the depth.
pugi::xml_node add_property(pugi::xml_node list, const std::string& name, const Json& value) {
  pugi::xml_node node = list.append_child("property");
  set_attribute(node, "name", name.c_str());
  set_attribute(node, "type", type_of(value));
  if (!value.is_object()) {
    set_attribute(node, "value", (value.is_string() ? text_of(value) : value.dump()).c_str());
    return node;
  }
  const pugi::xml_node members = node.append_child("properties");
  for (const auto& member : value.items()) {
    add_property(members, member.key(), member.value());
  }
  return node;
}

void add_properties(pugi::xml_node owner, const Json& properties) {
  const pugi::xml_node list = owner.prepend_child("properties");
  for (const auto& item : properties.items()) {
    const Json& property = item.value();
    if (properties.is_object()) {  // As before Tiled 1.2.
      add_property(list, item.key(), property);
      continue;
    }
    const pugi::xml_node node =
        add_property(list, text_of(property.at("name")), property.at("value"));
    for (const char* const key : {"type", "propertytype"}) {
      if (property.contains(key)) {
        set_attribute(node, key, text_of(property[key]).c_str());
      }
    }
  }
}

pugi::xml_node child_of(pugi::xml_node node, const char* name) {
  return node.child(name).empty() ? node.append_child(name) : node.child(name);
}

/// Handles a key that is no list of elements and no element of its own.
void add_value(pugi::xml_node node, const std::string& key, const Json& value) {
  const auto* const image =
      std::ranges::find_if(kTiledImageKeys, [&](const auto& pair) { return key == pair.second; });
  if (image != kTiledImageKeys.end()) {
    set_attribute(child_of(node, "image"), image->first, text_of(value).c_str());
  } else if (key == "data" || key == "text") {
    const pugi::xml_node holder = is_named(node, "layer") ? child_of(node, "data") : node;
    holder.text().set(text_of(value).c_str());
  } else if (key == "encoding" || key == "compression") {
    if (!text_of(value).empty()) {
      set_attribute(child_of(node, "data"), key.c_str(), text_of(value).c_str());
    }
  } else if (key == "polygon" || key == "polyline") {
    std::string points;
    for (const Json& point : value) {
      points += text_of(point.at("x")) + ',' + text_of(point.at("y")) + ' ';
    }
    set_attribute(node.append_child(key.c_str()), "points", std::string(trim(points)).c_str());
  } else if (key == "ellipse" || key == "point" || key == "capsule") {
    if (value == true) {
      node.append_child(key.c_str());
    }
  } else if (key != "type" || is_named(node, "tile") || is_named(node, "object") ||
             is_named(node, "wangset")) {
    set_attribute(node, key.c_str(), text_of(value).c_str());
  }
}

/// Where the items of a list go.
pugi::xml_node holder_of(pugi::xml_node node, const std::string& key) {
  if (key == "chunks") {
    return child_of(node, "data");
  }
  return key == "animation" || key == "wangsets" ? node.append_child(key.c_str()) : node;
}

pugi::xml_node add_layer(pugi::xml_node parent, const std::string& type) {
  pugi::xml_node layer = parent.append_child(type == "tilelayer" ? "layer" : type.c_str());
  if (type == "tilelayer") {
    set_attribute(layer.append_child("data"), "encoding", "csv");
  }
  return layer;
}

// NOLINTNEXTLINE(misc-no-recursion): groups nest, and the parser has limited the depth.
void fill(pugi::xml_node node, const Json& object) {
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    const auto* const list = std::ranges::find(kTiledLists, std::string_view(key),
                                               [](const auto& pair) { return pair.second; });
    if (key == "properties") {
      add_properties(node, value);
    } else if (list != kTiledLists.end()) {
      pugi::xml_node holder = holder_of(node, key);
      for (const Json& item : value) {
        fill(holder.append_child(std::string(list->first).c_str()), item);
      }
    } else if (value.is_object() && std::ranges::count(kElements, key) > 0) {
      fill(node.append_child(key.c_str()), value);
    } else if (key != "layers" && !value.is_object()) {
      add_value(node, key, value);
    }
  }
  // Tiled needs the tile sets before the layers that use them.
  if (const auto layers = object.find("layers"); layers != object.end()) {
    for (const Json& layer : *layers) {
      fill(add_layer(node, text_of(layer.at("type"))), layer);
    }
  }
}

Json parse(const Path& path) {
  const auto within_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > kDeepestTiledNesting) {
      fail("{}: values lie more than {} deep.", path.string(), kDeepestTiledNesting);
    }
    return true;
  };
  return Json::parse(read_file(path), within_depth);
}

std::string_view kind_of(const Json& document) {
  if (!document.contains("tilewidth")) {
    return "";
  }
  return document.contains("layers") ? "map" : "tileset";
}

[[noreturn]] void fail_with(const Path& path, const Json::exception& error) {
  const std::string_view message = error.what();
  fail("{}: the JSON is damaged:{}.", path.string(), message.substr(message.find(']') + 1));
}

}  // namespace

std::string_view tiled_json_kind(const Path& path) {
  try {
    return kind_of(parse(path));
  } catch (const Json::exception& error) {
    fail_with(path, error);
  }
}

std::shared_ptr<XmlFile> read_tiled_json(const Path& path, std::string_view root_name) {
  try {
    const Json json = parse(path);
    if (kind_of(json) != root_name) {
      fail("{}: this JSON is not a Tiled {}.", path.string(), root_name);
    }
    pugi::xml_document document;
    fill(document.append_child(std::string(root_name).c_str()), json);
    return std::make_shared<XmlFile>(path, document.document_element());
  } catch (const Json::exception& error) {
    fail_with(path, error);
  }
}

}  // namespace holm
