// The illustrated report of `holm check`: one HTML file with no script and no link out.

#include <algorithm>

#include "field/image_ops.hpp"
#include "formats/check_listing.hpp"
#include "formats/check_report.hpp"
#include "formats/html.hpp"
#include "formats/images.hpp"
#include "holm/kit.hpp"
#include "scene_picture/scene_picture.hpp"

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

using Sketch = std::span<const Finding::Placed>;

/// Draws tiles from the atlas, or a kit's modules from their meshes.
class Painter {
 public:
  explicit Painter(const TileModel& model) : model_(&model), atlas_(model.legend->atlas) {
    const std::size_t longest = std::max(atlas_.width, atlas_.height);
    const std::size_t most = std::max<std::size_t>(1, kTilePixels / model.n);
    if (longest > most) {
      atlas_ = resized(atlas_, std::max<std::size_t>(1, atlas_.width * most / longest),
                       std::max<std::size_t>(1, atlas_.height * most / longest));
    }
  }

  [[nodiscard]] std::string figure(Sketch sketch, std::string_view caption) const {
    const Image image = model_->legend->kit ? from_meshes(sketch) : from_atlas(sketch);
    const std::string picture =
        image.pixels.empty() ? "" : fmt::format("<img alt=\"\" src=\"{}\">", data_address(image));
    return fmt::format(
        "<figure{}>{}<figcaption>{}</figcaption></figure>",
        std::ranges::max(sketch, {}, &Finding::Placed::x).x > 0 ? " class=\"sketch\"" : "", picture,
        escaped(caption));
  }

  [[nodiscard]] std::string figure(Tile tile, std::string_view caption) const {
    return figure(std::array{Finding::Placed{tile, 0, 0}}, caption);
  }

 private:
  static constexpr std::size_t kTilePixels = 100;

  /// Nothing for air and fill.
  [[nodiscard]] Image from_meshes(Sketch sketch) const {
    const Kit& kit = *model_->legend->kit;
    Scene scene;
    scene.materials = kit.materials;
    for (const auto [tile, x, y] : sketch) {
      const Kit::Part& part = kit.tiles[tile];
      const Vec3 position{static_cast<float>(x - part.offset[0]) * kit.cell.x,
                          static_cast<float>(-part.offset[1]) * kit.cell.y,
                          static_cast<float>(y - part.offset[2]) * kit.cell.z};
      if (!kit.module_of(tile).mesh->triangles.empty()) {
        scene.instances.push_back({kit.module_of(tile).mesh, position, part.orientation});
      }
    }
    return scene.instances.empty() ? Image{}
                                   : draw_scene(scene, kTilePixels * (sketch.size() > 1 ? 2 : 1));
  }

  [[nodiscard]] Image from_atlas(Sketch sketch) const {
    if (atlas_.count() < model_->legend->entries.size()) {
      return {};
    }
    const std::size_t n = model_->n;
    const auto cells = [&](int Finding::Placed::* axis) {
      return n * static_cast<std::size_t>(std::ranges::max(sketch, {}, axis).*axis + 1);
    };
    Image image = blank_image(cells(&Finding::Placed::x) * atlas_.width,
                              cells(&Finding::Placed::y) * atlas_.height);
    // A pattern of cubes shows its first slice.
    const std::size_t stride = model_->patterns.size() / model_->rules.tiles();
    for (const auto [tile, x, y] : sketch) {
      for (std::size_t place = 0; place < std::min(stride, n * n); ++place) {
        const std::span<const Rgba> pixels =
            atlas_.picture(model_->patterns[tile * stride + place]);
        const std::size_t left = (static_cast<std::size_t>(x) * n + place % n) * atlas_.width;
        const std::size_t top = (static_cast<std::size_t>(y) * n + place / n) * atlas_.height;
        for (std::size_t row = 0; row < atlas_.height; ++row) {
          std::copy_n(&pixels[row * atlas_.width], atlas_.width,
                      &image.pixels[(top + row) * image.width + left]);
        }
      }
    }
    return image;
  }

  const TileModel* model_;
  Atlas atlas_;
};

std::string finding_html(const TileModel& model, const Painter& painter, const Finding& finding) {
  constexpr std::size_t kMostPictures = 4;
  std::string pictures;
  if (finding.sketch.empty()) {
    for (const Tile tile :
         std::span(finding.tiles).first(std::min(finding.tiles.size(), kMostPictures))) {
      pictures += painter.figure(tile, model.tile_name(tile));
    }
  } else {
    pictures = painter.figure(finding.sketch, "");
  }
  return fmt::format(
      "<article class=\"{0}\"><div class=\"pictures\">{1}</div><div><p><b>{0}: {2}</b> "
      "<small>{3}</small></p><p>{4}</p><p><b>Mend:</b> {5}</p></div></article>\n",
      to_string(finding.severity), pictures, to_string(finding.kind), escaped(finding.where),
      escaped(finding.cause), escaped(finding.mend));
}

std::string module_html(const doctor::Chart& chart, const Painter& painter,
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
      painter.figure(module.front(), ""), escaped(chart.module_name(module.front())),
      escaped(module_summary(chart, module)), rows);
}

}  // namespace

std::string check_html(const TileModel& model, const Diagnosis& diagnosis, std::string_view title) {
  constexpr std::size_t kMostModules = 500;
  const doctor::Chart chart(model);
  const Painter painter(model);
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
