#include "base/dispatch.hpp"

#include <algorithm>
#include <atomic>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "holm/vector_target.hpp"

namespace holm {
namespace {

struct Target {
  std::string_view name;
  std::int64_t bit;
};

std::vector<Target> usable_targets() {
  std::vector<Target> targets;
#if HWY_ARCH_X86 && HWY_COMPILER_GCC
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  const auto offer = [&](bool supported, Target target) {
    if (supported && (HWY_TARGETS & target.bit) != 0) {
      targets.push_back(target);
    }
  };
  offer(avx512, {"avx512", HWY_AVX3});
  offer(avx2, {"avx2", HWY_AVX2});
  offer(sse4, {"sse4", HWY_SSE4});
#endif
  targets.push_back({"baseline", HWY_STATIC_TARGET});
  return targets;
}

std::atomic<std::int64_t>& chosen() {
  static std::atomic<std::int64_t> bit = usable_targets().front().bit;
  return bit;
}

}  // namespace

std::int64_t chosen_vector_target() { return chosen(); }

std::vector<std::string_view> vector_targets() {
  std::vector<std::string_view> names;
  for (const Target& target : usable_targets()) {
    names.push_back(target.name);
  }
  return names;
}

void use_vector_target(std::string_view name) {
  const std::vector<Target> targets = usable_targets();
  const auto found = std::ranges::find(targets, name, &Target::name);
  if (found == targets.end()) {
    fail("This CPU has no vector target \"{}\". {}", name, suggest(name, vector_targets()));
  }
  chosen() = found->bit;
}

}  // namespace holm
