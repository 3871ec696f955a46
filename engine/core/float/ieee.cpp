// Each operation unpacks its operands, settles the special cases, computes a result that is exact but for a sticky
// last bit, and hands that to `round`.
#include "core/float/ieee.hpp"

#include <algorithm>
#include <utility>

namespace stackglass::ieee {
namespace {

constexpr int word_bits = 128;
constexpr Bits one = 1;
constexpr Bits top_bit = one << (word_bits - 1);

Bits low_mask(unsigned count) {
    return count >= word_bits ? ~Bits{0} : (one << count) - 1;
}

int leading_zeros(Bits value) {
    return __builtin_clzg(value, word_bits);
}

int precision(Format format) {
    return static_cast<int>(format.fraction_bits) + 1;
}

int bias(Format format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

Bits magnitude(Format format, Bits value) {
    return value & low_mask(format.exponent_bits + format.fraction_bits);
}

/// A finite value is significand * 2^exponent.
struct Number {
    Class kind = Class::normal;
    bool negative = false;
    int exponent = 0;
    Bits significand = 0;

    bool is_zero() const { return kind == Class::zero; }
    bool is_infinite() const { return kind == Class::infinite; }
    bool is_nan() const { return kind >= Class::signalling_nan; }
};

/// Moves the leading one to the top of the word.
Number normalise(Number number) {
    if (number.significand == 0) return number;
    const int shift = leading_zeros(number.significand);
    number.significand <<= shift;
    number.exponent -= shift;
    return number;
}

Number unpack(Format format, Bits value) {
    const auto biased = static_cast<int>(magnitude(format, value) >> format.fraction_bits);
    return normalise({
        .kind = classify(format, value),
        .negative = (value & sign(format)) != 0,
        .exponent = std::max(biased, 1) - bias(format) - static_cast<int>(format.fraction_bits),
        .significand = (value & low_mask(format.fraction_bits)) | Bits{biased != 0} << format.fraction_bits,
    });
}

Bits invalid(Format format, Environment& environment) {
    environment.flags |= flag::invalid;
    return canonical_nan(format);
}

/// Raises invalid for a signalling one.
bool any_nan(Environment& environment, const auto&... operands) {
    if (((operands.kind == Class::signalling_nan) || ...)) environment.flags |= flag::invalid;
    return (operands.is_nan() || ...);
}

/// `dropped` is the part that does not fit, as a fraction of the last place that does.
bool rounds_away(Rounding rounding, bool negative, bool odd, Bits dropped) {
    switch (rounding) {
    case Rounding::nearest_even: return dropped > top_bit || (dropped == top_bit && odd);
    case Rounding::nearest_away: return dropped >= top_bit;
    case Rounding::down: return dropped != 0 && negative;
    case Rounding::up: return dropped != 0 && !negative;
    case Rounding::toward_zero: break;
    }
    return false;
}

struct Rounded {
    Bits value;
    bool inexact;
};

/// Rounds away the low `count` bits of a significand that is not zero.
Rounded drop_bits(const Number& number, int count, Rounding rounding) {
    if (count == 0) return {number.significand, false};
    const Bits kept = count < word_bits ? number.significand >> count : 0;
    const Bits dropped = count <= word_bits ? number.significand << (word_bits - count) : 1;
    return {kept + Bits{rounds_away(rounding, number.negative, (kept & 1) != 0, dropped)}, dropped != 0};
}

Bits overflow(Format format, bool negative, Environment& environment) {
    environment.flags |= flag::overflow | flag::inexact;
    const bool to_infinity = rounds_away(environment.rounding, negative, true, top_bit);
    return infinity(format, negative) - Bits{!to_infinity};
}

/// Whether the number, rounded as if the exponent had no bound, lies below the normal range.
bool is_tiny(Format format, const Number& number, int bits_below_normal, Rounding rounding) {
    if (bits_below_normal != 1) return bits_below_normal > 0;
    return drop_bits(number, word_bits - precision(format), rounding).value >> precision(format) == 0;
}

/// A significand with a sticky bit must have at least two bits more than the format.
Bits round(Format format, Number number, Environment& environment) {
    if (number.significand == 0) return sign(format, number.negative);
    number = normalise(number);
    const int biased = number.exponent + word_bits - 1 + bias(format);
    if (biased > 2 * bias(format)) return overflow(format, number.negative, environment);

    const int bits_below_normal = std::max(1 - biased, 0);
    const auto [significand, inexact] =
        drop_bits(number, word_bits - precision(format) + bits_below_normal, environment.rounding);
    // The leading one, and any carry out of it, add to the exponent field.
    const Bits encoded = (static_cast<Bits>(std::max(biased - 1, 0)) << format.fraction_bits) + significand;
    if (encoded >= infinity(format)) return overflow(format, number.negative, environment);

    if (inexact) environment.flags |= flag::inexact;
    if (inexact && is_tiny(format, number, bits_below_normal, environment.rounding))
        environment.flags |= flag::underflow;
    return sign(format, number.negative) | encoded;
}

/// Twice the word: room for a whole product.
struct Wide {
    Bits high = 0, low = 0;

    auto operator<=>(const Wide&) const = default;
    Wide operator+(const Wide& other) const {
        return {high + other.high + Bits{low + other.low < low}, low + other.low};
    }
    Wide operator-(const Wide& other) const { return {high - other.high - Bits{low < other.low}, low - other.low}; }
};

Wide wide_product(Bits a, Bits b) {
    constexpr int half = word_bits / 2;
    const Bits a_high = a >> half, a_low = a & low_mask(half), b_high = b >> half, b_low = b & low_mask(half);
    const auto middle = [](Bits part) { return Wide{part >> half, part << half}; };
    return Wide{a_high * b_high, a_low * b_low} + middle(a_high * b_low) + middle(a_low * b_high);
}

Wide shift_right_sticky(Wide value, int count) {
    if (count == 0) return value;
    if (count >= 2 * word_bits) return {0, Bits{value != Wide{}}};
    if (count >= word_bits) return shift_right_sticky({0, value.high | Bits{value.low != 0}}, count - word_bits);
    const int back = word_bits - count;
    return {value.high >> count, value.high << back | value.low >> count | Bits{value.low << back != 0}};
}

/// An operand of a sum, or an unrounded product. Its top bit is clear, to take a carry.
struct Term {
    Class kind;
    bool negative;
    int exponent;
    Wide significand;
};

Term as_term(const Number& number) {
    return {number.kind, number.negative, number.exponent + 1 - word_bits, {number.significand >> 1, 0}};
}

bool is_zero_times_infinity(const Number& a, const Number& b) {
    return (a.is_zero() && b.is_infinite()) || (a.is_infinite() && b.is_zero());
}

Term product(const Number& a, const Number& b) {
    Class kind = Class::normal;
    if (a.is_zero() || b.is_zero()) kind = Class::zero;
    if (a.is_infinite() || b.is_infinite()) kind = Class::infinite;
    return {kind, a.negative != b.negative, a.exponent + b.exponent + 1,
            wide_product(a.significand >> 1, b.significand)};
}

Bits round(Format format, const Term& term, Environment& environment) {
    if (term.kind == Class::infinite) return infinity(format, term.negative);
    const int excess = word_bits - leading_zeros(term.significand.high);
    const Bits significand = shift_right_sticky(term.significand, excess).low;
    return round(format, Number{Class::normal, term.negative, term.exponent + excess, significand}, environment);
}

Bits sum(Format format, Term a, Term b, Environment& environment) {
    const bool opposite = a.negative != b.negative;
    if (a.kind == Class::infinite && b.kind == Class::infinite && opposite) return invalid(format, environment);
    if (a.kind == Class::infinite || (b.kind == Class::zero && a.kind != Class::zero))
        return round(format, a, environment);
    if (b.kind == Class::infinite || (a.kind == Class::zero && b.kind != Class::zero))
        return round(format, b, environment);

    const int exponent = std::max(a.exponent, b.exponent);
    a.significand = shift_right_sticky(a.significand, exponent - a.exponent);
    b.significand = shift_right_sticky(b.significand, exponent - b.exponent);
    if (opposite && a.significand == b.significand) return sign(format, environment.rounding == Rounding::down);
    if (a.significand < b.significand) std::swap(a, b);
    const Wide total = opposite ? a.significand - b.significand : a.significand + b.significand;
    return round(format, Term{Class::normal, a.negative, exponent, total}, environment);
}

struct Division {
    Bits digits, remainder, divisor;
};

/// Divides a's significand, times 2^count, by twice b's, in digits as large as the word has room for. Both are taken
/// as integers of the format's precision. Digits that leave the top of the word are lost.
Division long_division(Format format, const Number& a, const Number& b, int count) {
    const int spare = word_bits - precision(format) - 1;
    Division division{0, a.significand >> (spare + 1), b.significand >> spare};
    for (; count > 0; count -= spare) {
        const int step = std::min(spare, count);
        const Bits digit = (division.remainder << step) / division.divisor;
        division.remainder = (division.remainder << step) - digit * division.divisor;
        division.digits = (division.digits << step) + digit;
    }
    return division;
}

Number quotient(Format format, const Number& a, const Number& b) {
    const int wanted = precision(format) + 3;
    const Division division = long_division(format, a, b, wanted + 1);
    return {Class::normal, a.negative != b.negative, a.exponent - b.exponent - wanted,
            division.digits | Bits{division.remainder != 0}};
}

/// Digit by digit: each two bits of the radicand give one of the root.
Number root(Format format, const Number& a) {
    const int odd = a.exponent & 1, wanted = precision(format) + 3;
    Bits radicand = a.significand >> odd, remainder = 0, digits = 0;
    for (int done = 0; done < wanted; ++done, radicand <<= 2) {
        remainder = remainder << 2 | radicand >> (word_bits - 2);
        const Bits trial = digits << 2 | 1;
        digits = digits << 1 | Bits{remainder >= trial};
        if (remainder >= trial) remainder -= trial;
    }
    return {Class::normal, false, (a.exponent + odd + word_bits) / 2 - wanted, digits | Bits{remainder != 0}};
}

/// The greatest magnitude that the type holds on that side of zero.
Bits greatest_magnitude(IntegerType type, bool negative) {
    if (type.is_signed) return low_mask(type.bits - 1) + Bits{negative};
    return negative ? 0 : low_mask(type.bits);
}

} // namespace

Class classify(Format format, Bits value) {
    const Bits size = magnitude(format, value);
    if (size == 0) return Class::zero;
    if (size >> format.fraction_bits == 0) return Class::subnormal;
    if (size < infinity(format)) return Class::normal;
    if (size == infinity(format)) return Class::infinite;
    return size < canonical_nan(format) ? Class::signalling_nan : Class::quiet_nan;
}

Bits canonical_nan(Format format) {
    return infinity(format) | one << (format.fraction_bits - 1);
}

Bits sign(Format format, bool negative) {
    return Bits{negative} << (format.exponent_bits + format.fraction_bits);
}

Bits infinity(Format format, bool negative) {
    return sign(format, negative) | low_mask(format.exponent_bits) << format.fraction_bits;
}

Bits add(Format format, Bits a, Bits b, Environment& environment) {
    const Number x = unpack(format, a), y = unpack(format, b);
    if (any_nan(environment, x, y)) return canonical_nan(format);
    return sum(format, as_term(x), as_term(y), environment);
}

Bits subtract(Format format, Bits a, Bits b, Environment& environment) {
    return add(format, a, b ^ sign(format), environment);
}

Bits multiply(Format format, Bits a, Bits b, Environment& environment) {
    const Number x = unpack(format, a), y = unpack(format, b);
    if (any_nan(environment, x, y)) return canonical_nan(format);
    if (is_zero_times_infinity(x, y)) return invalid(format, environment);
    return round(format, product(x, y), environment);
}

Bits divide(Format format, Bits a, Bits b, Environment& environment) {
    const Number x = unpack(format, a), y = unpack(format, b);
    const bool negative = x.negative != y.negative;
    if (any_nan(environment, x, y)) return canonical_nan(format);
    if (x.is_infinite()) return y.is_infinite() ? invalid(format, environment) : infinity(format, negative);
    if (x.is_zero() && y.is_zero()) return invalid(format, environment);
    if (x.is_zero() || y.is_infinite()) return sign(format, negative);
    if (!y.is_zero()) return round(format, quotient(format, x, y), environment);
    environment.flags |= flag::divide_by_zero;
    return infinity(format, negative);
}

Bits square_root(Format format, Bits a, Environment& environment) {
    const Number x = unpack(format, a);
    if (any_nan(environment, x)) return canonical_nan(format);
    if (x.is_zero()) return sign(format, x.negative);
    if (x.negative) return invalid(format, environment);
    return x.is_infinite() ? infinity(format) : round(format, root(format, x), environment);
}

Bits multiply_add(Format format, Bits a, Bits b, Bits c, Environment& environment) {
    const Number x = unpack(format, a), y = unpack(format, b), z = unpack(format, c);
    if (is_zero_times_infinity(x, y)) return invalid(format, environment);
    if (any_nan(environment, x, y, z)) return canonical_nan(format);
    return sum(format, product(x, y), as_term(z), environment);
}

Bits round_to_integral(Format format, Bits a, Environment& environment) {
    const Number x = unpack(format, a);
    if (any_nan(environment, x)) return canonical_nan(format);
    if (x.is_zero() || x.is_infinite() || x.exponent >= 0) return a;
    const auto [size, inexact] = drop_bits(x, -x.exponent, environment.rounding);
    if (inexact) environment.flags |= flag::inexact;
    return round(format, Number{.negative = x.negative, .significand = size}, environment);
}

Bits scale(Format format, Bits a, std::int64_t power, Environment& environment) {
    Number x = unpack(format, a);
    if (any_nan(environment, x)) return canonical_nan(format);
    const int beyond_range = 4 * bias(format);
    x.exponent += static_cast<int>(std::clamp<std::int64_t>(power, -beyond_range, beyond_range));
    return x.is_infinite() ? a : round(format, x, environment);
}

int exponent_of(Format format, Bits a) {
    return unpack(format, a).exponent + word_bits - 1;
}

Remainder remainder(Format format, Bits a, Bits b, Rounding of_quotient, Environment& environment) {
    const Number x = unpack(format, a), y = unpack(format, b);
    if (any_nan(environment, x, y)) return {canonical_nan(format)};
    if (x.is_infinite() || y.is_zero()) return {invalid(format, environment)};
    if (x.is_zero() || y.is_infinite() || x.exponent < y.exponent - 1) return {a};

    const auto [digits, left, divisor] = long_division(format, x, y, x.exponent - y.exponent + 1);
    const Bits tie_breaker = digits & 1;
    const bool up = of_quotient == Rounding::nearest_even && 2 * left + tie_breaker > divisor;
    const Number result{Class::normal, x.negative != up, y.exponent + word_bits - precision(format) - 1,
                        up ? divisor - left : left};
    return {round(format, result, environment), static_cast<std::uint32_t>(digits + Bits{up})};
}

std::partial_ordering compare(Format format, Bits a, Bits b, bool signalling, Environment& environment) {
    const Number x = unpack(format, a), y = unpack(format, b);
    if (any_nan(environment, x, y)) {
        if (signalling) environment.flags |= flag::invalid;
        return std::partial_ordering::unordered;
    }
    const auto position = [format](Bits value, bool negative) {
        const auto size = static_cast<__int128>(magnitude(format, value));
        return negative ? -size : size;
    };
    return position(a, x.negative) <=> position(b, y.negative);
}

Bits convert(Format from, Format to, Bits value, Environment& environment) {
    const Number x = unpack(from, value);
    if (any_nan(environment, x)) return canonical_nan(to);
    return x.is_infinite() ? infinity(to, x.negative) : round(to, x, environment);
}

Bits from_integer(IntegerType from, Format to, Bits value, Environment& environment) {
    const bool negative = from.is_signed && (value >> (from.bits - 1) & 1) != 0;
    const Bits size = (negative ? -value : value) & low_mask(from.bits);
    return round(to, Number{.negative = negative, .significand = size}, environment);
}

Bits to_integer(Format from, IntegerType to, Bits value, Environment& environment) {
    const Number x = unpack(from, value);
    if (x.is_zero()) return 0;
    const bool negative = x.negative && !x.is_nan();
    const Bits limit = greatest_magnitude(to, negative);
    if (x.kind < Class::infinite && x.exponent <= 0) {
        const auto [size, inexact] = drop_bits(x, -x.exponent, environment.rounding);
        if (size <= limit) {
            if (inexact) environment.flags |= flag::inexact;
            return negative ? -size : size;
        }
    }
    environment.flags |= flag::invalid;
    return negative ? -limit : limit;
}

} // namespace stackglass::ieee
