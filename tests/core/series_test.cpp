// binary128 functions against this machine's glibc, on seeded arguments.
#include "core/float/series.hpp"
#include "support/operands.hpp"

#include <gtest/gtest.h>

// glibc has these, but declares them only for GCC.
using Quad = __float128;
extern "C" {
Quad sinf128(Quad), cosf128(Quad), tanf128(Quad), asinf128(Quad), acosf128(Quad), atanf128(Quad);
Quad sinhf128(Quad), coshf128(Quad), tanhf128(Quad), asinhf128(Quad), acoshf128(Quad), atanhf128(Quad);
Quad expf128(Quad), exp2f128(Quad), expm1f128(Quad), logf128(Quad), log2f128(Quad), log10f128(Quad), log1pf128(Quad);
Quad cbrtf128(Quad), rintf128(Quad), atan2f128(Quad, Quad), hypotf128(Quad, Quad), powf128(Quad, Quad);
Quad fmodf128(Quad, Quad), remainderf128(Quad, Quad);
}

namespace stackglass::ieee {
namespace {

constexpr int cases = 1500;

void expect_within(unsigned units, const Real& ours, Quad theirs, int index) {
    const Real expected = ours.with_bits(std::bit_cast<Bits>(theirs));
    if (ours.is_nan() && expected.is_nan()) return;
    const Bits distance = std::max(ours.bits, expected.bits) - std::min(ours.bits, expected.bits);
    EXPECT_TRUE(distance <= units) << "case " << index << ": " << ours.to_double() << " is "
                                   << static_cast<double>(distance) << " units from " << expected.to_double();
}

class Binary128 : public ::testing::Test {
protected:
    void check(const char* name, unsigned units, Real (*ours)(Real), Quad (*theirs)(Quad), bool periodic = false) {
        SCOPED_TRACE(name);
        for (int index = 0; index < cases; ++index) {
            const Real x = argument();
            if (periodic && x.has_exponent() && x.exponent() > series::greatest_angle_exponent) continue;
            expect_within(units, ours(x), theirs(std::bit_cast<Quad>(x.bits)), index);
        }
    }

    void check(const char* name, unsigned units, Real (*ours)(Real, Real), Quad (*theirs)(Quad, Quad)) {
        SCOPED_TRACE(name);
        for (int index = 0; index < 4 * cases; ++index) {
            const Real x = argument(), y = argument();
            expect_within(units, ours(x, y), theirs(std::bit_cast<Quad>(x.bits), std::bit_cast<Quad>(y.bits)), index);
        }
    }

private:
    Real argument() {
        const Real x{binary128, operands_.floating(binary128), &environment_};
        return x.is_nan() ? x.with_bits(canonical_nan(binary128)) : x;
    }

    testing::Operands operands_{1};
    Environment environment_;
};

#define CHECK(name, units, ...) check(#name, units, series::name, name##f128 __VA_OPT__(, ) __VA_ARGS__)

TEST_F(Binary128, TrigonometryIsWithinAFewUnits) {
    CHECK(sin, 4, true), CHECK(cos, 4, true), CHECK(tan, 4, true);
    CHECK(asin, 4), CHECK(acos, 4), CHECK(atan, 4), CHECK(atan2, 4);
    CHECK(sinh, 4), CHECK(cosh, 4), CHECK(tanh, 4), CHECK(asinh, 4), CHECK(acosh, 4), CHECK(atanh, 4);
}

TEST_F(Binary128, PowersAndLogarithmsAreWithinAFewUnits) {
    CHECK(exp, 4), CHECK(exp2, 4), CHECK(expm1, 4);
    CHECK(log, 4), CHECK(log2, 4), CHECK(log10, 4), CHECK(log1p, 4);
    CHECK(cbrt, 4), CHECK(hypot, 4);
    // The error of the logarithm grows with the result, to at worst 29 good digits.
    CHECK(pow, 16384);
}

template <Rounding OfQuotient>
Real remainder_of(Real x, Real y) {
    return x.with_bits(remainder(binary128, x.bits, y.bits, OfQuotient, *x.environment).value);
}

TEST_F(Binary128, RemaindersAndIntegralPartsAreExact) {
    check("fmod", 0, remainder_of<Rounding::toward_zero>, fmodf128);
    check("remainder", 0, remainder_of<Rounding::nearest_even>, remainderf128);
    check("rint", 0, [](Real x) { return x.integral(Rounding::nearest_even); }, rintf128);
}

} // namespace
} // namespace stackglass::ieee
