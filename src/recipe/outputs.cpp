#include "recipe/outputs.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/writers.hpp"

namespace holm {
namespace {

constexpr std::string_view kSeedMark = "{seed}";

/// Splits `PART=FILE`. Only a word in lower case is a part, so `./a=b.png` is a file.
std::pair<std::string_view, std::string_view> split_part(std::string_view output) {
  const std::size_t end = output.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (end == 0 || end == std::string_view::npos || output[end] != '=') {
    return {"", output};
  }
  return {output.substr(0, end), output.substr(end + 1)};
}

void check_part(std::string_view output, const Path& path) {
  const std::string_view part = split_part(output).first;
  if (!part.empty() && part != "map" && part != "animation") {
    fail("{}: a tile map has no part \"{}\". {}", output, part,
         suggest(part, names("map", "animation")));
  }
  if (!part.empty() && (part == "animation") != is_animation(path)) {
    fail("{}: the animation, and nothing else, is written as a .gif.", output);
  }
}

/// Only an existing file can be an input, which saves comparing each output with every input.
void check_not_input(const Path& path, const Job& job) {
  std::error_code error;
  const auto same = [&](const Path& input) {
    return std::filesystem::equivalent(input, path, error);
  };
  if (std::filesystem::exists(path, error) && std::ranges::any_of(job.inputs, same)) {
    fail("{}: this is one of the inputs. Name another file, or pass --overwrite-input.",
         path.string());
  }
  const auto holds = [&](const Path& input) {
    return std::filesystem::equivalent(input, std::filesystem::absolute(path).parent_path(), error);
  };
  if (extension_of(path) == ".png" && !path.filename().string().starts_with('.') &&
      holds(job.inputs.front())) {
    fail(
        "{}: this is in the folder of tiles, and would be read as one next time. Name another "
        "place with -o.",
        path.string());
  }
}

}  // namespace

Path output_path(std::string_view output, std::uint64_t seed) {
  std::string name(split_part(output).second);
  for (auto at = name.find(kSeedMark); at != std::string::npos; at = name.find(kSeedMark)) {
    name.replace(at, kSeedMark.size(), std::to_string(seed));
  }
  return name;
}

bool is_animation(const Path& path) { return extension_of(path) == ".gif"; }

void check_outputs(const Job& job, bool may_overwrite_inputs) {
  for (const std::string& output : job.outputs) {
    check_map_extension(output_path(output, job.first_seed), names(".gif"));
    check_part(output, output_path(output, job.first_seed));
    if (job.count > 1 && output.find(kSeedMark) == std::string::npos) {
      fail("{}: {} results would replace each other. Put {} in the name.", output, job.count,
           kSeedMark);
    }
    for (std::uint64_t index = 0; index < job.count; ++index) {
      const Path path = output_path(output, job.first_seed + index);
      check_writable(path);
      if (!may_overwrite_inputs) {
        check_not_input(path, job);
      }
    }
  }
}

}  // namespace holm
