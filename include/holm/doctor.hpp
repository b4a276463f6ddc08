#pragma once

// The tile set doctor; docs/doctor.md describes its findings.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "holm/params.hpp"
#include "holm/tile_model.hpp"

namespace holm {

struct Finding {
  /// Causes come before their effects, which is the order of findings of one severity.
  enum class Kind : std::uint8_t {
    kDenied,
    kNearMiss,
    kReversedSocket,
    kUnfitFace,
    kNeverAppears,
    kBorderOnly,
    kSeparateFamily,
    kZeroWeight,
    kNoMap,
    kMissingTransition,
    kMissingCorner,
    kMissingMeeting,
    kRepairs,
  };

  /// An error keeps something out of maps, a warning is likely a mistake, and a note may be meant.
  enum class Severity : std::uint8_t { kError, kWarning, kNote };

  /// A tile in a sketch. `x` runs east and `y` south, from 0.
  struct Placed {
    Tile tile = 0;
    int x = 0;
    int y = 0;
  };

  Kind kind = Kind::kNeverAppears;
  Severity severity = Severity::kError;
  /// The module that it is about, or the terrains. Findings are grouped by this.
  std::string subject;
  std::vector<Tile> tiles;
  std::string cause;
  std::string mend;
  /// Where to make the mend, if that is known: a file and line, or a position in a sample.
  std::string where{};
  /// For a near miss: in letters, levels of a colour channel, or the kit's lengths.
  std::optional<double> distance{};
  std::string unit{};
  /// How the tiles lie, if that matters.
  std::vector<Placed> sketch{};
};

/// As in `near-miss` and `warning`.
std::string_view to_string(Finding::Kind kind);
std::string_view to_string(Finding::Severity severity);

struct DoctorParams {
  int most = 5;
  int trials = 4;
};

Params describe(DoctorParams& params);

struct Diagnosis {
  /// By subject, the one with the gravest finding first.
  std::vector<Finding> findings;
  /// How many more there are than `DoctorParams::most` lets through.
  std::size_t omitted = 0;
};

/// Looks for what keeps tiles out of maps or makes maps hard to solve. The result depends on the
/// model and the parameters alone.
/// On a surface, the findings number the tiles of the model as it is drawn.
Diagnosis diagnose(const TileModel& model, const DoctorParams& params = {});

/// A reason why some tiles do or do not fit a face.
struct Source {
  enum class Kind : std::uint8_t { kSocket, kEdgePixels, kOutline, kSample, kAllow, kDeny };

  Kind kind = Kind::kSocket;
  /// A socket's words, a position in a sample, or a rule's file and line.
  std::string detail;
  /// For a rule: the tiles that it lets lie there, or that would fit but for deny rules.
  std::vector<Tile> tiles{};
};

std::string_view to_string(Source::Kind kind);

/// Where the rules for one face of a tile came from, as far as the model knows. `direction` is as
/// in `Hop`.
std::vector<Source> sources_of(const TileModel& model, Tile tile, std::uint32_t direction);

/// Where a tile was defined or first seen; empty if the model does not know.
std::string origin_of(const TileModel& model, Tile tile);

}  // namespace holm
