#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "formats/check_listing.hpp"
#include "formats/tile_painter.hpp"
#include "holm/kit.hpp"
#include "tileset/sides.hpp"
#include "tileset/tiling.hpp"
#include "workbench/views.hpp"

namespace holm::workbench {
namespace {

constexpr std::size_t kPixels = 144;
constexpr std::size_t kMostPictures = 600;

std::vector<Image> pictures_of(const TileModel& model, std::span<const Tile> tiles,
                               std::size_t pixels, const Control& control) {
  const TilePainter painter(model, pixels);
  std::vector<Image> images(tiles.size());
  run_each(tiles.size(), 0, [&](std::size_t index) {
    images[index] = control.cancelled()
                        ? Image()
                        : painter.draw(std::array{Finding::Placed{tiles[index], 0, 0}});
  });
  return images;
}

/// Which of its module's faces an oriented tile shows in a direction; past them if none is known.
std::size_t drawn_face(const doctor::Chart& chart, std::span<const FaceListing> faces, Tile tile,
                       doctor::Direction direction) {
  const Legend& legend = *chart.model().legend;
  const Orientation orientation =
      chart.patterned() ? 0 : static_cast<Orientation>(legend.entries[tile].orientation);
  const std::vector<Tile>& module = chart.modules()[chart.module_of(tile)];
  const std::size_t cells = legend.kit ? legend.kit->module_of(tile).cells.size() : 1;
  const Tile drawn =
      module[static_cast<std::size_t>(std::ranges::find(module, tile) - module.begin()) % cells];
  return static_cast<std::size_t>(
      std::ranges::find_if(faces,
                           [&](const FaceListing& face) {
                             return face.tile == drawn && (chart.is_square() || orientation == 0) &&
                                    orient(chart.side(face.direction), orientation) ==
                                        chart.side(direction);
                           }) -
      faces.begin());
}

}  // namespace

Json kit_of(const TileModel& laid, Packet& packet, const Control& control) {
  const TileModel& model = as_drawn(laid);
  const doctor::Chart chart(model);
  if (chart.modules().size() > kMostPictures) {
    fail("The page shows up to {} pieces, and this has {}. Use holm check.", kMostPictures,
         chart.modules().size());
  }
  std::vector<Tile> firsts(chart.modules().size());
  std::ranges::transform(chart.modules(), firsts.begin(),
                         [](const std::vector<Tile>& tiles) { return tiles.front(); });
  const std::vector<Image> images = pictures_of(model, firsts, kPixels, control);
  std::vector<std::vector<FaceListing>> listings(firsts.size());
  std::ranges::transform(chart.modules(), listings.begin(),
                         [&](const std::vector<Tile>& tiles) { return faces_of(chart, tiles); });
  Json pieces = Json::array();
  for (std::size_t index = 0; const std::vector<Tile>& module : chart.modules()) {
    Json faces = Json::array();
    for (const FaceListing& face : listings[index]) {
      std::set<std::array<std::size_t, 2>> fits;
      for (const Tile other : model.rules.neighbours(face.tile, face.direction)) {
        const std::size_t piece = chart.module_of(other);
        fits.insert(
            {piece, drawn_face(chart, listings[piece], other, doctor::opposite(face.direction))});
      }
      faces.push_back({{"name", face.face}, {"socket", face.socket}, {"fits", fits}});
    }
    pieces.push_back({{"name", chart.module_name(module.front())},
                      {"summary", module_summary(chart, module)},
                      {"picture", packet.add_image(images[index++])},
                      {"faces", faces},
                      {"findings", Json::array()}});
  }
  const Diagnosis diagnosis = diagnose(laid);
  Json others = Json::array();
  for (const Finding& finding : diagnosis.findings) {
    (finding.tiles.empty() ? others : pieces[chart.module_of(finding.tiles.front())]["findings"])
        .push_back({{"severity", to_string(finding.severity)},
                    {"cause", finding.cause},
                    {"mend", finding.mend}});
  }
  return {{"pieces", pieces},
          {"findings", others},
          {"summary", tile_count(chart) + ' ' + finding_count(diagnosis)}};
}

Json TileList::list(const std::shared_ptr<const Legend>& legend, const std::vector<bool>& entries,
                    Packet& packet, const Control& control) {
  constexpr int kMostOrientations = 100;
  // A long list has each module once.
  const bool whole = std::ranges::count(entries, true) <= kMostOrientations;
  const auto label = [&](Tile entry) {
    return whole ? legend->label(entry) : legend->entries[entry].name;
  };
  const std::scoped_lock lock(mutex_);
  if (std::exchange(legend_, legend) != legend) {
    pictures_.clear();
  }
  // A model whose tiles are the legend's entries.
  TileModel plain;
  plain.legend = legend;
  std::vector<Tile> listed;
  std::vector<Tile> undrawn;
  std::set<std::string> labels;
  for (Tile entry = 0; entry < legend->entries.size(); ++entry) {
    plain.patterns.push_back(entry);
    plain.rules.weights.push_back(1);
    if (entries[entry] && listed.size() < kMostPictures && labels.insert(label(entry)).second) {
      listed.push_back(entry);
    }
  }
  std::ranges::copy_if(listed, std::back_inserter(undrawn),
                       [&](Tile entry) { return pictures_[entry].pixels.empty(); });
  for (std::size_t index = 0; Image & image : pictures_of(plain, undrawn, kPixels / 2, control)) {
    pictures_[undrawn[index++]] = std::move(image);
  }
  Json tiles = Json::array();
  for (const Tile entry : listed) {
    tiles.push_back({{"label", label(entry)}, {"picture", packet.add_image(pictures_[entry])}});
  }
  return tiles;
}

}  // namespace holm::workbench
