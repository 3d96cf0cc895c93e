#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <xsimd/xsimd.hpp>

// Four floats at a time, even where the processor has room for more: a sum depends on how it is
// split into lanes, and a seed must give the same text everywhere. For the same reason, use the
// sum, exp and log here and not xsimd's own, and never xsimd::fma.
namespace tokendice::math {

inline constexpr int lanes = 4;

using Floats = xsimd::make_sized_batch_t<float, lanes>;
using Ints = xsimd::make_sized_batch_t<std::int32_t, lanes>;

[[gnu::always_inline]] inline Floats load(const float* from) {
  return Floats::load_unaligned(from);
}

[[gnu::always_inline]] inline void store(float* to, Floats x) { x.store_unaligned(to); }

// The lanes added up, always in this order.
[[gnu::always_inline]] inline double sum(Floats x) {
  std::array<float, lanes> lane{};
  store(lane.data(), x);
  return (double{lane[0]} + lane[1]) + (double{lane[2]} + lane[3]);
}

// 2^x as whole_power * 2^rest, with the rest between -0.5 and 0.5.
struct Split {
  Floats whole_power;
  Floats rest;
};

[[gnu::always_inline]] inline Split split_exp2(Floats x) {
  // Adding this rounds x to a whole number, and leaves that number's float exponent in the low
  // bits.
  constexpr float rounder = 0x1.8p23F + 127;
  x = xsimd::max(x, Floats(-127));
  const Floats rounded = x + rounder;
  return {xsimd::bitwise_cast<float>(xsimd::bitwise_cast<int>(rounded) << 23),
          x - (rounded - rounder)};
}

// The polynomial of this degree that is closest to 2^f between -0.5 and 0.5.
[[gnu::always_inline]] inline Floats exp2_near_zero(Floats f) {
  const Floats high = (f * 0.00132647282F + 0.00967151407F) * f + 0.0555073375F;
  return ((high * f + 0.240222421F) * f + 0.693146978F) * f + 1;
}

// 2^x for x up to 127, to 2 parts in 10^7. Exactly 1 at 0, and exactly 0 from -127 down.
[[gnu::always_inline]] inline Floats exp2(Floats x) {
  const auto [whole_power, rest] = split_exp2(x);
  return exp2_near_zero(rest) * whole_power;
}

// e^x for x up to 88. Exactly 0 from -89 down, -Infinity included.
[[gnu::always_inline]] inline Floats exp(Floats x) {
  return exp2(x * std::numbers::log2e_v<float>);
}

// ln x for finite x from 1e-37 up.
[[gnu::always_inline]] inline Floats log(Floats x) {
  // x = 2^k * m with m between 0.71 and 1.41, and ln m = 2 (s + s^3/3 + s^5/5 + ...).
  const Ints bits = xsimd::bitwise_cast<int>(x);
  const Ints k = (bits - xsimd::bitwise_cast<int>(Floats(std::numbers::sqrt2_v<float> / 2))) >> 23;
  const Floats m = xsimd::bitwise_cast<float>(bits - (k << 23));
  const Floats s = (m - 1) / (m + 1);
  const Floats s2 = s * s;
  const Floats series = ((s2 * (2.0F / 7) + 2.0F / 5) * s2 + 2.0F / 3) * s2 + 2;
  return xsimd::to_float(k) * std::numbers::ln2_v<float> + s * series;
}

}  // namespace tokendice::math
