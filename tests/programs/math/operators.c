// C's operators and GCC's builtins, which become calls of libgcc on a processor that lacks the instructions.
#include "sweep.h"

#define TRY(expression) REPORT(#expression, i, j, expression, FE_ALL_EXCEPT)

static const volatile int64_t integers[] = {
    0, 1, -1, 7, -10, 255, 65537, INT32_MAX, INT32_MIN, UINT32_MAX, 0x123456789abcdef, -0xfedcba987654321, INT64_MAX, INT64_MIN,
};

#define FLOATING(type, s)                                                                                              \
    FOR_XY(type, TRY(x + y); TRY(x - y); TRY(x* y); TRY(x / y); TRY(x == y); TRY(x != y); TRY(x < y); TRY(x <= y);     \
           TRY(x > y); TRY(x >= y); TRY(isunordered(x, y)))                                                            \
    FOR_X(type, TRY((float)x); TRY((double)x); TRY((long double)x);                                                    \
          for (volatile int j = -5; j < 9; j += 3) TRY(__builtin_powi##s(x, j));                                       \
          if (x > -2e9 && x < 2e9) TRY((int32_t)x); if (x > -1 && x < 4e9) TRY((uint32_t)x);                           \
          if (x > -9e18 && x < 9e18) TRY((int64_t)x); if (x > -1 && x < 18e18) TRY((uint64_t)x))

#define INTEGER(type, widen)                                                                                           \
    EACH(i, integers) EACH(j, integers) {                                                                              \
        const volatile type a = widen(integers[i]), b = integers[j];                                                   \
        const volatile int count = (5 * i + 11 * j) % (8 * sizeof a);                                                  \
        TRY(a* b); TRY(a << count); TRY(a >> count);                                                                   \
        if (b != 0 && b != -1) { TRY(a / b); TRY(a % b); }                                                             \
        if (j == 0) { TRY((float)a); TRY((double)a); TRY((long double)a); }                                            \
    }

#define BITS(type, s)                                                                                                  \
    EACH(i, integers) {                                                                                                \
        const volatile type a = integers[i];                                                                           \
        const int j = 0;                                                                                               \
        TRY(__builtin_popcount##s(a)); TRY(__builtin_parity##s(a)); TRY(__builtin_ffs##s(a));                          \
        TRY(__builtin_clrsb##s(a)); TRY(__builtin_bswap32(a)); TRY(__builtin_bswap64(a));                              \
        if (a != 0) { TRY(__builtin_clz##s(a)); TRY(__builtin_ctz##s(a)); }                                            \
    }

static const volatile double parts[] = {0, 1, -2.5, 0.75, INFINITY, NAN};

#define COMPLEX(type)                                                                                                  \
    EACH(a, parts) EACH(b, parts) EACH(c, parts) EACH(d, parts) {                                                      \
        const _Complex type x = __builtin_complex((type)parts[a], (type)parts[b]);                                     \
        const _Complex type y = __builtin_complex((type)parts[c], (type)parts[d]), product = x * y, quotient = x / y;  \
        printf("%d%d%d%d %.5g %.5g %.5g %.5g\n", a, b, c, d, plain(__real__ product), plain(__imag__ product),         \
               plain(__real__ quotient), plain(__imag__ quotient));                                                    \
    }

// Without the sign of a NaN or of a zero, which C leaves open here.
static double plain(double x) {
    return isnan(x) ? NAN : fabs(x) < 1e-7 ? 0 : x;
}

int main(void) {
    IN_EVERY_FORMAT(FLOATING)
    INTEGER(int32_t, +)
    INTEGER(uint32_t, +)
    INTEGER(int64_t, +)
    INTEGER(uint64_t, +)
    BITS(int, )
    BITS(long long, ll)
    COMPLEX(float)
    COMPLEX(double)
#ifdef WITH_INT128
#define SPREAD(value) ((__int128)(value) * 0x7edcba9876543211)
    INTEGER(__int128, SPREAD)
    INTEGER(unsigned __int128, SPREAD)
    // libgcc raises spurious flags in these.
    FOR_X(double, if (x > -1e38 && x < 1e38) SHOW((__int128)x); if (x > -1 && x < 3e38) SHOW((unsigned __int128)x);
          printf("\n"))
#endif
}
