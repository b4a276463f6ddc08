#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <random>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace holm::cli {
namespace {

void add_flag(CLI::App& app, const Param& param) {
  const std::string flag = fmt::format("--{}", param.name);
  CLI::Option* const option =
      std::holds_alternative<bool*>(param.field)
          ? app.add_flag(fmt::format("{},!--no-{}", flag, param.name),
                         *std::get<bool*>(param.field))
          : app.add_option_function<std::string>(flag, [param, flag](const std::string& text) {
              at_place(flag, [&] { assign(param, text); });
            });
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  option->trigger_on_parse(std::holds_alternative<std::vector<std::string>*>(param.field));
}

void check_leftovers(const Verb& verb, const Params& params,
                     const std::vector<std::string>& leftovers) {
  for (const std::string& leftover : leftovers) {
    if (leftover.starts_with('-')) {
      std::vector<std::string> flags{"--output"};
      for (const Param& param : params) {
        flags.push_back(fmt::format("--{}", param.name));
      }
      const std::vector<std::string_view> known(flags.begin(), flags.end());
      const std::string_view flag = split(leftover, '=').front();
      fail("{} has no option {}. {}", verb.name, flag, suggest(flag, known));
    }
  }
}

}  // namespace

Common parse_arguments(const Verb& verb, std::span<const std::string> arguments) {
  constexpr std::uint32_t kEasyToType = 1'000'000;
  Common common;
  common.seed = std::random_device()() % kEasyToType;
  Params params = describe(common);
  params.insert(params.end(), verb.params.begin(), verb.params.end());

  CLI::App app;
  app.allow_extras();
  app.allow_windows_style_options(false);
  for (const Param& param : params) {
    add_flag(app, param);
  }
  // Lists are gathered a value at a time, since CLI11 would split a name such as "[a,b]".
  app.add_option_function<std::string>(
         "-o,--output", [&](const std::string& output) { common.outputs.push_back(output); })
      ->trigger_on_parse();
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    fail("{}. See holm {} --help.", error.what(), verb.name);
  }
  for (const Param& param : params) {
    if (app.count(fmt::format("--{}", param.name)) > 0) {
      common.given.insert(param.name);
    }
  }
  common.inputs = app.remaining();
  const auto end_of_flags = std::ranges::find(common.inputs, "--");
  check_leftovers(verb, params, {common.inputs.begin(), end_of_flags});
  std::erase(common.inputs, "--");
  if (verb.inputs == Inputs::kNone) {
    if (!common.inputs.empty()) {
      fail("{} takes only options, and was given [{}]. See holm {} --help.", verb.name,
           common.inputs.front(), verb.name);
    }
    return common;
  }
  if (verb.inputs == Inputs::kTwo) {
    if (common.inputs.size() != 2) {
      fail("{} needs {}, with quotes around the second. See holm {} --help.", verb.name,
           verb.input_name, verb.name);
    }
    return common;
  }
  const bool several = verb.inputs == Inputs::kOneOrMore;
  if ((common.inputs.empty() && verb.inputs != Inputs::kOneOrNone) ||
      (common.inputs.size() > 1 && !several)) {
    fail("{} needs {} {}, and was given [{}]. See holm {} --help.", verb.name,
         several ? "a" : "one", verb.input_name, fmt::join(common.inputs, "] ["), verb.name);
  }
  return common;
}

}  // namespace holm::cli
