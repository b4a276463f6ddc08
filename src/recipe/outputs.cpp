#include "recipe/outputs.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"

namespace holm {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSeedMark = "{seed}";

/// Splits `PART=FILE`. A part starts with a letter and is in lower case, so `./a=b.png` is a file.
std::pair<std::string_view, std::string_view> split_part(std::string_view output) {
  const std::size_t end = output.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.");
  if (end == 0 || end == std::string_view::npos || output.front() < 'a' || output[end] != '=') {
    return {"", output};
  }
  return {output.substr(0, end), output.substr(end + 1)};
}

}  // namespace

std::vector<Output> outputs_of(const Job& job, std::uint64_t seed) {
  std::vector<Output> outputs;
  for (const std::string& output : job.outputs) {
    const auto [part, name] = split_part(output);
    const Path path = replaced(std::string(name), kSeedMark, std::to_string(seed));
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
      for (const Path& path : job.maker->files_of(output)) {
        check_writable(path);
        if (!may_overwrite_inputs) {
          check_not_input(path, job.inputs);
        }
      }
    }
  }
}

}  // namespace holm
