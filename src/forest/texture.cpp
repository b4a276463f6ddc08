// Each kind of ground is painted over those before it wherever its own noise is low enough. How low
// that is follows from the shares, so each kind ends up with its own.

#include "base/dispatch.hpp"
#include "base/hash.hpp"
#include "field/raster_ops.hpp"
#include "forest/areas.hpp"
#include "forest/relief.hpp"
#include "holm/noise.hpp"
#include "holm/random.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "forest/texture.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace holm::forest::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kTag;
constexpr hn::RebindToSigned<decltype(kTag)> kWholeTag;

/// Pixels are colours as whole numbers, with the kind that shows most in place of alpha.
template <int kShift, typename Pixels>
HWY_INLINE auto channel_of(Pixels pixels) {
  return hn::ConvertTo(kTag, hn::ShiftRight<kShift>(pixels) & all(pixels, 0xff));
}

template <typename Change>
HWY_INLINE void change_pixels(Image& image, const Change& change) {
  static_assert(std::endian::native == std::endian::little);
  auto* const words = reinterpret_cast<std::int32_t*>(image.pixels.data());
  for (std::size_t index = 0; index < image.pixels.size(); index += hn::Lanes(kTag)) {
    const auto old = hn::LoadU(kWholeTag, words + index);
    std::array channels{channel_of<0>(old), channel_of<8>(old), channel_of<16>(old),
                        channel_of<24>(old)};
    change(index, channels);
    const auto whole = [&](std::size_t channel) HWY_ATTR {
      return hn::ConvertTo(kWholeTag,
                           hn::Min(channels[channel] + hn::Set(kTag, 0.5F), hn::Set(kTag, 255)));
    };
    hn::StoreU(whole(0) | hn::ShiftLeft<8>(whole(1)) | hn::ShiftLeft<16>(whole(2)) |
                   hn::ShiftLeft<24>(whole(3)),
               kWholeTag, words + index);
  }
}

void coat(Image& image, const Raster& noise, const Raster& shares, Rgba colour) {
  constexpr float kSoft = 0.09F;
  change_pixels(image, [&](std::size_t index, auto& channels) HWY_ATTR {
    // About the noise's own distribution, so that this is evenly spread from 0 to 1.
    const auto even =
        eased(hn::Set(kTag, 0.5F) + hn::LoadU(kTag, &noise.values[index]) * hn::Set(kTag, 0.68F));
    const auto cover =
        eased((hn::LoadU(kTag, &shares.values[index]) * hn::Set(kTag, 1 + kSoft) - even) *
              hn::Set(kTag, 1 / kSoft));
    for (std::size_t channel = 0; const std::uint8_t level : {colour.r, colour.g, colour.b}) {
      channels[channel] = channels[channel] + (hn::Set(kTag, level) - channels[channel]) * cover;
      ++channel;
    }
    channels[3] = hn::IfThenElse(cover > hn::Set(kTag, 0.5F), hn::Set(kTag, colour.a), channels[3]);
  });
}

/// Also moves the kinds out of the pixels.
void mottle(ChunkGround& ground, const Raster& noise) {
  const hn::Rebind<std::uint8_t, decltype(kTag)> byte_tag;
  change_pixels(ground.texture, [&](std::size_t index, auto& channels) HWY_ATTR {
    hn::StoreU(hn::DemoteTo(byte_tag, hn::ConvertTo(kWholeTag, channels[3])), byte_tag,
               &ground.kinds.values[index]);
    const auto shade = hn::Set(kTag, 1) + hn::LoadU(kTag, &noise.values[index]);
    channels = {channels[0] * shade, channels[1] * shade, channels[2] * shade, hn::Set(kTag, 255)};
  });
}

}  // namespace
}  // namespace holm::forest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holm::forest {

void paint_ground(const Plan& plan, std::uint64_t seed, ChunkKey chunk, ChunkGround& ground) {
  constexpr std::int64_t kSteps = kTextureSide - 1;
  const AreaMap areas(plan, seed, chunk.x * kAreaSteps, chunk.z * kAreaSteps, kAreaSteps + 1,
                      kAreaSteps + 1);
  std::vector<Raster> shares = areas.blended(plan.ground_shares, 0.2F);
  const auto colour_of = [&](std::size_t kind) {
    const Rgba colour = plan.ground_colours[kind];
    return Rgba{colour.r, colour.g, colour.b, static_cast<std::uint8_t>(kind)};
  };
  ground.texture = {kTextureSide, kTextureSide,
                    std::vector(kTextureSide * kTextureSide, colour_of(0))};
  ground.kinds = {kTextureSide, kTextureSide};
  Raster noise(kTextureSide, kTextureSide);
  Raster share = noise;
  const auto fill = [&](const Noise& kind) {
    fill_with_noise(noise, kind, chunk.x * kSteps, chunk.z * kSteps,
                    plan.recipe.params.chunk / kSteps);
  };
  Raster so_far = shares.front();
  for (std::size_t kind = 1; kind < shares.size(); ++kind) {
    if (range_of(shares[kind]).second == 0) {
      continue;
    }
    for (std::size_t point = 0; point < so_far.values.size(); ++point) {
      so_far.values[point] += shares[kind].values[point];
      shares[kind].values[point] /= std::max(so_far.values[point], 1e-6F);
    }
    resample(shares[kind], {0, 0, kTextureSide, kTextureSide}, share);
    const GroundKind& own = plan.recipe.grounds[kind];
    fill({hash_of(own.name, seed), 1.5 * own.patch, own.octaves, 1, 0.62F});
    HOLM_DISPATCH(coat)(ground.texture, noise, share, colour_of(kind));
  }
  fill({Random(seed, 7).next(), 3.1, 2, 0.09F, 0.9F});
  HOLM_DISPATCH(mottle)(ground, noise);
}

}  // namespace holm::forest
#endif
