// The functions of math.h and fenv.h that have one right answer.
#include "sweep.h"

#define CALL(name, ...) REPORT(#name, i, j, name(__VA_ARGS__), FE_ALL_EXCEPT & ~FE_INEXACT)
#define AS(type, name, ...) REPORT(#name, i, j, (type)name(__VA_ARGS__), FE_ALL_EXCEPT)

static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
static const int powers[] = {0, 3, -140, 1100, -1060, 2000000000, -2000000000};

#define UNARY(type, s)                                                                                                 \
    FOR_X(type, type whole; int power; CALL(fabs##s, x); CALL(floor##s, x); CALL(ceil##s, x); CALL(trunc##s, x);       \
          CALL(round##s, x); CALL(roundeven##s, x); CALL(logb##s, x); CALL(ilogb##s, x); CALL(modf##s, x, &whole);     \
          SHOW(whole); CALL(frexp##s, x, &power); SHOW(power); CALL(__fpclassify##s, x); SHOW(!__finite##s(x));        \
          SHOW(!__isnan##s(x)); SHOW(__isinf##s(x)); SHOW(!__signbit##s(x));                                           \
          if (isless(fabs##s(x), 1e9)) CALL((int)lround##s, x);                                                        \
          if (isless(fabs##s(x), 1e18)) CALL(llround##s, x);                                                           \
          EACH(j, powers) {                                                                                            \
              CALL(ldexp##s, x, powers[j]);                                                                            \
              CALL(scalbln##s, x, powers[j]);                                                                          \
          })

#define ROUNDED(type, s)                                                                                               \
    FOR_X(type, AS(type, sqrt##s, x); AS(type, rint##s, x); AS(type, nearbyint##s, x);                                 \
          if (isless(fabs##s(x), 1e9)) AS(int, lrint##s, x);                                                           \
          if (isless(fabs##s(x), 1e18)) CALL(llrint##s, x))

#define BINARY(type, s)                                                                                                \
    FOR_XY(type, int quotient = 0; CALL(fmod##s, x, y); CALL(remainder##s, x, y); CALL(remquo##s, x, y, &quotient);    \
           SHOW(quotient % 8); CALL(copysign##s, x, y); CALL(nextafter##s, x, y); CALL(nexttoward##s, x, values[j]);   \
           CALL(fdim##s, x, y); CALL(fma##s, x, y, 0.25); if (x != y) CALL(fmin##s, x, y);                             \
           if (x != y) CALL(fmax##s, x, y))

static void environment(void) {
    fenv_t saved;
    fexcept_t flags;
    begin();
    fesetround(FE_UPWARD);
    feraiseexcept(FE_OVERFLOW | FE_INVALID);
    fegetexceptflag(&flags, FE_INVALID | FE_DIVBYZERO);
    feholdexcept(&saved);
    printf("held %d %d\n", fegetround(), fetestexcept(FE_ALL_EXCEPT));
    fesetenv(FE_DFL_ENV);
    fesetexceptflag(&flags, FE_ALL_EXCEPT);
    printf("default %d %d\n", fegetround(), fetestexcept(FE_ALL_EXCEPT));
    feraiseexcept(FE_UNDERFLOW);
    feupdateenv(&saved);
    printf("updated %d %d\n", fegetround(), fetestexcept(FE_ALL_EXCEPT));
    printf("refused %d\n", fesetround(99) != 0);
}

int main(void) {
    IN_EVERY_FORMAT(UNARY)
    IN_EVERY_FORMAT(BINARY)
    EACH(mode, modes) {
        fesetround(modes[mode]);
        IN_EVERY_FORMAT(ROUNDED)
    }
    SHOW(nan(""));
    environment();
}
