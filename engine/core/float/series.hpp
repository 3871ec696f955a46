// The elementary functions in binary128, from their power series: no libm has them in portable C.
//
// Arguments are binary128 in an environment that rounds to nearest, whose flags mean nothing afterwards. Results are
// within a few units in the last of their 113 bits.
#pragma once

#include "core/float/real.hpp"

namespace stackglass::ieee::series {

/// For sin, cos and tan: π is known here to 226 bits, too few to reduce a larger argument.
constexpr int greatest_angle_exponent = 100;

Real sin(Real x), cos(Real x), tan(Real x);
Real asin(Real x), acos(Real x), atan(Real x), atan2(Real y, Real x);
Real sinh(Real x), cosh(Real x), tanh(Real x);
Real asinh(Real x), acosh(Real x), atanh(Real x);
Real exp(Real x), exp2(Real x), exp10(Real x), expm1(Real x);
Real log(Real x), log2(Real x), log10(Real x), log1p(Real x);
Real cbrt(Real x), hypot(Real x, Real y), pow(Real x, Real y);

} // namespace stackglass::ieee::series
