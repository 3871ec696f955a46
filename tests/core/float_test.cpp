// The software arithmetic against this CPU (and libgcc, for binary128), and the host's fast path against both.
// The fifth rounding mode and the saturating conversions are RISC-V's own: riscv/qemu_test.cpp judges those.
#include "core/float/host.hpp"
#include "support/operands.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>
#include <cstring>

#pragma STDC FENV_ACCESS ON

// glibc has these, but declares them only for GCC.
extern "C" __float128 sqrtf128(__float128) noexcept;
extern "C" __float128 fmaf128(__float128, __float128, __float128) noexcept;

namespace stackglass::ieee {
namespace {

using testing::Operands;

constexpr int cases = 40'000;

template <class F>
constexpr Format format_of = sizeof(F) == 4   ? binary32
                             : sizeof(F) == 8 ? binary64
                                              : binary128;

template <class F>
F value_of(Bits bits) {
    F value;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

template <class F>
Bits bits_of(F value) {
    Bits bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return classify(format_of<F>, bits) >= Class::signalling_nan ? canonical_nan(format_of<F>) : bits;
}

struct Outcome {
    Bits bits;
    std::uint32_t flags;

    bool operator==(const Outcome&) const = default;
};

Outcome on_cpu(Rounding rounding, auto operation) {
    constexpr int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    constexpr int exceptions[] = {FE_INEXACT, FE_UNDERFLOW, FE_OVERFLOW, FE_DIVBYZERO, FE_INVALID};
    std::fesetround(modes[static_cast<int>(rounding)]);
    std::feclearexcept(FE_ALL_EXCEPT);
    Outcome outcome{operation(), 0};
    const int raised = std::fetestexcept(FE_ALL_EXCEPT);
    for (int bit = 0; bit < 5; ++bit) outcome.flags |= (raised & exceptions[bit]) != 0 ? 1U << bit : 0;
    std::fesetround(FE_TONEAREST);
    return outcome;
}

Outcome in_software(Rounding rounding, auto operation) {
    Environment environment{rounding};
    const Bits bits = operation(environment);
    return {bits, environment.flags};
}

enum class Operation : std::uint8_t { add, subtract, multiply, divide, square_root, multiply_add };

template <class F>
struct Problem {
    Operation operation;
    Bits a, b, c;

    /// One problem in four is rigged to cancel, or to come out exact.
    explicit Problem(Operands& operands)
        : operation(static_cast<Operation>(operands.below(6))), a(operands.floating(format_of<F>)),
          b(operands.floating(format_of<F>)), c(operands.floating(format_of<F>)) {
        if (operands.below(4) != 0) return;
        const F x = value_of<F>(a), y = value_of<F>(b);
        const Bits nudge = operands.below(2) * operands.below(4);
        if (operation <= Operation::subtract) b = bits_of(operands.below(2) == 0 ? x : -x) ^ nudge;
        if (operation == Operation::divide) a = bits_of(x * y) ^ nudge;
        if (operation == Operation::square_root) a = bits_of(x * x) ^ nudge;
        if (operation == Operation::multiply_add) c = bits_of(-x * y) ^ nudge;
    }

    F cpu() const {
        const F x = value_of<F>(a), y = value_of<F>(b), z = value_of<F>(c);
        switch (operation) {
        case Operation::add: return x + y;
        case Operation::subtract: return x - y;
        case Operation::multiply: return x * y;
        case Operation::divide: return x / y;
        default: break;
        }
        if constexpr (sizeof(F) == 16)
            return operation == Operation::square_root ? sqrtf128(x) : fmaf128(x, y, z);
        else
            return operation == Operation::square_root ? std::sqrt(x) : std::fma(x, y, z);
    }

    Bits software(Environment& environment) const {
        constexpr decltype(&add) binary[] = {add, subtract, multiply, divide};
        if (operation == Operation::square_root) return square_root(format_of<F>, a, environment);
        if (operation == Operation::multiply_add) return multiply_add(format_of<F>, a, b, c, environment);
        return binary[static_cast<int>(operation)](format_of<F>, a, b, environment);
    }

    bool fast(F& result, std::uint32_t& flags) const {
        constexpr bool (*binary[])(F, F, F&, std::uint32_t&) = {host::add, host::subtract, host::multiply,
                                                                host::divide};
        const F x = value_of<F>(a), y = value_of<F>(b);
        if (operation == Operation::square_root) return host::square_root(x, result, flags);
        if (operation == Operation::multiply_add) return host::multiply_add(x, y, value_of<F>(c), result, flags);
        return binary[static_cast<int>(operation)](x, y, result, flags);
    }

    /// IEEE 754 leaves it open whether zero times infinity plus a quiet NaN is invalid.
    bool is_implementation_defined() const {
        return operation == Operation::multiply_add && classify(format_of<F>, c) == Class::quiet_nan;
    }
};

template <class F>
class Software : public ::testing::Test {};
using Formats = ::testing::Types<float, double, __float128>;
TYPED_TEST_SUITE(Software, Formats);

TYPED_TEST(Software, ArithmeticMatchesTheCpuInEveryRoundingMode) {
    Operands operands(1);
    for (int index = 0; index < 5 * cases; ++index) {
        const Problem<TypeParam> problem(operands);
        const auto rounding = static_cast<Rounding>(operands.below(4));
        if (problem.is_implementation_defined()) continue;
        ASSERT_EQ(in_software(rounding, [&](Environment& environment) { return problem.software(environment); }),
                  on_cpu(rounding, [&] { return bits_of(problem.cpu()); }))
            << "case " << index << ", operation " << static_cast<int>(problem.operation);
    }
}

TYPED_TEST(Software, ComparisonsMatchTheCpu) {
    constexpr Format format = format_of<TypeParam>;
    Operands operands(2);
    for (int index = 0; index < cases; ++index) {
        const Bits a = operands.floating(format), b = operands.floating(format);
        const auto x = value_of<TypeParam>(a), y = value_of<TypeParam>(b);
        ASSERT_EQ(
            in_software({},
                        [&](Environment& environment) { return std::is_lt(compare(format, a, b, true, environment)); }),
            on_cpu({}, [&] { return x < y; }));
        ASSERT_EQ(
            in_software(
                {}, [&](Environment& environment) { return std::is_eq(compare(format, a, b, false, environment)); }),
            on_cpu({}, [&] { return x == y; }));
    }
}

template <class From, class To>
void check_conversions() {
    Operands operands(3);
    for (int index = 0; index < cases; ++index) {
        const Bits value = operands.floating(format_of<From>);
        const auto rounding = static_cast<Rounding>(operands.below(4));
        const auto ours = [&](Environment& environment) {
            return convert(format_of<From>, format_of<To>, value, environment);
        };
        ASSERT_EQ(in_software(rounding, ours),
                  on_cpu(rounding, [&] { return bits_of(static_cast<To>(value_of<From>(value))); }));
    }
}

TEST(Conversions, BetweenFormatsMatchTheCpu) {
    check_conversions<double, float>();
    check_conversions<float, double>();
    check_conversions<__float128, double>();
    check_conversions<__float128, float>();
    check_conversions<double, __float128>();
}

TYPED_TEST(Software, IntegersConvertAsOnTheCpu) {
    constexpr Format format = format_of<TypeParam>;
    Operands operands(4);
    for (int index = 0; index < cases; ++index) {
        const auto integer = static_cast<std::int64_t>(operands.integer(64));
        const auto rounding = static_cast<Rounding>(operands.below(4));
        const auto from = [&](Environment& environment) {
            return from_integer({64, true}, format, integer, environment);
        };
        ASSERT_EQ(in_software(rounding, from),
                  on_cpu(rounding, [&] { return bits_of(static_cast<TypeParam>(integer)); }));

        const Bits value = operands.floating(format);
        const auto to = [&](Environment& environment) { return to_integer(format, {64, true}, value, environment); };
        const Outcome ours = in_software(Rounding::toward_zero, to);
        if (const auto x = value_of<TypeParam>(value); x >= -0x1p63 && x < 0x1p63)
            ASSERT_EQ(ours, on_cpu({}, [&] { return static_cast<Bits>(static_cast<std::int64_t>(x)); }));
        else if (!(x < 0 && x > static_cast<__float128>(-0x1p63) - 1))
            ASSERT_EQ(ours.flags, flag::invalid);
    }
}

TEST(Formats, SixtyFourBitSignificandsMatchTheX87) {
    constexpr Format extended{15, 63};
    const auto widen = [extended](Bits value) {
        Environment unused;
        return convert(extended, binary128, value, unused);
    };
    Operands operands(5);
    for (int index = 0; index < cases; ++index) {
        const Bits a = operands.floating(extended), b = operands.floating(extended);
        const auto x = static_cast<long double>(value_of<__float128>(widen(a)));
        const auto y = static_cast<long double>(value_of<__float128>(widen(b)));
        Environment environment;
        ASSERT_TRUE(widen(divide(extended, a, b, environment)) == bits_of<__float128>(x / y)) << index;
        ASSERT_TRUE(widen(add(extended, a, b, environment)) == bits_of<__float128>(x + y)) << index;
    }
}

template <class F>
class Host : public ::testing::Test {};
using HostFormats = ::testing::Types<float, double>;
TYPED_TEST_SUITE(Host, HostFormats);

TYPED_TEST(Host, AgreesWithTheSoftwareOrChangesNothing) {
    constexpr TypeParam untouched = 42;
    Operands operands(6);
    int accepted = 0;
    for (int index = 0; index < 10 * cases; ++index) {
        const Problem<TypeParam> problem(operands);
        Environment environment{.flags = operands.below(2) * flag::inexact};
        TypeParam result = untouched;
        std::uint32_t flags = environment.flags;
        const bool vouched = problem.fast(result, flags);
        const Bits expected = vouched ? problem.software(environment) : bits_of(untouched);
        ASSERT_EQ((Outcome{bits_of(result), flags}), (Outcome{expected, environment.flags})) << "case " << index;
        accepted += vouched ? 1 : 0;
    }
    EXPECT_GT(accepted, 5 * cases);
}

TYPED_TEST(Host, ZerosStayOnTheFastPath) {
    constexpr TypeParam zero = 0, three = 3, nine = 9;
    TypeParam result = 0;
    std::uint32_t flags = 0;
    EXPECT_TRUE(host::add(zero, zero, result, flags));
    EXPECT_TRUE(host::subtract(three, three, result, flags));
    EXPECT_TRUE(host::multiply(three, zero, result, flags));
    EXPECT_TRUE(host::divide(zero, three, result, flags));
    EXPECT_TRUE(host::square_root(zero, result, flags));
    EXPECT_TRUE(host::multiply_add(zero, three, zero, result, flags));
    EXPECT_TRUE(host::multiply_add(three, three, -nine, result, flags));
    EXPECT_EQ(flags, 0);
}

TEST(Narrowing, AgreesWithTheCpu) {
    Operands operands(7);
    for (int index = 0; index < cases; ++index) {
        const auto value = value_of<double>(operands.floating(binary64));
        float result = 0;
        std::uint32_t flags = 0;
        if (host::narrow(value, result, flags))
            ASSERT_EQ((Outcome{bits_of(result), flags}),
                      on_cpu({}, [&] { return bits_of(static_cast<float>(value)); }));
        else
            ASSERT_FALSE(value == 0 || (std::abs(value) > 1e-37 && std::abs(value) < 1e38));
    }
}

} // namespace
} // namespace stackglass::ieee
