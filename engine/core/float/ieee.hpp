// IEEE 754 arithmetic in software, once for every format. WebAssembly has neither rounding modes nor exception flags.
//
// Every NaN result is the canonical quiet NaN, and tininess is detected after rounding.
#pragma once

#include <compare>
#include <cstdint>

namespace stackglass::ieee {

/// A value's encoding, in the low bits.
using Bits = unsigned __int128;

struct Format {
    unsigned exponent_bits;
    unsigned fraction_bits;

    bool operator==(const Format&) const = default;
};

constexpr Format binary32{8, 23};
constexpr Format binary64{11, 52};
constexpr Format binary128{15, 112};

/// Numbered as RISC-V numbers them.
enum class Rounding : std::uint8_t { nearest_even, toward_zero, down, up, nearest_away };

/// The bits of RISC-V's fflags.
namespace flag {
constexpr std::uint32_t inexact = 1, underflow = 2, overflow = 4, divide_by_zero = 8, invalid = 16;
}

struct Environment {
    Rounding rounding = Rounding::nearest_even;
    std::uint32_t flags = 0; ///< Operations only ever add to them.
};

enum class Class : std::uint8_t { zero, subnormal, normal, infinite, signalling_nan, quiet_nan };

Class classify(Format format, Bits value);
Bits canonical_nan(Format format);
Bits infinity(Format format, bool negative = false);
/// A zero of that sign, which is also the mask of the sign bit.
Bits sign(Format format, bool negative = true);

Bits add(Format format, Bits a, Bits b, Environment& environment);
Bits subtract(Format format, Bits a, Bits b, Environment& environment);
Bits multiply(Format format, Bits a, Bits b, Environment& environment);
Bits divide(Format format, Bits a, Bits b, Environment& environment);
Bits square_root(Format format, Bits a, Environment& environment);
/// a * b + c, rounded once. Zero times infinity is invalid even when c is a quiet NaN.
Bits multiply_add(Format format, Bits a, Bits b, Bits c, Environment& environment);

Bits round_to_integral(Format format, Bits a, Environment& environment);
/// a * 2^power.
Bits scale(Format format, Bits a, std::int64_t power, Environment& environment);
/// floor(log2(|a|)), for a finite value other than zero.
int exponent_of(Format format, Bits a);

struct Remainder {
    Bits value;
    std::uint32_t quotient = 0; ///< The low bits of its magnitude.
};

/// a - n * b, exactly, where n is a / b rounded toward zero or to nearest even.
Remainder remainder(Format format, Bits a, Bits b, Rounding of_quotient, Environment& environment);

/// A signalling NaN is always invalid; with `signalling`, a quiet one too.
std::partial_ordering compare(Format format, Bits a, Bits b, bool signalling, Environment& environment);

struct IntegerType {
    unsigned bits; ///< Up to 128.
    bool is_signed;
};

Bits convert(Format from, Format to, Bits value, Environment& environment);
/// Reads the low `from.bits` of `value`.
Bits from_integer(IntegerType from, Format to, Bits value, Environment& environment);
/// Out of range, the result is the nearest integer of the type (for a NaN the largest), and only `invalid` is raised.
/// A negative result is sign-extended.
Bits to_integer(Format from, IntegerType to, Bits value, Environment& environment);

} // namespace stackglass::ieee
