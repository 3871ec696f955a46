// The host's own arithmetic, where it gives what ieee.hpp would when rounding to nearest even.
//
// Each operation either sets `result`, adds to `flags` and returns true, or changes nothing and returns false: near
// the ends of the range, and for infinities and NaNs. All of it is inlined into run loops and makes no call, since one
// call would make a loop spill its registers. Hence the builtins.
#pragma once

#include "core/float/ieee.hpp"

#include <concepts>
#include <limits>

namespace stackglass::ieee::host {

namespace detail {

template <class F>
[[gnu::always_inline]] inline F magnitude(F value) {
    return __builtin_elementwise_abs(value);
}

template <class F>
[[gnu::always_inline]] inline bool is_finite(F value) {
    constexpr F largest = std::numeric_limits<F>::max();
    return magnitude(value) <= largest;
}

/// The smallest normal number is left out, because a tiny result can round up to it.
template <class F>
[[gnu::always_inline]] inline bool is_in_range(F value) {
    constexpr F smallest = std::numeric_limits<F>::min();
    return magnitude(value) > smallest && is_finite(value);
}

/// The greatest n such that `value` is a multiple of 2^n. The value is finite and not zero.
template <class F>
[[gnu::always_inline]] inline int lowest_bit(F value) {
    using Word = std::conditional_t<sizeof(F) == 4, std::uint32_t, std::uint64_t>;
    constexpr int fraction_bits = std::numeric_limits<F>::digits - 1;
    constexpr int bias = std::numeric_limits<F>::max_exponent - 1;
    const auto bits = __builtin_bit_cast(Word, magnitude(value));
    const auto biased = static_cast<int>(bits >> fraction_bits);
    return (biased == 0 ? 1 : biased) - bias - fraction_bits + __builtin_ctzg(bits | Word{1} << fraction_bits);
}

/// The lowest bits of the factors multiply to that of the true product, and any rounding drops it.
template <class F>
[[gnu::always_inline]] inline bool is_exact_product(F a, F b, F product) {
    return a == 0 || b == 0 || (a * b == product && lowest_bit(a) + lowest_bit(b) == lowest_bit(product));
}

/// Taking the larger operand from the rounded sum is itself exact (Dekker's Fast2Sum).
template <class F>
[[gnu::always_inline]] inline bool is_exact_sum(F a, F b, F sum) {
    return sum - a == b && sum - b == a;
}

[[gnu::always_inline]] inline bool lacks_inexact(std::uint32_t flags) {
    return (flags & flag::inexact) == 0;
}

/// Knuth's TwoSum: a + b - sum, exactly.
[[gnu::always_inline]] inline double sum_error(double a, double b, double sum) {
    const double b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

/// Veltkamp's splitting: the upper 26 bits.
[[gnu::always_inline]] inline double upper_half(double value) {
    const double scaled = value * (0x1p27 + 1);
    return scaled - (scaled - value);
}

/// Dekker's product: a * b - product, exactly.
[[gnu::always_inline]] inline double product_error(double a, double b, double product) {
    const double a_high = upper_half(a), a_low = a - a_high;
    const double b_high = upper_half(b), b_low = b - b_high;
    return ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

/// A sum that can be rounded a second time, to at most 24 of its bits, as if that were the only rounding. It is
/// rounded to odd wherever it could otherwise pass for a tie or an exact value.
[[gnu::always_inline]] inline double sticky_sum(double a, double b) {
    const double sum = a + b;
    const auto bits = __builtin_bit_cast(std::uint64_t, sum);
    if ((bits & 0x0fff'ffff) != 0) return sum;
    const double error = sum_error(a, b, sum);
    if (error == 0) [[likely]]
        return sum;
    return __builtin_bit_cast(double, (error < 0) == (sum < 0) ? bits + 1 : bits - 1);
}

} // namespace detail

/// A sum that is too small to be normal is exact, so only the top of the range needs a check.
template <std::floating_point F>
[[gnu::always_inline]] inline bool add(F a, F b, F& result, std::uint32_t& flags) {
    const F sum = a + b;
    if (!detail::is_finite(sum)) return false;
    if (detail::lacks_inexact(flags) && !detail::is_exact_sum(a, b, sum)) flags |= flag::inexact;
    result = sum;
    return true;
}

template <std::floating_point F>
[[gnu::always_inline]] inline bool subtract(F a, F b, F& result, std::uint32_t& flags) {
    return add(a, -b, result, flags);
}

template <std::floating_point F>
[[gnu::always_inline]] inline bool multiply(F a, F b, F& result, std::uint32_t& flags) {
    const F product = a * b;
    if (!detail::is_in_range(product) && !(product == 0 && (a == 0 || b == 0))) return false;
    if (detail::lacks_inexact(flags) && !detail::is_exact_product(a, b, product)) flags |= flag::inexact;
    result = product;
    return true;
}

template <std::floating_point F>
[[gnu::always_inline]] inline bool divide(F a, F b, F& result, std::uint32_t& flags) {
    const F quotient = a / b;
    if (!detail::is_in_range(quotient) && !(quotient == 0 && a == 0)) return false;
    if (detail::lacks_inexact(flags) && !detail::is_exact_product(quotient, b, a)) flags |= flag::inexact;
    result = quotient;
    return true;
}

template <std::floating_point F>
[[gnu::always_inline]] inline bool square_root(F a, F& result, std::uint32_t& flags) {
    const F root = __builtin_elementwise_sqrt(a);
    if (!detail::is_finite(root)) return false;
    if (detail::lacks_inexact(flags) && !detail::is_exact_product(root, root, a)) flags |= flag::inexact;
    result = root;
    return true;
}

[[gnu::always_inline]] inline bool narrow(double value, float& result, std::uint32_t& flags) {
    const auto narrowed = static_cast<float>(value);
    if (!detail::is_in_range(narrowed) && value != 0) return false;
    if (detail::lacks_inexact(flags) && narrowed != value) flags |= flag::inexact;
    result = narrowed;
    return true;
}

/// For double, this is Boldo and Melquiond's emulation of a fused multiply-add by rounding to odd.
template <std::floating_point F>
[[gnu::always_inline]] inline bool multiply_add(F a, F b, F c, F& result, std::uint32_t& flags) {
    const double product = static_cast<double>(a) * b;
    if constexpr (std::same_as<F, float>) {
        return narrow(detail::sticky_sum(product, c), result, flags);
    } else {
        // Within these bounds no partial product leaves the range, and the result is normal or an exact zero.
        // An overflow in splitting or summing ends as a NaN.
        const double size = detail::magnitude(product);
        if (!(size > 0x1p-900 && size < 0x1p1000)) return (a == 0 || b == 0) && add(product, c, result, flags);
        const double sum = product + c;
        const double rest =
            detail::sticky_sum(detail::sum_error(product, c, sum), detail::product_error(a, b, product));
        return add(sum, rest, result, flags);
    }
}

} // namespace stackglass::ieee::host
