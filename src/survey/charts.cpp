#include "survey/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "formats/html.hpp"

namespace holm {
namespace {

constexpr double kLeft = 44;
constexpr double kWidth = 184;

double share_in(const Series& series, double value) {
  return (value - series.sorted.front()) / (series.sorted.back() - series.sorted.front());
}

/// The marks lie from `kLeft` to the right and from 0 down to `height`.
std::string chart(std::string_view caption, std::string_view marks, double height,
                  const Series& across, double bottom, double top) {
  return fmt::format(
      "<figure><svg viewBox=\"0 -6 232 {0}\" role=\"img\" aria-label=\"{1}\">{2}<path d=\"M{3} "
      "0V{4}h{5}\"/>"
      "<text x=\"{3}\" y=\"{6}\">{7}</text><text class=\"end\" x=\"228\" y=\"{6}\">{8}</text>"
      "<text class=\"end\" x=\"40\" y=\"{4}\">{9}</text><text class=\"end\" x=\"40\" "
      "y=\"6\">{10}</text>"
      "</svg><figcaption>{1}</figcaption></figure>\n",
      height + 22, escaped(caption), marks, kLeft, height, kWidth, height + 13,
      figure_of(across.sorted.front()), figure_of(across.sorted.back()), figure_of(bottom),
      figure_of(top));
}

}  // namespace

std::string figure_of(double value) {
  return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::string histogram(const Series& series) {
  constexpr double kHeight = 80;
  constexpr double kMostBars = 24;
  double span = series.sorted.back() - series.sorted.front();
  double bars = kMostBars;
  // Each bar holds as many whole numbers as every other.
  if (std::ranges::all_of(series.values, [](double value) { return value == std::floor(value); })) {
    const double each = std::ceil((span + 1) / kMostBars);
    bars = std::ceil((span + 1) / each);
    span = bars * each;
  }
  std::vector<double> counts(static_cast<std::size_t>(bars));
  for (const double value : series.values) {
    ++counts[static_cast<std::size_t>(
        std::min(bars - 1, (value - series.sorted.front()) * bars / span))];
  }
  const double most = std::ranges::max(counts);
  std::string marks;
  for (double bar = 0; const double count : counts) {
    const double height = count == 0 ? 0 : std::max(1.0, kHeight * count / most);
    marks += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                         kLeft + kWidth * bar++ / bars + 0.5, kHeight - height, kWidth / bars - 1,
                         height);
  }
  return chart(fmt::format("{}: median {}", series.name, figure_of(series.percentile(0.5))), marks,
               kHeight, series, 0, most);
}

std::string scatter_plot(const Series& across, const Series& up) {
  constexpr double kHeight = 150;
  constexpr std::size_t kMostDots = 1000;
  std::string marks;
  for (std::size_t run = 0; run < up.values.size(); run += divide_up(up.values.size(), kMostDots)) {
    marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2"/>)",
                         kLeft + kWidth * share_in(across, across.values[run]),
                         kHeight * (1 - share_in(up, up.values[run])));
  }
  return chart(
      fmt::format("{} (up) against {}: r = {:.2f}", up.name, across.name, correlation(across, up)),
      marks, kHeight, across, up.sorted.front(), up.sorted.back());
}

}  // namespace holm
