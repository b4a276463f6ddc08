#include <algorithm>

#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "field/image_ops.hpp"
#include "kit/balance.hpp"
#include "kit/fitting.hpp"
#include "kit/footprint.hpp"
#include "kit/solidity.hpp"
#include "mesh/colour.hpp"
#include "tileset/tiling.hpp"

namespace holm {
namespace kit {
namespace {

using Use = PieceSettings::Use;

void overrule(PieceSettings& settings, const PieceSettings& later) {
  settings.weight = later.weight ? later.weight : settings.weight;
  for (const auto field :
       {&PieceSettings::turn, &PieceSettings::mirror, &PieceSettings::beside_itself,
        &PieceSettings::beside_mirror, &PieceSettings::overhang}) {
    settings.*field = later.*field ? later.*field : settings.*field;
  }
  // Only the entry that keeps a module from itself is ever cited.
  if (later.beside_itself == false || later.beside_mirror == false) {
    settings.origin = later.origin;
  }
  settings.use = later.use != Use::kAuto ? later.use : settings.use;
  settings.theme = later.theme.empty() ? settings.theme : later.theme;
  settings.tags.insert(settings.tags.end(), later.tags.begin(), later.tags.end());
}

std::vector<PieceSettings> settings_by_name(const KitSource& source,
                                            std::span<const std::string_view> names,
                                            const TilesetParams& params, Lattice lattice) {
  std::vector<PieceSettings> all;
  for (const std::string_view name : names) {
    all.push_back({{std::string(name)}});
  }
  for (const PieceSettings& entry : source.settings) {
    at_place(entry.origin, [&] {
      if (!std::isfinite(entry.weight.value_or(1)) || entry.weight.value_or(1) < 0) {
        fail("a weight must be 0 or more.");
      }
      for (const std::string& pattern : entry.names) {
        for (const std::size_t index : find_modules(names, pattern)) {
          // A pattern is about the artist's pieces; air and fill must be named.
          if (index < source.pieces.size() || pattern == names[index]) {
            overrule(all[index], entry);
          }
        }
      }
    });
  }
  const std::vector<bool> members = members_of(source.subsets, names, params.subset, source.origin);
  for (std::size_t index = 0; index < source.pieces.size(); ++index) {
    all[index].use = members[index] ? all[index].use : Use::kSkip;
    all[index].turn =
        params.turn && (all[index].turn.value_or(true) || is_twisted(params, lattice));
    all[index].mirror = params.mirror && all[index].mirror.value_or(true);
  }
  return all;
}

/// Exporters repeat names, and `air` and `fill` are Holm's.
std::vector<std::string_view> make_names_unique(std::vector<Mesh>& pieces) {
  std::set<std::string> taken{"air", "fill"};
  std::vector<std::string_view> names;
  for (Mesh& piece : pieces) {
    const std::string base = piece.name.empty() ? "piece" : piece.name;
    piece.name = base;
    for (int number = 2; !taken.insert(piece.name).second; ++number) {
      piece.name = fmt::format("{}.{}", base, number);
    }
    names.emplace_back(piece.name);
  }
  names.insert(names.end(), {"air", "fill"});
  return names;
}

bool has_open_side(const Faced& faced, Lattice lattice) {
  return std::ranges::any_of(faced.sockets, [&](const auto& sockets) {
    return std::ranges::any_of(sides_by_direction(false, lattice),
                               [&](Side side) { return sockets[index_of(side)] == Kit::kAir; });
  });
}

/// A prop may stand on the floor of its cell, but has no outline on any side or on top.
bool is_prop(const Faced& faced) {
  const auto tagged = [&](std::string_view tag) {
    return std::ranges::count(faced.settings.tags, tag) > 0;
  };
  const bool outlined = std::ranges::any_of(faced.sockets, [](auto sockets) {
    sockets[index_of(Side::kDown)] = Kit::kAir;
    return std::ranges::any_of(sockets, [](std::uint32_t socket) {
      return socket > Kit::kSolid && socket < Kit::kNoSide;
    });
  });
  return faced.settings.use == Use::kProp ||
         (faced.settings.use == Use::kAuto && (!outlined || tagged("house") || tagged("tuft")));
}

/// OBJ has no origins, so its props arrive where they lay in the artist's layout.
Mesh on_its_origin(Mesh prop, const Frame& frame) {
  const Box box = bounds_of(prop.triangles);
  const Vec3 foot{(box.low.x + box.high.x) / 2, box.low.y, (box.low.z + box.high.z) / 2};
  const bool astray = std::max(std::abs(foot.x), std::abs(foot.z)) >
                          std::max({frame.cell.x, box.extent().x, box.extent().z}) / 2 ||
                      foot.y > frame.cell.y / 2 || box.high.y < 0;
  if (astray) {
    for (Triangle& triangle : prop.triangles) {
      triangle = placed(triangle, {nullptr, foot * -1});
    }
  }
  return prop;
}

float sea_level_of(std::span<const Faced> pieces, const Kit& kit) {
  float water = Box::kFar;
  float shore = Box::kFar;
  for (const Faced& faced : pieces) {
    for (const Triangle& triangle : faced.piece.body) {
      const float low = bounds_of({&triangle, 1}).low.y;
      water = is_water(kit.materials[triangle.material]) ? std::min(water, low) : water;
      shore = faced.sockets.front()[index_of(Side::kDown)] <= Kit::kSolid ? std::min(shore, low)
                                                                          : shore;
    }
  }
  return water < Box::kFar ? water : std::min(shore, kit.cell.y) + kit.cell.y / 50;
}

/// What any house covers of a plot, whichever way it faces.
Box house_box(const Kit& kit) {
  float reach = 0;
  for (const Kit::Module& prop : kit.props) {
    const Box box = bounds_of(prop.mesh->triangles);
    reach = prop.has_tag("house")
                ? std::max({reach, -box.low.x, box.high.x, -box.low.z, box.high.z})
                : reach;
  }
  return {{-reach, 0, -reach}, {reach, 0, reach}};
}

Legend legend_of(const std::shared_ptr<const Kit>& kit) {
  Legend legend;
  legend.kit = kit;
  legend.lattice = kit->lattice;
  // An animation shows each tile as the mean colour of its module, seen from above.
  std::vector<Rgba> colours;
  for (const Kit::Module& module : kit->modules) {
    ColourMean colour;
    for (const Triangle& triangle : module.mesh->triangles) {
      const float share =
          std::clamp(area_normal(triangle).y / (kit->cell.x * kit->cell.z), 0.0F, 2.0F);
      colour.add(to_srgb(surface_colour(kit->materials[triangle.material], triangle.corners[0])),
                 static_cast<std::uint64_t>(share * 65536));
    }
    colours.push_back(colour.mean());
  }
  for (const Kit::Part& part : kit->tiles) {
    const Kit::Module& module = kit->modules[part.module];
    legend.entries.push_back({module.name(),
                              number_of(static_cast<Orientation>(part.orientation), kit->lattice),
                              module.tags,
                              {},
                              part.corners});
    legend.atlas.pixels.push_back(colours[part.module]);
  }
  return legend;
}

class Compiler {
 public:
  Compiler(KitSource source, const TilesetParams& tileset, const KitParams& params)
      : source_(std::move(source)),
        params_(&params),
        footprints_(find_footprints(source_.pieces, tileset.surface, params)),
        frame_(infer_frame(source_.pieces, tileset.grid, params, footprints_.lattice,
                           footprints_.width)),
        builder_(*kit_, frame_, is_twisted(tileset, frame_.lattice)) {
    merged_ = source_.pieces.size() == 1 && frame_.lattice == Lattice::kSquares &&
              fit_piece(source_.pieces[0], frame_, {}).value_or(Piece{}).cells.size() != 1;
    if (merged_) {
      source_.pieces = cut_into_cells(source_.pieces[0], frame_);
    }
    names_ = make_names_unique(source_.pieces);
    settings_ = settings_by_name(source_, names_, tileset, frame_.lattice);
    kit_->cell = frame_.cell;
    kit_->lattice = frame_.lattice;
    kit_->corner = frame_.corner;
    kit_->materials = std::move(source_.materials);
    kit_->themes = std::move(source_.themes);
    model_.notes = std::move(source_.notes);
    model_.notes.push_back(describe_frame(frame_));
  }

