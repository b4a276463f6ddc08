#include <map>
#include <numeric>
#include <set>

#include "support/problems.hpp"

namespace holm::testing {
namespace {

std::map<std::string, double> patterns_of(const TileModel& model) {
  std::map<std::string, double> weights;
  for (Tile tile = 0; tile < model.rules.tiles(); ++tile) {
    std::string pattern;
    for (const std::uint32_t entry : model.pattern(tile)) {
      pattern += model.legend->label(entry);
    }
    weights[pattern] = model.rules.weights[tile];
  }
  return weights;
}

TEST(Overlap, SymmetryTakesMirrorsAndTurnsInTheReferencesOrder) {
  const std::array<std::string, 8> order{"abcd", "badc", "bdac", "dbca",
                                         "dcba", "cdab", "cadb", "acbd"};
  std::map<std::string, double> expected;
  for (int symmetry = 1; const std::string& pattern : order) {
    expected[pattern] = 1;
    EXPECT_EQ(patterns_of(learn(text_sample({"ab", "cd"}), {2, symmetry++, false})), expected);
  }
}

TEST(Overlap, WeightsCountOccurrencesInAllSamples) {
  const std::vector samples{text_sample({"aab", "aab"}), text_sample({"aa", "aa"})};
  EXPECT_EQ(patterns_of(learn_patterns(samples, {2, 1, false})),
            (std::map<std::string, double>{{"aaaa", 2}, {"abab", 1}}));
  EXPECT_EQ(patterns_of(learn_patterns(samples, {2, 1, true})),
            (std::map<std::string, double>{{"aaaa", 6}, {"abab", 2}, {"baba", 2}}));
}

TEST(Overlap, TextIsNotTurnedUnlessAsked) {
  EXPECT_EQ(patterns_of(learn(text_sample({"---", "..."}), {2, {}, false})),
            (std::map<std::string, double>{{"--..", 2}}));
}

TEST(Overlap, MapsOfAnySizeHaveOnlyTheSamplesWindows) {
  const TileGenerator generator(learn(text_sample({"....", ".##.", ".#..", "...."}), {3, 8}));
  for (const Size size : {Size{1, 1}, Size{2, 9}, Size{3, 3}, Size{37, 4}, Size{5, 50}}) {
    const TileMap map = generator.generate(map_of(size), 1).map;
    EXPECT_EQ(map.size, (Size{size.width, size.height, 1}));
    EXPECT_EQ(find_fault(generator.model(), map), std::nullopt);
  }
}

TEST(Overlap, TakesTensOfThousandsOfColours) {
  Sample sample{"colours", 200, 200, std::vector<std::uint32_t>(40'000), false};
  std::iota(sample.values.begin(), sample.values.end(), 0xff000000);
  const TileGenerator generator(learn(sample, {2, 1}));
  const TileMap map = generator.generate(map_of({20}), 1).map;
  EXPECT_EQ(generator.model().legend->entries.size(), 40'000U);
  EXPECT_EQ(find_fault(generator.model(), map), std::nullopt);
  EXPECT_EQ(std::set(map.cells.begin(), map.cells.end()).size(), 400U);
  EXPECT_TRUE(
      fails_with("more than 262144 different patterns", [&] { return learn(sample, {2, 8}); }));
}

TEST(Overlap, SaysWhyAMapIsImpossible) {
  const TileResult result =
      TileGenerator(learn(text_sample({"ab", "cd"}), {2, 1, false})).generate(map_of({3, 2}), 1);
  EXPECT_EQ(result.status, Status::kImpossible);
  EXPECT_EQ(result.explanation,
            "No map of this size obeys the rules. Cell (1, 0) can hold only pattern 0 (rows 0,0), "
            "which cannot have pattern 0 (rows 0,0) on its west side, at (0, 0).");
}

}  // namespace
}  // namespace holm::testing
