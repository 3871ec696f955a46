// Shared by the programs of this folder, which print one line a call: name, arguments, result, errno and flags.
#define _GNU_SOURCE
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define EACH(index, array) for (int index = 0; index < COUNT(array); index++)

static const volatile long double values[] = {
    0, -0.0, 1, -1, 2, 0.5, -0.5, 1.5, -2.5, 3, -3, 10, 27, 1000, -1000, 0.1L, -0.7L, 0.999L, 3.14159265358979323846L,
    -12.375L, 87.3L, 709.5, 123456.789L, 1e-9L, 1e15L + 0.5L, -1e22L, 1e-40L, 1e-310L, FLT_MAX, DBL_MAX, 1e4000L,
    -1e-4940L, INFINITY, -INFINITY, NAN,
};

static void begin(void) {
    errno = 0;
    feclearexcept(FE_ALL_EXCEPT);
}

// The encoding, in hex. A NaN's sign and payload are left open by C.
static void show_bytes(const void* value, int size, int is_nan) {
    uint32_t words[4];
    memcpy(words, value, size);
    printf(is_nan ? " nan" : " ");
    for (int index = size / 4 - 1; index >= 0 && !is_nan; index--) printf("%08x", (unsigned)words[index]);
}

#define SHOW(expression)                                                                                               \
    do {                                                                                                               \
        __typeof__(expression) shown = (expression);                                                                   \
        show_bytes(&shown, sizeof shown, shown != shown);                                                              \
    } while (0)

#define REPORT(label, i, j, expression, flags_of_interest)                                                             \
    do {                                                                                                               \
        begin();                                                                                                       \
        volatile __typeof__(expression) result = (expression);                                                         \
        const int flags = fetestexcept(flags_of_interest), error = errno;                                              \
        printf("%s[%d,%d]:errno=%d,flags=%d", label, i, j, error, flags);                                              \
        SHOW(+result);                                                                                                 \
        printf("\n");                                                                                                  \
    } while (0)

// Statements for every value x, or for every pair x and y.
#define FOR_X(type, ...)                                                                                               \
    EACH(i, values) {                                                                                                  \
        const volatile type x = values[i];                                                                             \
        const int j = 0;                                                                                               \
        __VA_ARGS__;                                                                                                   \
    }
#define FOR_XY(type, ...)                                                                                              \
    EACH(i, values) EACH(j, values) {                                                                                  \
        const volatile type x = values[i], y = values[j];                                                              \
        __VA_ARGS__;                                                                                                   \
    }
#define IN_EVERY_FORMAT(body)                                                                                          \
    body(float, f) body(double, ) body(long double, l)
