// A floating value of any format with C++'s operators, so that a formula is written once for all formats.
#pragma once

#include "core/float/ieee.hpp"

#include <bit>

namespace stackglass::ieee {

/// An operation takes the format and the environment of its left operand. Comparisons are quiet.
struct Real {
    Format format;
    Bits bits;
    Environment* environment;

    Real with_bits(Bits other) const { return {format, other, environment}; }
    Real to(Format other) const { return {other, convert(format, other, bits, *environment), environment}; }
    double to_double() const { return std::bit_cast<double>(static_cast<std::uint64_t>(to(binary64).bits)); }
    /// A constant in this one's format and environment.
    Real like(double value) const {
        return Real{binary64, std::bit_cast<std::uint64_t>(value), environment}.to(format);
    }

    Class kind() const { return classify(format, bits); }
    bool is_zero() const { return kind() == Class::zero; }
    bool is_finite() const { return kind() < Class::infinite; }
    bool is_infinite() const { return kind() == Class::infinite; }
    bool is_nan() const { return kind() > Class::infinite; }
    /// Finite, and not zero.
    bool has_exponent() const { return is_finite() && !is_zero(); }
    int exponent() const { return exponent_of(format, bits); }

    bool is_negative() const { return (bits & sign(format)) != 0; }
    Real with_sign(bool negative) const { return with_bits((bits & ~sign(format)) | sign(format, negative)); }
    Real magnitude() const { return with_sign(false); }
    Real operator-() const { return with_sign(!is_negative()); }

    Real operator+(const Real& other) const { return with_bits(add(format, bits, other.bits, *environment)); }
    Real operator-(const Real& other) const { return *this + -other; }
    Real operator*(const Real& other) const { return with_bits(multiply(format, bits, other.bits, *environment)); }
    Real operator/(const Real& other) const { return with_bits(divide(format, bits, other.bits, *environment)); }
    std::partial_ordering operator<=>(const Real& other) const {
        return compare(format, bits, other.bits, false, *environment);
    }
    bool operator==(const Real& other) const { return std::is_eq(*this <=> other); }

    Real operator+(double other) const { return *this + like(other); }
    Real operator-(double other) const { return *this - like(other); }
    Real operator*(double other) const { return *this * like(other); }
    Real operator/(double other) const { return *this / like(other); }
    std::partial_ordering operator<=>(double other) const { return *this <=> like(other); }
    bool operator==(double other) const { return *this == like(other); }

    Real reciprocal() const { return like(1) / *this; }
    Real root() const { return with_bits(square_root(format, bits, *environment)); }
    Real scaled(std::int64_t power) const { return with_bits(scale(format, bits, power, *environment)); }
    /// This times `factor` plus `addend`, rounded once.
    Real fused(const Real& factor, const Real& addend) const {
        return with_bits(multiply_add(format, bits, factor.bits, addend.bits, *environment));
    }
    /// Does not raise inexact.
    Real integral(Rounding rounding) const {
        Environment own{rounding};
        const Bits result = round_to_integral(format, bits, own);
        environment->flags |= own.flags & flag::invalid;
        return with_bits(result);
    }
    /// By repeated squaring.
    Real power(int exponent) const {
        Real result = like(1), square = *this;
        for (int left = exponent; left != 0; left /= 2) {
            if (left % 2 != 0) result = result * square;
            if (left / 2 != 0) square = square * square;
        }
        return exponent < 0 ? result.reciprocal() : result;
    }
};

} // namespace stackglass::ieee
