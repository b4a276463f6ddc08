#pragma once

#include <string_view>
#include <vector>

namespace holm {

/// The instruction sets that this build can use on this CPU, best first: some of `avx512`,
/// `avx2` and `sse4`, and last `baseline`. All give the same results.
std::vector<std::string_view> vector_targets();

/// Makes work that starts from now on use one of `vector_targets()` in place of the best, for
/// tests and benchmarks. Throws `Error` for any other name.
void use_vector_target(std::string_view name);

}  // namespace holm