  TileModel compile() {
    const std::vector<Faced> pieces = sort_pieces();
    kit_->sea_level = sea_level_of(pieces, *kit_);
    const std::vector<PieceSettings> settings = add_modules(pieces);
    builder_.finish();
    model_.stacked = frame_.cube;
    model_.legend = std::make_shared<const Legend>(legend_of(kit_));
    const auto evidence = std::make_shared<Evidence>();
    model_.rules = {builder_.weights(),
                    relations_of(*model_.legend, builder_, frame_.cube, params_->empty_faces_meet,
                                 settings, source_.rules, names_, *evidence)};
    model_.evidence = evidence;
    kit_->outlines = std::make_shared<const SocketTable>(builder_.table());

    for (Tile tile = 0; tile < model_.rules.tiles(); ++tile) {
      model_.patterns.push_back(tile);
    }
    limit_maps(*kit_, builder_, model_);
    if (!frame_.cube && frame_.lattice != Lattice::kMixed &&
        std::ranges::none_of(settings,
                             [](const PieceSettings& one) { return one.weight.has_value(); })) {
      balance_ground(*kit_, model_);
    }
    return std::move(model_);
  }

 private:
  /// Returns the tiles, and keeps the props in the kit.
  std::vector<Faced> sort_pieces() {
    std::vector<Faced> pieces;
    std::vector<std::string_view> props;
    for (std::size_t index = 0; index < source_.pieces.size(); ++index) {
      const Mesh& mesh = source_.pieces[index];
      const PieceSettings& settings = settings_[index];
      if (settings.use == Use::kSkip) {
        continue;
      }
      const bool square = frame_.lattice == Lattice::kSquares;
      std::optional<Piece> piece = fit_piece(mesh, frame_, square ? settings.overhang : true);
      if (piece && !square) {
        piece->corners = footprints_.corners[index];
      }
      std::optional<Faced> faced =
          piece ? std::optional(builder_.find_sockets(std::move(*piece), settings)) : std::nullopt;
      if (faced && !is_prop(*faced)) {
        pieces.push_back(std::move(*faced));
        continue;
      }
      kit_->props.push_back({std::make_shared<const Mesh>(on_its_origin(mesh, frame_)),
                             {},
                             settings.tags,
                             settings.theme});
      if (settings.tags.empty() && settings.use != Use::kProp) {
        props.emplace_back(mesh.name);
      }
    }
    if (pieces.empty()) {
      fail(
          "no piece meets the sides of a cell, or all are over {} cells long. {} Try --cell and "
          "--corner.",
          kLongestPiece, describe_frame(frame_));
    }
    if (!props.empty()) {
      model_.notes.push_back(fmt::format(
          "Left out as props, which do not meet the sides of a cell: {}.", listed(props)));
    }
    return pieces;
  }

