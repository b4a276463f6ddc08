#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/fail.hpp"
#include "field/image_ops.hpp"
#include "formats/writers.hpp"
#include "render/palette.hpp"

namespace holm {
namespace {

/// In hundredths of a second.

constexpr int kLastDelay = 250;
constexpr std::uint8_t kTransparent = 0;

class GifWriter {
 public:
  explicit GifWriter(AtomicFile& file) : gif_(EGifOpen(&file, put_bytes, nullptr)) {
    if (!gif_) {
      throw std::bad_alloc();
    }
  }

  void start(const Picture& picture, std::span<const Rgba> palette) {
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(palette, colours.begin(),
                           [](Rgba colour) { return GifColorType{colour.r, colour.g, colour.b}; });
    const ColorMapObject map{colours.size(), 8, false, colours.data()};
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), static_cast<int>(picture.width()),
                            static_cast<int>(picture.height()), 8, kTransparent, &map));
    constexpr std::string_view kLooping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), kLooping.size(), kLooping.data()));
    check(EGifPutExtensionBlock(gif_.get(), kForever.size(), kForever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
    shown_.assign(picture.width() * picture.height(), kTransparent);
  }

  /// Writes only the band of rows that changed, with the unchanged pixels in it transparent.
  void add_frame(Picture& picture, int delay) {
    const std::size_t width = picture.width();
    const auto shown = [&](std::size_t y) { return std::span(shown_).subspan(y * width, width); };
    const auto unchanged = [&](std::size_t y) {
      return std::ranges::equal(picture.row(y), shown(y));
    };
    std::size_t top = 0;
    std::size_t end = picture.height();
    while (top + 1 < end && unchanged(top)) {
      ++top;
    }
    while (top + 1 < end && unchanged(end - 1)) {
      --end;
    }
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, kTransparent};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    check(EGifPutImageDesc(gif_.get(), 0, static_cast<int>(top), static_cast<int>(width),
                           static_cast<int>(end - top), false, nullptr));
    std::vector<GifPixelType> line(width);
    for (std::size_t y = top; y < end; ++y) {
      const std::span<const std::uint8_t> row = picture.row(y);
      std::ranges::transform(
          row, shown(y), line.begin(),
          [](std::uint8_t now, std::uint8_t before) { return now == before ? kTransparent : now; });
      std::ranges::copy(row, shown(y).begin());
      check(EGifPutLine(gif_.get(), line.data(), static_cast<int>(width)));
    }
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  static int put_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<AtomicFile*>(gif->UserData)
        ->write(std::span(bytes, static_cast<std::size_t>(count)));
    return count;
  }

  void check(int result) const {
    if (result != GIF_OK) {
      fail("cannot write a GIF: {}.", GifErrorString(gif_->Error));
    }
  }

  std::unique_ptr<GifFileType, Close> gif_;
  std::vector<std::uint8_t> shown_;
};

/// A later frame cannot make a pixel transparent again, so all are laid over a dark grey.
Rgba over_backdrop(Rgba colour) {
  ColourMean mix;
  mix.add({colour.r, colour.g, colour.b, 255}, colour.a);
  mix.add({32, 34, 40, 255}, 255U - colour.a);
  return mix.mean();
}

}  // namespace

void write_gif(std::span<const TileMap> frames, std::size_t favoured, AtomicFile& file,
               int hundredths) {
  Atlas atlas = frames.front().legend->atlas;
  std::ranges::transform(atlas.pixels, atlas.pixels.begin(), over_backdrop);
  const Indexed indexed = index_colours(atlas.pixels, favoured * atlas.width * atlas.height);
  GifWriter writer(file);
  for (std::size_t frame = 0; frame < frames.size() && file.keep_going(frame, frames.size());
       ++frame) {
    Picture picture(frames[frame], {atlas.width, atlas.height}, indexed.indices, 1);
    if (frame == 0) {
      writer.start(picture, indexed.palette);
    }
    writer.add_frame(picture, frame + 1 == frames.size() ? kLastDelay : hundredths);
  }
}

// Each frame is a map of one tile.
void save_film(const Path& path, int hundredths, const Control& control,
               const std::function<std::vector<Image>()>& film) {
  write_file(path, control, [&](AtomicFile& file) {
    const auto legend = std::make_shared<Legend>();
    std::vector<TileMap> frames;
    for (Image& image : film()) {
      legend->atlas.width = image.width;
      legend->atlas.height = image.height;
      std::ranges::copy(std::exchange(image.pixels, {}), std::back_inserter(legend->atlas.pixels));
      frames.push_back({{1, 1, 1}, false, {}, {static_cast<std::uint32_t>(frames.size())}, legend});
    }
    write_gif(frames, 0, file, hundredths);
  });
}

}  // namespace holm
