#pragma once

#include "formats/tiled_set.hpp"
#include "grid/orientation.hpp"
#include "holm/surface.hpp"

namespace holm {

/// A tile's number in a map, with its flags in the top four bits. 0 is blank.
using Gid = std::uint32_t;
inline constexpr Gid kFlipX = 1U << 31U;
inline constexpr Gid kFlipY = 1U << 30U;
/// On hexagons, a sixth of a turn.
inline constexpr Gid kFlipDiagonal = 1U << 29U;
/// On hexagons only.
inline constexpr Gid kThirdTurn = 1U << 28U;
inline constexpr Gid kGidFlags = kFlipX | kFlipY | kFlipDiagonal | kThirdTurn;

/// The flags of each orientation.
inline constexpr std::array<Gid, kOrientations> kOrientationFlags{
    0,      kFlipDiagonal | kFlipY,          kFlipX | kFlipY, kFlipDiagonal | kFlipX,
    kFlipX, kFlipDiagonal | kFlipX | kFlipY, kFlipY,          kFlipDiagonal};

Orientation orientation_of(Gid gid);

/// The tiles at one cell, from the lowest layer up.
using Stack = std::vector<Gid>;

/// All of a Tiled map but its cells.
struct TiledFrame {
  struct Set {
    Gid first = 1;
    std::shared_ptr<const TiledSet> set;
  };

  enum class Shape : std::uint8_t { kOrthogonal, kIsometric, kStaggered, kHexagonal };

  /// Its tile layers have no data.
  std::shared_ptr<XmlFile> file;
  std::string name;
  Shape shape = Shape::kOrthogonal;
  int tile_width = 0;
  int tile_height = 0;
  /// Where the first cell lies, which is (0, 0) unless the map is infinite.
  int left = 0;
  int top = 0;
  /// By ascending `first`.
  std::vector<Set> sets;

  [[nodiscard]] pugi::xml_node root() const { return file->root(); }
  [[nodiscard]] bool infinite() const { return root().attribute("infinite").as_bool(); }
  /// Unless its cells are in plain rows and columns.
  [[nodiscard]] std::optional<Stagger> stagger() const;
  /// The tile layers, from the lowest up.
  [[nodiscard]] std::vector<pugi::xml_node> layers() const;

  /// Null if the gid is blank or below every set.
  [[nodiscard]] const Set* set_of(Gid gid) const;
  /// Null if there is no such tile.
  [[nodiscard]] const TiledSet::Tile* tile_of(Gid gid) const;

  void add_set(const std::shared_ptr<const TiledSet>& set);

  /// Adds the tile sets and tile layers that only `other` has.
  void adopt(const TiledFrame& other);
};

/// Renumbers the stacks of one frame for another that has their tile sets and layers.
class StackTranslator {
 public:
  StackTranslator(const TiledFrame& from, const TiledFrame& to);

  [[nodiscard]] Stack operator()(std::span<const Gid> stack) const;
  /// Where each layer goes.
  [[nodiscard]] const std::vector<std::size_t>& layers() const { return layers_; }

 private:
  const TiledFrame* from_;
  std::size_t layer_count_;
  std::vector<std::size_t> layers_;
  std::vector<Gid> firsts_;
};

struct TiledMap {
  TiledFrame frame;
  /// Of an infinite map, the box around its tiles.
  std::size_t width = 0;
  std::size_t height = 0;
  /// The tile layers that the file has, and the gids of each in rows.
  std::vector<std::pair<pugi::xml_node, std::vector<Gid>>> layers;
};

/// What becomes of a tile id that no tile set has: an `Error`, or the highest gid there is.
enum class UnknownTiles : std::uint8_t { kRefuse, kMark };

/// Adds what it reads to `files`.
TiledMap load_tiled_map(const Path& path, std::vector<Path>& files,
                        UnknownTiles unknown = UnknownTiles::kRefuse);

/// The frame of a `map` element.
TiledFrame read_tiled_frame(std::shared_ptr<XmlFile> file, const Path& path,
                            std::vector<Path>& files);

}  // namespace holm
