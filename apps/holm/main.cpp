#include <algorithm>
#include <iostream>
#include <new>

#include "arguments.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "help.hpp"
#include "signals.hpp"

namespace holm::cli {
namespace {

enum Exit : std::uint8_t { kDone = 0, kNoResult = 1, kBadInput = 2, kOwnFault = 3 };

int run(const std::string& program, std::span<const std::string> arguments) {
  const std::vector<Verb> verbs = all_verbs();
  if (arguments.empty()) {
    std::cerr << general_help(verbs);
    return kBadInput;
  }
  const std::string& first = arguments.front();
  const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  const auto verb = std::ranges::find(verbs, first, &Verb::name);
  if (is_help(first) || first == "help") {
    std::cout << general_help(verbs);
  } else if (first == "--help-markdown") {
    std::cout << reference_page(verbs);
  } else if (first == "--version") {
    std::cout << "holm " HOLM_VERSION "\n";
  } else if (verb == verbs.end()) {
    std::vector<std::string_view> known(verbs.size());
    std::ranges::transform(verbs, known.begin(), &Verb::name);
    fail("\"{}\" is not a verb. {}", first, suggest(first, known));
  } else if (std::ranges::any_of(arguments, is_help)) {
    std::cout << verb_help(*verb);
  } else {
    Common common = parse_arguments(*verb, arguments.subspan(1));
    common.program = program;
    return verb->run(common) ? kDone : kNoResult;
  }
  return kDone;
}

int run_and_report(int count, char** values) {
  try {
    return run(count > 0 ? values[0] : "",
               std::vector<std::string>(values + std::min(count, 1), values + count));
  } catch (const Error& error) {
    std::cerr << "holm: " << error.what() << '\n';
  } catch (const std::filesystem::filesystem_error& error) {
    std::cerr << "holm: " << error.what() << '\n';
  } catch (const std::bad_alloc&) {
    std::cerr << "holm: Out of memory. Ask for a smaller size.\n";
  } catch (const std::exception& error) {
    std::cerr << "holm: A fault in Holm itself; please report it: " << error.what() << '\n';
    return kOwnFault;
  }
  return kBadInput;
}

}  // namespace
}  // namespace holm::cli

int main(int count, char** values) {
  const int status = holm::cli::run_and_report(count, values);
  holm::cli::pass_on_signal();
  return status;
}
