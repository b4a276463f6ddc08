// The illustrated report of `holm check`: one HTML file with no script and no link out.

#include <algorithm>

#include "formats/check_listing.hpp"
#include "formats/check_report.hpp"
#include "formats/html.hpp"
#include "formats/tile_painter.hpp"

namespace holm {
namespace {

constexpr std::string_view kStyle = R"(
article { display: flex; gap: 1rem; align-items: flex-start; margin: .5rem 0; padding: .75rem;
  background: #fff; border: 1px solid #ddd; border-left: 5px solid #bbb }
.error { border-left-color: #c0392b } .warning { border-left-color: #d68910 }
.note { border-left-color: #2e86c1 }
.pictures { flex: 0 0 13rem; display: flex; flex-wrap: wrap; gap: .4rem }
figure { margin: 0; width: 6.2rem; font-size: 12px } figure.sketch { width: 13rem }
img { width: 100%; image-rendering: pixelated;
  background: repeating-conic-gradient(#ddd 0 25%, #fff 0 50%) 0 0 / 12px 12px }
p { margin: 0 0 .4rem } h3 { margin: 1.2rem 0 .3rem } small { color: #666 }
td { padding: 0 .8rem .1rem 0; vertical-align: top } td:not(:last-child) { white-space: nowrap }
)";

std::string figure(const TilePainter& painter, TilePainter::Sketch sketch,
                   std::string_view caption) {
  const Image image = painter.draw(sketch);
  const std::string picture =
      image.pixels.empty() ? "" : fmt::format("<img alt=\"\" src=\"{}\">", data_address(image));
  return fmt::format(
      "<figure{}>{}<figcaption>{}</figcaption></figure>",
      std::ranges::max(sketch, {}, &Finding::Placed::x).x > 0 ? " class=\"sketch\"" : "", picture,
      escaped(caption));
}

std::string figure(const TilePainter& painter, Tile tile, std::string_view caption) {
  return figure(painter, std::array{Finding::Placed{tile, 0, 0}}, caption);
}

std::string finding_html(const TileModel& model, const TilePainter& painter,
                         const Finding& finding) {
  constexpr std::size_t kMostPictures = 4;
  std::string pictures;
  if (finding.sketch.empty()) {
    for (const Tile tile :
         std::span(finding.tiles).first(std::min(finding.tiles.size(), kMostPictures))) {
      pictures += figure(painter, tile, model.tile_name(tile));
    }
  } else {
    pictures = figure(painter, finding.sketch, "");
  }
  return fmt::format(
      "<article class=\"{0}\"><div class=\"pictures\">{1}</div><div><p><b>{0}: {2}</b> "
      "<small>{3}</small></p><p>{4}</p><p><b>Mend:</b> {5}</p></div></article>\n",
      to_string(finding.severity), pictures, to_string(finding.kind), escaped(finding.where),
      escaped(finding.cause), escaped(finding.mend));
}

std::string module_html(const doctor::Chart& chart, const TilePainter& painter,
                        std::span<const Tile> module) {
  std::string rows;
  for (const FaceListing& face :
       chart.patterned() ? std::vector<FaceListing>() : faces_of(chart, module)) {
    rows += fmt::format("<tr><td>{}</td><td>{}</td><td>{}", face.face, escaped(face.socket),
                        escaped(face.neighbours));
    for (const std::string& rule : face.rules) {
      rows += fmt::format("<br><small>{}</small>", escaped(rule));
    }
    rows += "</td></tr>";
  }
  return fmt::format(
      "<article><div>{}</div><div><p><b>{}</b> "
      "<small>{}</small></p><table>{}</table></div></article>\n",
      figure(painter, module.front(), ""), escaped(chart.module_name(module.front())),
      escaped(module_summary(chart, module)), rows);
}

}  // namespace

std::string check_html(const TileModel& model, const Diagnosis& diagnosis, std::string_view title) {
  constexpr std::size_t kMostModules = 500;
  const doctor::Chart chart(model);
  const TilePainter painter(model, 100);
  std::string page = page_head(title, kStyle) + fmt::format("<p>{}</p>\n", tile_count(chart));
  for (const std::string& note : model.notes) {
    page += fmt::format("<p>{}</p>\n", escaped(note));
  }
  page += fmt::format("<h2>Findings</h2><p>{}</p>\n", finding_count(diagnosis));
  std::string_view subject;
  for (const Finding& finding : diagnosis.findings) {
    if (finding.subject != subject) {
      subject = finding.subject;
      page += fmt::format("<h3>{}</h3>\n", escaped(subject));
    }
    page += finding_html(model, painter, finding);
  }
  page += chart.patterned() ? "<h2>Patterns</h2>\n" : "<h2>Modules</h2>\n";
  const std::size_t shown = std::min(chart.modules().size(), kMostModules);
  for (const std::vector<Tile>& module : std::span(chart.modules()).first(shown)) {
    page += module_html(chart, painter, module);
  }
  if (shown < chart.modules().size()) {
    page += fmt::format("<p>The JSON report has {} more.</p>\n", chart.modules().size() - shown);
  }
  return page + "</body></html>\n";
}

}  // namespace holm
