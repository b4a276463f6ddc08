#pragma once

#include "verbs.hpp"

namespace holm::cli {

/// The groups in one list, less the parameters that do not apply.
Params joined(std::initializer_list<Params> groups, std::span<const std::string_view> without = {});

/// With neither `-o` nor `--json`, files are named after `input`.
std::vector<Job> one_job(const Common& common, std::shared_ptr<const Maker> maker,
                         std::vector<Path> inputs, const Path& input,
                         std::span<const std::string_view> usual_extensions);

/// Binds a function of a verb's fields, and keeps them alive.
template <typename Fields, typename Make>
auto with(std::shared_ptr<Fields> fields, Make make) {
  return [fields = std::move(fields), make](const Common& common) { return make(*fields, common); };
}

/// Those that solve tiles.
std::vector<Verb> tile_verbs();
Verb check_verb();
/// Terrain and automata.
std::vector<Verb> land_verbs();
std::vector<Verb> forest_verbs();

}  // namespace holm::cli
