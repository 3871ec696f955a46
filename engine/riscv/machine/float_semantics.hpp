// The F and D instructions, once for both formats. Each tries the host's arithmetic first. Where that cannot vouch for
// the result and the flags, the careful hart computes in software and the fast one refuses.
#pragma once

#include "core/float/host.hpp"
#include "riscv/machine/op.hpp"

#include <bit>
#include <utility>

namespace stackglass::riscv::semantics {

/// Chapter 21.2: the upper half of a register that holds a single.
constexpr std::uint64_t nan_box = 0xffff'ffff'0000'0000;
constexpr std::uint8_t dynamic_rounding = 7;

enum class Sign : bool { kept, flipped };

struct Comparison {
    bool if_less = false;
    bool if_equal = false;
};

template <typename Hart, std::floating_point F>
struct Floating {
    static constexpr bool is_single = sizeof(F) == 4;
    using Word = std::conditional_t<is_single, std::uint32_t, std::uint64_t>;
    using Environment = ieee::Environment;
    static constexpr ieee::Format format = is_single ? ieee::binary32 : ieee::binary64;
    static constexpr Word sign_bit = Word{1} << (8 * sizeof(F) - 1);

    Hart& hart;
    const Op& op;

    // Operands and results.

    [[gnu::always_inline]] static Word bits(F value) { return __builtin_bit_cast(Word, value); }
    [[gnu::always_inline]] static F number(Word word) { return __builtin_bit_cast(F, word); }
    [[gnu::always_inline]] static F with(Sign sign, F value) { return sign == Sign::flipped ? -value : value; }