  /// Returns the settings of each module.
  std::vector<PieceSettings> add_modules(std::span<const Faced> pieces) {
    const Walker walker(frame_, *params_);
    std::vector<PieceSettings> settings;
    for (const Faced& faced : pieces) {
      if (merged_ && builder_.repeats(faced)) {
        continue;
      }
      std::optional<Areas> areas;
      if (frame_.cube && frame_.lattice == Lattice::kSquares) {
        const bool plot = std::ranges::count(faced.settings.tags, "plot") > 0;
        areas.emplace(
            faced.piece, frame_, walker,
            floors_of(faced.piece, frame_, walker, *kit_, plot ? house_box(*kit_) : Box{}));
      }
      builder_.add(faced, areas);
      settings.push_back(faced.settings);
    }
    // On a flat map air is a hole, unless the kit is mostly walls or islands that stand in it.
    const auto open = std::ranges::count_if(
        pieces, [&](const Faced& faced) { return has_open_side(faced, frame_.lattice); });
    for (const std::uint32_t socket : {Kit::kAir, Kit::kSolid}) {
      const PieceSettings& plain = settings_[source_.pieces.size() + socket];
      const bool needed =
          frame_.cube ||
          (socket == Kit::kAir && (2 * open > std::ssize(pieces) || plain.use == Use::kTile));
      if (needed && plain.use != Use::kSkip) {
        builder_.add_plain(plain, socket);
        settings.push_back(plain);
      }
    }
    return settings;
  }

  KitSource source_;
  const KitParams* params_;
  Footprints footprints_;
  Frame frame_;
  std::shared_ptr<Kit> kit_ = std::make_shared<Kit>();
  Builder builder_;
  bool merged_ = false;
  std::vector<std::string_view> names_;
  std::vector<PieceSettings> settings_;
  TileModel model_;
};

void check_source(const KitSource& source) {
  constexpr float kFarthest = 1e9F;
  for (const Mesh& piece : source.pieces) {
    if (std::ranges::max(piece.triangles, {}, &Triangle::material).material >=
        source.materials.size()) {
      fail("\"{}\" has a material that the kit lacks.", piece.name);
    }
    const auto is_sound = [&](const Triangle& triangle) {
      return std::ranges::all_of(triangle.corners, [](const Vertex& corner) {
        return length(corner.position) < kFarthest;
      });
    };
    if (!std::ranges::all_of(piece.triangles, is_sound)) {
      fail("\"{}\" has a corner that is not a number or is absurdly far out.", piece.name);
    }
  }
  if (source.pieces.empty()) {
    fail("there are no triangles.");
  }
}

}  // namespace
}  // namespace kit

bool Kit::Module::has_tag(std::string_view tag) const { return std::ranges::count(tags, tag) > 0; }

std::string Kit::socket_name(std::uint32_t socket) const {
  if (socket <= kSolid) {
    return socket == kAir ? "air" : "solid";
  }
  return socket >= first_inner_socket ? "inner" : fmt::format("s{}", socket - kSolid);
}

TileModel compile_kit(KitSource source, const TilesetParams& tileset, const KitParams& params) {
  check_params(tileset);
  check_params(params);
  std::erase_if(source.pieces, [](const Mesh& piece) { return piece.triangles.empty(); });
  const std::string origin = source.origin;
  source.origin.clear();
  return at_place(origin, [&] {
    kit::check_source(source);
    return laid_on_surface(kit::Compiler(std::move(source), tileset, params).compile(), tileset);
  });
}

}  // namespace holm
