#include <cmath>

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "support/problems.hpp"

namespace holm::testing {
namespace {

TEST(Maths, FixedLogarithmAgreesWithTheLibrary) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const std::uint32_t value = 1 + (random.below(UINT32_MAX) >> random.below(32));
    EXPECT_NEAR(log2_fixed(value), std::log2(value) * 65536, 1.01) << value;
  }
}

TEST(Maths, LubyHasItsPublishedTerms) {
  std::vector<std::uint32_t> terms;
  for (std::uint32_t index = 1; index <= 16; ++index) {
    terms.push_back(luby(index));
  }
  EXPECT_EQ(terms, (std::vector<std::uint32_t>{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1}));
}

TEST(Text, PatternsMatchAnyRunOfCharacters) {
  EXPECT_TRUE(matches("road*", "road"));
  EXPECT_TRUE(matches("*-*-end", "a-b-c-end"));
  EXPECT_FALSE(matches("ab*ba", "aba"));
  EXPECT_FALSE(matches("road", "roads"));
}

TEST(Text, SuggestsOnlyWhatIsNear) {
  EXPECT_EQ(suggest("Wieght", names("name", "weight")), "Did you mean \"weight\"?");
  EXPECT_EQ(suggest("colour", names("name", "weight")), "Choose from: name, weight.");
}

TEST(Parallel, SequelsRunInOrderAndStopAtTheFirstFailure) {
  std::vector<std::uint64_t> seen;
  const auto task = [&](std::uint64_t index) -> Sequel {
    if (index >= 5) {
      throw Error("task " + std::to_string(index));
    }
    return [&seen, index] { seen.push_back(index); };
  };
  EXPECT_TRUE(fails_with("task 5", [&] { run_in_order(1000, 4, task); }));
  EXPECT_EQ(seen, (std::vector<std::uint64_t>{0, 1, 2, 3, 4}));
}

TEST(Params, ReadWhatUsersTypeAndRefuseTheRest) {
  MapParams params;
  const Params described = describe(params);
  const auto set = [&](std::string_view name, std::string_view text) {
    assign(*std::ranges::find(described, name, &Param::name), text);
  };
  set("size", "5X10x 7");
  set("order", "Rows");
  set("periodic", "True");
  EXPECT_EQ(params.size, (Size{5, 10, 7}));
  EXPECT_EQ(params.solver.order, Order::kRows);
  EXPECT_TRUE(params.periodic);
  for (const std::string_view size : {"", "0", "-4", "4x", "1x2x3x4", "4.5", "99999999999"}) {
    EXPECT_TRUE(fails_with("is not a size", [&] { set("size", size); })) << size;
  }
  EXPECT_TRUE(fails_with("whole number", [&] { set("budget", "-1"); }));
  EXPECT_TRUE(fails_with("n is 0, but must be 1..16",
                         [] { check_params(OverlapParams{.n = 0, .symmetry = {}}); }));
}

}  // namespace
}  // namespace holm::testing