    /// A single that is not properly boxed reads as the canonical NaN.
    [[gnu::always_inline]] F get(Slot slot) const {
        const std::uint64_t held = hart.get(slot);
        return number(static_cast<Word>(is_single && held < nan_box ? 0x7fc0'0000 : held));
    }
    [[gnu::always_inline]] F rs1() const { return get(op.rs1); }
    [[gnu::always_inline]] F rs2() const { return get(op.rs2); }

    [[gnu::always_inline]] Next set_raw(std::uint64_t value) const {
        hart.set(op.rd, value);
        return Next::fall_through;
    }
    [[gnu::always_inline]] static std::uint64_t boxed(ieee::Bits word) {
        return static_cast<Word>(word) | (is_single ? nan_box : 0);
    }
    [[gnu::always_inline]] Next set(F value) const { return set_raw(boxed(bits(value))); }

    [[gnu::always_inline]] std::uint32_t& flags() const { return hart.registers().float_flags; }
    [[gnu::always_inline]] ieee::Rounding rounding() const {
        return static_cast<ieee::Rounding>(op.rounding == dynamic_rounding ? hart.registers().rounding_mode
                                                                           : op.rounding);
    }
    [[gnu::always_inline]] bool to_nearest() const { return rounding() == ieee::Rounding::nearest_even; }

    /// `compute(environment)` gives the whole destination register.
    [[gnu::always_inline]] Next in_software(auto compute, ieee::Rounding mode) const {
        if constexpr (Hart::is_fast) {
            return Next::refused;
        } else {
            if (mode > ieee::Rounding::nearest_away) return hart.fault({"fault.rounding_mode"});
            Environment environment{mode, flags()};
            const std::uint64_t result = compute(environment);
            flags() = environment.flags;
            return set_raw(result);
        }
    }

    [[gnu::always_inline]] Next arithmetic(auto on_host, auto software, auto... operands) const {
        F result;
        if (to_nearest() && on_host(operands..., result, flags())) [[likely]]
            return set(result);
        const auto compute = [=](Environment& with) { return boxed(software(format, bits(operands)..., with)); };
        return in_software(compute, rounding());
    }

    // Chapter 20.6: computation.

    [[gnu::always_inline]] Next add() const { return arithmetic(ieee::host::add<F>, ieee::add, rs1(), rs2()); }
    [[gnu::always_inline]] Next subtract() const {
        return arithmetic(ieee::host::subtract<F>, ieee::subtract, rs1(), rs2());
    }
    [[gnu::always_inline]] Next multiply() const {
        return arithmetic(ieee::host::multiply<F>, ieee::multiply, rs1(), rs2());
    }
    [[gnu::always_inline]] Next divide() const { return arithmetic(ieee::host::divide<F>, ieee::divide, rs1(), rs2()); }
    [[gnu::always_inline]] Next square_root() const {
        return arithmetic(ieee::host::square_root<F>, ieee::square_root, rs1());
    }
    [[gnu::always_inline]] Next multiply_add(Sign product, Sign addend) const {
        return arithmetic(ieee::host::multiply_add<F>, ieee::multiply_add, with(product, rs1()), rs2(),
                          with(addend, get(slot_of(op.rs3))));
    }

    /// fmin and fmax: -0 is below +0, and a NaN loses to a number.
    [[gnu::always_inline]] Next choose(std::partial_ordering winner) const {
        const F a = rs1(), b = rs2();
        const bool minimum = winner == std::partial_ordering::less;
        if (a == b) return set(number(minimum ? bits(a) | bits(b) : bits(a) & bits(b)));
        if (!__builtin_isunordered(a, b)) return set((a < b) == minimum ? a : b);
        const auto compute = [=](Environment& with) {
            ieee::compare(format, bits(a), bits(b), false, with);
            if (__builtin_isnan(a) && __builtin_isnan(b)) return boxed(ieee::canonical_nan(format));
            return boxed(bits(__builtin_isnan(a) ? b : a));
        };
        return in_software(compute, {});
    }

    // Chapter 20.7: conversion and sign injection.

    [[gnu::always_inline]] Next inject_sign(Sign sign) const {
        return set(number((bits(rs1()) & ~sign_bit) | (bits(with(sign, rs2())) & sign_bit)));
    }
    [[gnu::always_inline]] Next multiply_signs() const { return set(number(bits(rs1()) ^ (bits(rs2()) & sign_bit))); }

    template <typename Source>
    [[gnu::always_inline]] Next convert_from(const Source& source) const {
        const auto value = source.rs1();
        if constexpr (is_single) {
            if (F result; to_nearest() && ieee::host::narrow(value, result, flags())) return set(result);
        } else if (to_nearest() && !__builtin_isnan(value)) {
            return set(value);
        }
        const auto compute = [=](Environment& with) {
            return boxed(ieee::convert(Source::format, format, Source::bits(value), with));
        };
        return in_software(compute, rounding());
    }

    [[gnu::always_inline]] Next to_integer(ieee::IntegerType type) const {
        const F value = rs1();
        const F limit = type.bits == 32 ? 0x1p31 : 0x1p63;
        if (rounding() == ieee::Rounding::toward_zero && value < limit && value > (type.is_signed ? -limit : -1)) {
            const auto whole = static_cast<std::int64_t>(value);
            if (static_cast<F>(whole) != value) flags() |= ieee::flag::inexact;
            return set_raw(whole);
        }
        const auto compute = [=](Environment& with) {
            const auto whole = static_cast<std::int64_t>(ieee::to_integer(format, type, bits(value), with));
            return type.bits == 32 ? static_cast<std::int32_t>(whole) : whole;
        };
        return in_software(compute, rounding());
    }

    [[gnu::always_inline]] Next from_integer(ieee::IntegerType type) const {
        auto whole = static_cast<std::int64_t>(hart.get(op.rs1));
        if (type.bits == 32) whole = type.is_signed ? std::int64_t{static_cast<std::int32_t>(whole)} : whole & ~nan_box;
        constexpr std::int64_t limit = std::int64_t{1} << 62;
        if (to_nearest() && whole < limit && whole > (type.is_signed ? -limit : -1)) {
            const auto value = static_cast<F>(whole);
            if (static_cast<std::int64_t>(value) != whole) flags() |= ieee::flag::inexact;
            return set(value);
        }
        return in_software([=](Environment& with) { return boxed(ieee::from_integer(type, format, whole, with)); },
                           rounding());
    }

    // Chapters 20.8 and 20.9: comparison and classification.

    [[gnu::always_inline]] Next compare(Comparison holds) const {
        const F a = rs1(), b = rs2();
        if (!__builtin_isunordered(a, b)) return set_raw((holds.if_less && a < b) || (holds.if_equal && a == b));
        const auto compute = [=](Environment& with) {
            ieee::compare(format, bits(a), bits(b), holds.if_less, with);
            return 0;
        };
        return in_software(compute, {});
    }

    /// Bits 0 to 7 run from -infinity to +infinity; 8 and 9 are the NaNs.
    [[gnu::always_inline]] Next classify() const {
        const Word word = bits(rs1());
        const auto compute = [=](Environment&) {
            const unsigned rank = std::to_underlying(ieee::classify(format, word));
            const bool is_nan = rank > std::to_underlying(ieee::Class::infinite);
            return 1U << ((word & sign_bit) != 0 && !is_nan ? 3 - rank : 4 + rank);
        };
        return in_software(compute, {});
    }
};

} // namespace stackglass::riscv::semantics
