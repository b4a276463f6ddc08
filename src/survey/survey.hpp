#pragma once

#include "recipe/pipeline.hpp"
#include "survey/store.hpp"

namespace holm {

/// `FIRST..LAST`, or one number N for 1 to N. Throws `Error`.
Seeds parse_seeds(std::string_view text, std::string_view shard);

SurveyIdentity identity_of(const RecipeText& text, const Pipeline& pipeline);

/// Makes each seed that the store lacks, and stores about once a second. Returns how many it made.
std::uint64_t survey(const Maker& maker, const Seeds& seeds, bool verify, SurveyStore& store,
                     const Control& control);

/// One HTML page. It makes a few seeds again for their pictures.
std::string survey_page(const Pipeline& pipeline, const Seeds& seeds, SurveyStore& store,
                        const Control& control);

/// Joins the parts of a survey, or of a forest's `.db` or `.csv`, in any order. Throws `Error` if
/// they do not belong together.
void merge(std::span<const Path> parts, const Path& path, const Control& control);

}  // namespace holm
