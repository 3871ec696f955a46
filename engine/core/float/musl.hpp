// musl's elementary functions, which give the same bits in every build. scripts/cmake/libraries.cmake names them so.
#pragma once

extern "C" {
double musl_acos(double), musl_asin(double), musl_atan(double), musl_atan2(double, double);
double musl_cos(double), musl_sin(double), musl_tan(double);
double musl_acosh(double), musl_asinh(double), musl_atanh(double);
double musl_cosh(double), musl_sinh(double), musl_tanh(double);
double musl_exp(double), musl_exp2(double), musl_exp10(double), musl_expm1(double);
double musl_log(double), musl_log2(double), musl_log10(double), musl_log1p(double);
double musl_cbrt(double), musl_hypot(double, double), musl_pow(double, double);
double musl_erf(double), musl_erfc(double), musl_tgamma(double), musl_lgamma_r(double, int* sign);
}
