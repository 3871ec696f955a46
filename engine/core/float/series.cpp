#include "core/float/series.hpp"

#include "core/float/musl.hpp"

#include <algorithm>

namespace stackglass::ieee::series {
namespace {

constexpr Bits encoding(std::uint64_t high, std::uint64_t low) {
    return Bits{high} << 64 | low;
}

/// The sum of two binary128 values.
struct Constant {
    Bits head, tail;
};

constexpr Constant half_pi{encoding(0x3fff921fb54442d1, 0x8469898cc51701b8),
                           encoding(0x3f8ccd129024e088, 0xa67cc74020bbea64)};
constexpr Constant ln_2{encoding(0x3ffe62e42fefa39e, 0xf35793c7673007e6),
                        encoding(0xbf8a2a17e1979b31, 0xace93a4ebe5d148f)};
constexpr Bits ln_10 = encoding(0x400026bb1bbb5551, 0x582dd4adac5705a6);

/// 2 to this power is out of range either way.
constexpr double beyond_range = 20'000;

/// x = multiple * period + rest.
struct Reduced {
    Real multiple, rest;

    std::int64_t count() const { return static_cast<std::int64_t>(multiple.to_double()); }
};

Reduced reduce(Real x, const Constant& period) {
    const Real head = x.with_bits(period.head), multiple = (x / head).integral(Rounding::nearest_even);
    return {multiple, (-multiple).fused(x.with_bits(period.tail), (-multiple).fused(head, x))};
}

/// Sine, for a first power of 1, or cosine, for 0. |x| is at most about π/4.
Real trigonometric_series(Real x, int first_power) {
    const Real minus_square = -(x * x);
    Real sum = x.like(1);
    for (int power = 30 + first_power; power > 1; power -= 2) sum = sum * minus_square / (power * (power - 1)) + 1;
    return first_power == 1 ? sum * x : sum;
}

Real shifted_sine(Real x, unsigned quarter_turns) {
    const auto [multiple, rest] = reduce(x, half_pi);
    const Bits quadrant = to_integer(binary128, {128, true}, multiple.bits, *x.environment) + quarter_turns;
    const Real value = trigonometric_series(rest, (quadrant & 1) == 0 ? 1 : 0);
    return (quadrant & 2) == 0 ? value : -value;
}

/// |x| is at most 1/2.
Real expm1_series(Real x) {
    Real sum = x.like(1);
    for (int power = 27; power > 1; --power) sum = sum * x / power + 1;
    return sum * x;
}

/// 1 + x is between 0.7 and 1.5. This is 2 atanh(s), with the first term, 2s = x - sx, kept apart.
Real log1p_series(Real x) {
    const Real s = x / (x + 2), square = s * s;
    Real sum = x.like(0);
    for (int power = 49; power > 1; power -= 2) sum = (sum + x.like(2) / power) * square;
    return x - s * (x - sum);
}

/// log(x) = twos * log(2) + rest.
struct Logarithm {
    Real twos, rest;
};

Logarithm split_log(Real x) {
    if (x < 0) return {x.like(0), x.with_bits(canonical_nan(binary128))};
    if (!x.has_exponent()) return {x.like(0), x.is_zero() ? x.with_bits(infinity(binary128, true)) : x};
    const int twos = x.exponent() + (x.scaled(-x.exponent()) > 1.4142 ? 1 : 0);
    return {x.like(twos), log1p_series(x.scaled(-twos) - 1)};
}

bool is_integer(Real x) {
    return x.integral(Rounding::toward_zero) == x;
}

/// x is positive, or a NaN. The whole part of y * twos is taken out exactly, so that large results keep their digits.
Real positive_power(Real x, Real y) {
    if (x == 1 || y.is_zero()) return x.like(1);
    const Real rough = y * log2(x);
    if (!(rough.magnitude() < beyond_range)) return exp2(rough);
    const auto [twos, rest] = split_log(x);
    const Real whole = rough.integral(Rounding::nearest_even);
    const Real power = y.fused(rest, y.fused(twos, -whole) * x.with_bits(ln_2.head));
    return exp(power).scaled(static_cast<std::int64_t>(whole.to_double()));
}

/// Where the root or logarithm is a short number, the series may miss it by a bit, and a cast to int would show that.
Real exact_if(Real approximation, auto is_exact) {
    const Real short_value = approximation.to(binary64).to(binary128);
    return is_exact(short_value) ? short_value : approximation;
}

} // namespace

Real sin(Real x) {
    return x.is_zero() ? x : shifted_sine(x, 0);
}

Real cos(Real x) {
    return shifted_sine(x, 1);
}

Real tan(Real x) {
    return sin(x) / cos(x);
}

Real asin(Real x) {
    return atan2(x, (-x).fused(x, x.like(1)).root());
}

Real acos(Real x) {
    return atan2((-x).fused(x, x.like(1)).root(), x);
}

Real atan(Real x) {
    return atan2(x, x.like(1));
}

/// One step of Newton's method triples the digits of the answer in double.
Real atan2(Real y, Real x) {
    if (x.is_nan() || y.is_nan()) return x + y;
    if (x.is_infinite() || y.is_infinite()) {
        const auto direction = [](Real part) {
            return part.like(part.is_infinite() ? 1 : 0).with_sign(part.is_negative());
        };
        return atan2(direction(y), direction(x));
    }
    if (y.is_zero()) return (x.is_negative() ? x.with_bits(half_pi.head).scaled(1) : y).with_sign(y.is_negative());
    const int size = std::max(x.magnitude(), y.magnitude()).exponent();
    x = x.scaled(-size);
    y = y.scaled(-size);
    const Real angle = x.like(musl_atan2(y.to_double(), x.to_double())), sine = sin(angle), cosine = cos(angle);
    return (angle + (y * cosine - x * sine) / (x * cosine + y * sine)).with_sign(y.is_negative());
}

Real sinh(Real x) {
    if (x.magnitude() > 40) return cosh(x).with_sign(x.is_negative());
    return (expm1(x) - expm1(-x)).scaled(-1);
}

Real cosh(Real x) {
    const Real half_way = exp(x.magnitude().scaled(-1));
    return x.magnitude() > 40 ? half_way.scaled(-1) * half_way : (exp(x) + exp(-x)).scaled(-1);
}

Real tanh(Real x) {
    const Real fall = expm1(-x.magnitude().scaled(1));
    return (fall / (fall + 2)).with_sign(x.is_negative());
}

Real asinh(Real x) {
    const Real size = x.magnitude();
    if (size > 0x1p60) return acosh(size).with_sign(x.is_negative());
    return log1p(size + x * x / (hypot(x, x.like(1)) + 1)).with_sign(x.is_negative());
}

Real acosh(Real x) {
    if (x < 1) return x.with_bits(canonical_nan(binary128));
    if (x > 0x1p60) return log(x) + x.with_bits(ln_2.head);
    return log1p(x - 1 + x.fused(x, x.like(-1)).root());
}

Real atanh(Real x) {
    const Real size = x.magnitude();
    return log1p(size.scaled(1) / (x.like(1) - size)).scaled(-1).with_sign(x.is_negative());
}

Real exp(Real x) {
    if (x.is_nan()) return x;
    const Reduced reduced = reduce(std::clamp(x, x.like(-beyond_range), x.like(beyond_range)), ln_2);
    return (expm1_series(reduced.rest) + 1).scaled(reduced.count());
}

Real exp2(Real x) {
    if (!(x.magnitude() < beyond_range)) return exp(x);
    const Real whole = x.integral(Rounding::nearest_even);
    return exp((x - whole) * x.with_bits(ln_2.head)).scaled(static_cast<std::int64_t>(whole.to_double()));
}

Real exp10(Real x) {
    return pow(x.like(10), x);
}

Real expm1(Real x) {
    return x.magnitude() < 0.5 ? expm1_series(x) : exp(x) - 1;
}

Real log(Real x) {
    const auto [twos, rest] = split_log(x);
    return twos.fused(x.with_bits(ln_2.head), twos.fused(x.with_bits(ln_2.tail), rest));
}

Real log2(Real x) {
    const auto [twos, rest] = split_log(x);
    return twos + rest / x.with_bits(ln_2.head);
}

Real log10(Real x) {
    return exact_if(log(x) / x.with_bits(ln_10), [x](Real power) { return is_integer(power) && exp10(power) == x; });
}

Real log1p(Real x) {
    if (x.is_zero()) return x;
    return x > -0.3 && x < 0.5 ? log1p_series(x) : log(x + 1);
}

Real cbrt(Real x) {
    if (!x.has_exponent()) return x;
    const int thirds = x.exponent() / 3;
    const Real size = x.scaled(-3 * thirds);
    Real root = x.like(musl_cbrt(size.to_double()));
    for (int step = 0; step < 2; ++step) root = root - (root * root).fused(root, -size) / (root * root * 3);
    return exact_if(root, [size](Real exact) { return exact.power(3) == size; }).scaled(thirds);
}

Real hypot(Real x, Real y) {
    if (x.is_infinite() || y.is_infinite()) return x.with_bits(infinity(binary128));
    if (!x.has_exponent() || !y.has_exponent()) return x.magnitude() + y.magnitude();
    const int size = std::max(x.exponent(), y.exponent());
    return (x.scaled(-size).power(2) + y.scaled(-size).power(2)).root().scaled(size);
}

Real pow(Real x, Real y) {
    if (x < 0 && x.is_finite() && !is_integer(y)) return x.with_bits(canonical_nan(binary128));
    // Multiplying is exact wherever the result fits, as for 10 to the 30th or the square root of 4.
    const Real halves = y.scaled(1);
    if (x > 0 && is_integer(halves) && halves.magnitude() < 256) {
        const int count = static_cast<int>(halves.to_double());
        const Real result = count % 2 == 0 ? x.power(count / 2) : x.power((count - 1) / 2) * x.root();
        if (result.kind() == Class::normal) return result;
    }
    if (!x.is_negative()) return positive_power(x, y);
    return pow(-x, y).with_sign(is_integer(y) && !is_integer(y.scaled(-1)));
}

} // namespace stackglass::ieee::series
