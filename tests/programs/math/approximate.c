// The functions of math.h on whose last bits libraries may differ.
#include "sweep.h"

// C leaves it open whether a subnormal result is a range error.
#define LENIENT(call)                                                                                                  \
    ({                                                                                                                 \
        __auto_type value = call;                                                                                \
        if (fpclassify(value) == FP_SUBNORMAL) errno = 0;                                                              \
        value;                                                                                                         \
    })
#define CALL(name, ...) REPORT(#name, i, j, LENIENT(name(__VA_ARGS__)), FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW)

#define UNARY(type, s)                                                                                                 \
    FOR_X(type, CALL(asin##s, x); CALL(acos##s, x); CALL(atan##s, x); CALL(sinh##s, x); CALL(cosh##s, x);              \
          CALL(tanh##s, x); CALL(asinh##s, x); CALL(acosh##s, x); CALL(atanh##s, x); CALL(exp##s, x);                  \
          CALL(exp2##s, x); CALL(exp10##s, x); CALL(expm1##s, x); CALL(log##s, x); CALL(log2##s, x);                   \
          CALL(log10##s, x); CALL(log1p##s, x); CALL(cbrt##s, x);                                                      \
          if (sizeof x == 16 && isfinite(x) && x > 1e30) continue;                                                     \
          CALL(sin##s, x); CALL(cos##s, x); CALL(tan##s, x); type sine, cosine; sincos##s(x, &sine, &cosine);          \
          CALL(+, sine); CALL(+, cosine))

#define BINARY(type, s) FOR_XY(type, CALL(pow##s, x, y); CALL(atan2##s, x, y); CALL(hypot##s, x, y))

#define SPECIAL(type, s)                                                                                               \
    FOR_X(type, int sign; CALL(erf##s, x); CALL(erfc##s, x); CALL(tgamma##s, x); CALL(lgamma##s, x);                   \
          printf("signgam=%d\n", signgam); CALL(lgamma##s##_r, x, &sign); printf("sign=%d\n", sign))

// Programs cast these to integers, so they must not fall short by even one bit.
#define WHOLE(type, s)                                                                                                 \
    for (volatile int n = 1; n < 10; n++)                                                                              \
        printf("whole=%d,%d,%d,%d,%d\n", (int)pow##s(10, n), (int)pow##s(n * n, 0.5), (int)log2##s(1 << n),            \
               (int)log10##s(pow##s(10, n)), (int)hypot##s(3 * n, 4 * n));

int main(void) {
    IN_EVERY_FORMAT(UNARY)
    IN_EVERY_FORMAT(BINARY)
    IN_EVERY_FORMAT(WHOLE)
    SPECIAL(float, f)
    SPECIAL(double, )
}
