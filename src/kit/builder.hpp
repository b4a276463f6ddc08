#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kit/areas.hpp"
#include "kit/likeness.hpp"
#include "kit/socket_table.hpp"
#include "tileset/naming.hpp"

namespace holm::kit {

/// A piece with the sockets of its cells as it is drawn, by `Side`.
struct Faced {
  /// In place of a socket, on a face between two cells of the piece.
  static constexpr std::uint32_t kInner = UINT32_MAX;

  Piece piece;
  std::vector<std::array<std::uint32_t, kSideCount>> sockets;
  /// All the entries that name it, as one.
  PieceSettings settings;
};

/// Turns and mirrors pieces into a kit's modules and tiles.
class Builder {
 public:
  /// If the grid is `twisted`, a module of several cells keeps all its orientations, so that it can
  /// close only around corners where four cells meet.
  Builder(Kit& kit, const Frame& frame, bool twisted)
      : kit_(&kit), frame_(frame), table_(frame), twisted_(twisted) {}

  Faced find_sockets(Piece piece, PieceSettings settings);

  /// Adds a module with its distinct orientations. `areas` is absent on a square grid.
  void add(const Faced& faced, const std::optional<Areas>& areas);

  /// Adds air or fill.
  void add_plain(const PieceSettings& settings, std::uint32_t socket);

  /// Whether a piece is, in some orientation, the same as a module already added.
  bool repeats(const Faced& faced);

  /// Gives the sockets inside modules their numbers. Nothing can be added after this.
  void finish();

  [[nodiscard]] const SocketTable& table() const { return table_; }
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  [[nodiscard]] const std::vector<TilesOfModule>& tiles_of_modules() const {
    return tiles_of_modules_;
  }
  /// For each tile, by `Side`: whether a lid covers that face, so that air may lie beyond it.
  [[nodiscard]] const std::vector<std::array<bool, kSideCount>>& closed() const { return closed_; }

 private:
  struct Variant {
    std::vector<Kit::Part> parts;
    Likeness likeness;
  };

  std::uint32_t socket_of(const Piece& piece, CellOffset cell, Side side);
  [[nodiscard]] std::array<bool, kSideCount> closed_sides(const Piece& piece,
                                                          CellOffset cell) const;
  Variant variant_of(const Faced& faced, Orientation orientation);
  static bool are_same(const Variant& one, const Variant& other);
  void add_module(Mesh mesh, std::vector<CellOffset> cells, const PieceSettings& settings);
  void join_parts(std::span<Kit::Part> parts);

  Kit* kit_;
  Frame frame_;
  SocketTable table_;
  bool twisted_;
  std::uint32_t inner_sockets_ = 0;
  std::vector<Variant> as_drawn_;
  std::vector<double> weights_;
  std::vector<TilesOfModule> tiles_of_modules_;
  std::vector<std::array<bool, kSideCount>> closed_;
};

}  // namespace holm::kit
