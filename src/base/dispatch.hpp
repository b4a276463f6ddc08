#pragma once

// Run-time choice between the copies of a function that Highway compiles, one for each target.
// Highway's own dispatcher lives in its compiled library, which holm::core does without.

#include <hwy/detect_targets.h>

#include <cstdint>

namespace holm {

/// The `HWY_*` bit of the target to use.
std::int64_t chosen_vector_target();

}  // namespace holm

#if HWY_TARGETS & HWY_AVX3
#define HOLM_IF_AVX3(function) chosen_vector_target() == HWY_AVX3 ? &N_AVX3::function:
#else
#define HOLM_IF_AVX3(function)
#endif

#if HWY_TARGETS & HWY_AVX2
#define HOLM_IF_AVX2(function) chosen_vector_target() == HWY_AVX2 ? &N_AVX2::function:
#else
#define HOLM_IF_AVX2(function)
#endif

#if HWY_TARGETS & HWY_SSE4
#define HOLM_IF_SSE4(function) chosen_vector_target() == HWY_SSE4 ? &N_SSE4::function:
#else
#define HOLM_IF_SSE4(function)
#endif

/// A pointer to the chosen target's copy of `function`.
#define HOLM_DISPATCH(function)                                           \
  (HOLM_IF_AVX3(function) HOLM_IF_AVX2(function) HOLM_IF_SSE4(function) & \
   HWY_STATIC_DISPATCH(function))
