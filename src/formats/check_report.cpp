#include "formats/check_report.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/check_listing.hpp"
#include "holm/kit.hpp"
#include "tileset/sides.hpp"

namespace holm {
namespace {

using Json = nlohmann::ordered_json;

Json sources_json(const TileModel& model, Tile tile, std::uint32_t direction) {
  Json list = Json::array();
  for (const Source& source : sources_of(model, tile, direction)) {
    Json json{{"kind", to_string(source.kind)}};
    if (!source.detail.empty()) {
      json[source.kind == Source::Kind::kSocket ? "words" : "where"] = source.detail;
    }
    if (!source.tiles.empty()) {
      json["tiles"] = source.tiles;
    }
    list.push_back(std::move(json));
  }
  return list;
}

Json tile_json(const doctor::Chart& chart, Tile tile) {
  const TileModel& model = chart.model();
  const int orientation = chart.patterned() ? 0 : model.legend->entries[tile].orientation;
  const auto turns = static_cast<int>(turns_in(model.legend->lattice));
  Json json{{"module", chart.module_name(tile)},
            {"orientation", orientation},
            {"turns", orientation % turns},
            {"mirrored", orientation >= turns},
            {"weight", model.rules.weights[tile]}};
  if (model.legend->kit) {
    json["offset"] = model.legend->kit->tiles[tile].offset;
  }
  if (const std::string origin = origin_of(model, tile); !origin.empty()) {
    json["where"] = origin;
  }
  for (std::uint32_t direction = 0; direction < chart.directions(); ++direction) {
    if (!chart.has_side(tile, direction)) {
      continue;
    }
    const std::string side(chart.side_name(direction));
    json["sockets"][side] = socket_name(chart, tile, direction);
    json["sources"][side] = sources_json(model, tile, direction);
  }
  return json;
}

Json finding_json(const Finding& finding) {
  Json json{{"kind", to_string(finding.kind)}, {"severity", to_string(finding.severity)},
            {"subject", finding.subject},      {"tiles", finding.tiles},
            {"cause", finding.cause},          {"mend", finding.mend}};
  if (!finding.where.empty()) {
    json["where"] = finding.where;
  }
  if (finding.distance) {
    json["distance"] = *finding.distance;
    json["unit"] = finding.unit;
  }
  return json;
}

/// An axis, where meshes have z for the y of pictures; or for a slanting side, its degrees.
std::string key_of(const doctor::Chart& chart, std::uint32_t direction) {
  const char sign = direction % 2 == 0 ? '+' : '-';
  if (!chart.is_square()) {
    return is_level(chart.side(direction)) ? std::to_string(30 * angle_of(chart.side(direction)))
                                           : std::string{sign, 'y'};
  }
  const std::string_view axes = chart.model().legend->kit && !chart.model().cube() ? "xz" : "xyz";
  return {sign, axes[direction / 2]};
}

std::string module_text(const doctor::Chart& chart, std::span<const Tile> module) {
  std::string text =
      fmt::format("{}: {}\n", chart.module_name(module.front()), module_summary(chart, module));
  for (const FaceListing& face : faces_of(chart, module)) {
    text += fmt::format("  {:<16} {:<9} {}\n", face.face, face.socket, face.neighbours);
    for (const std::string& rule : face.rules) {
      text += fmt::format("    {}\n", rule);
    }
  }
  return text;
}

}  // namespace

std::string check_text(const TileModel& model, const Diagnosis& diagnosis) {
  const doctor::Chart chart(model);
  std::string text;
  if (!chart.patterned()) {
    for (const std::vector<Tile>& module : chart.modules()) {
      text += module_text(chart, module);
    }
    text += '\n';
  }
  text += tile_count(chart) + '\n';
  for (const std::string& note : chart.patterned() ? findings_of(model) : model.notes) {
    text += note + '\n';
  }
  std::string_view subject;
  for (const Finding& finding : diagnosis.findings) {
    if (finding.subject != subject) {
      subject = finding.subject;
      text += fmt::format("\n{}\n", subject);
    }
    text += fmt::format("  {} [{}]: {}\n    Mend{}{}: {}\n", to_string(finding.severity),
                        to_string(finding.kind), finding.cause, finding.where.empty() ? "" : " at ",
                        finding.where, finding.mend);
  }
  return fmt::format("{}\n{}\n", text, finding_count(diagnosis));
}

std::string check_json(const TileModel& model, const Diagnosis& diagnosis) {
  const doctor::Chart chart(model);
  Json head{{"format", "holm-check"},
            {"version", 1},
            {"grid", names(model.cube() ? "cube" : "square", "hex", "hex", "triangle",
                           "mixed")[static_cast<std::size_t>(model.legend->lattice)]},
            {"notes", findings_of(model)},
            {"findings", Json::array()},
            {"omitted", diagnosis.omitted}};
  for (const Finding& finding : diagnosis.findings) {
    head["findings"].push_back(finding_json(finding));
  }
  if (const Kit* const kit = model.legend->kit.get()) {
    head["cell"] = {kit->cell.x, kit->cell.y, kit->cell.z};
    head["corner"] = {kit->corner.x, kit->corner.y, kit->corner.z};
    head["props"] = Json::array();
    for (const Kit::Module& prop : kit->props) {
      head["props"].push_back(prop.name());
    }
  }
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    head["tiles"].push_back(tile_json(chart, tile));
  }
  // There can be millions of pairs, so they are not held as JSON.
  std::string text = head.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.pop_back();

  for (std::uint32_t direction = 0; direction < chart.directions(); ++direction) {
    text +=
        fmt::format("{}\"{}\":[", direction == 0 ? ",\"pairs\":{" : ",", key_of(chart, direction));
    for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
      for (const Tile other : chart.has_side(tile, direction)
                                  ? model.rules.neighbours(tile, direction)
                                  : std::span<const Tile>()) {
        fmt::format_to(std::back_inserter(text), "{}[{},{}]", text.back() == '[' ? "" : ",", tile,
                       other);
      }
    }
    text += ']';
  }
  return text + "}}\n";
}

}  // namespace holm
