#include "recipe/outputs.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"

namespace holm {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSeedMark = "{seed}";

/// Splits `PART=FILE`. Only a word in lower case is a part, so `./a=b.png` is a file.
std::pair<std::string_view, std::string_view> split_part(std::string_view output) {
  const std::size_t end = output.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (end == 0 || end == std::string_view::npos || output[end] != '=') {
    return {"", output};
  }
  return {output.substr(0, end), output.substr(end + 1)};
}

Path with_seed(std::string name, std::uint64_t seed) {
  for (auto at = name.find(kSeedMark); at != std::string::npos; at = name.find(kSeedMark)) {
    name.replace(at, kSeedMark.size(), std::to_string(seed));
  }
  return name;
}

std::string_view part_for(std::string_view asked, const Path& path,
                          std::span<const ResultPart> parts) {
  std::vector<std::string_view> known;
  std::vector<std::string_view> extensions;
  for (const ResultPart& part : parts) {
    known.push_back(part.name);
    if (asked.empty() || asked == part.name) {
      if (std::ranges::count(part.extensions, extension_of(path)) > 0) {
        return part.name;
      }
      std::ranges::copy_if(part.extensions, std::back_inserter(extensions),
                           [&](auto one) { return std::ranges::count(extensions, one) == 0; });
    }
  }
  if (!extensions.empty()) {
    check_extension(path, extensions);
  }
  fail("{}: this result has no part \"{}\". {}", path.string(), asked, suggest(asked, known));
}

}  // namespace

std::vector<Output> outputs_of(const Job& job, std::uint64_t seed) {
  std::vector<Output> outputs;
  for (const std::string& output : job.outputs) {
    const auto [part, name] = split_part(output);
    const Path path = with_seed(std::string(name), seed);
    outputs.push_back({part_for(part, path, job.maker->parts()), path});
  }
  return outputs;
}

void check_not_input(const Path& path, std::span<const Path> inputs) {
  std::error_code error;
  const auto is = [&](const Path& other) {
    return [&](const Path& input) { return fs::equivalent(input, other, error); };
  };
  // Only an existing file can be an input, which saves comparing each output with every input.
  if (fs::exists(path, error) && std::ranges::any_of(inputs, is(path))) {
    fail("{}: this is one of the inputs. Name another file, or pass --overwrite-input.",
         path.string());
  }
  const bool like_a_tile = inputs.size() > 1 && extension_of(path) == extension_of(inputs[1]) &&
                           !path.filename().string().starts_with('.');
  if (like_a_tile && is(fs::absolute(path).parent_path())(inputs.front())) {
    fail(
        "{}: this is in the folder of tiles, and would be read as one next time. Name another "
        "place with -o.",
        path.string());
  }
}

void check_outputs(const Job& job, bool may_overwrite_inputs) {
  for (const std::string& output : job.outputs) {
    if (job.count > 1 && output.find(kSeedMark) == std::string::npos) {
      fail("{}: {} results would replace each other. Put {} in the name.", output, job.count,
           kSeedMark);
    }
  }
  for (std::uint64_t index = 0; !job.outputs.empty() && index < job.count; ++index) {
    for (const Output& output : outputs_of(job, job.first_seed + index)) {
      check_writable(output.path);
      if (!may_overwrite_inputs) {
        check_not_input(output.path, job.inputs);
      }
    }
  }
}

}  // namespace holm
