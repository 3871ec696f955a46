#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static void listed(const char *format, ...) {
    char text[200];
    va_list list, copy;
    va_start(list, format);
    va_copy(copy, list);
    vsnprintf(text, sizeof text, format, copy);
    vfprintf(stdout, format, list);
    fputs(text, stdout);
    va_end(copy);
    va_end(list);
}

static int scan_listed(const char *text, const char *format, ...) {
    va_list list;
    va_start(list, format);
    int count = vsscanf(text, format, list);
    va_end(list);
    return count;
}

int main(int argc, char **argv) {
    printf("%d %d\n", argc, argv[1] == NULL);
    printf("%f %d %lld %d %f %d %lld %c %f %s\n", 1.5, 2, 3LL << 40, 4, 5.25, 6, -7LL, '8', 9.75, "ten");
    printf("%d %d %d %d %d %d %f %d %lld\n", 1, 2, 3, 4, 5, 6, 7.5, 8, 9LL << 33);
    listed("%d %f %lld %d %f %d %d %f %s\n", 1, 2.5, 3LL << 35, 4, 5.5, 6, 7, 8.5, "nine");
    printf("%*d|%-*d|%*d|%.*f|%.*s|%*.*e\n", 5, 1, 5, 2, -5, 3, 2, 3.14159, -1, "all", 14, 3, 1e10);
    printf("%3$s %1$d %2$.1f %1$*4$d\n", 7, 2.5, "third", 6);
    printf("%ls %lc %.2ls\n", L"wide", L'w', L"wide");
    errno = ERANGE;
    printf("%m\n");

    int written = 0;
    signed char little = 0;
    printf("abc%n%5d%hhn\n", &written, 1, &little);
    printf("%d %d\n", written, little);

    char small[8];
    volatile int width = 20000;
    int length = snprintf(small, sizeof small, "%-*d", width, 12345);
    printf("%d [%s] %d\n", length, small, snprintf(NULL, 0, "%.*f", width, 1.0));
    char *made = NULL;
    length = asprintf(&made, "%s-%05d", "made", 42);
    printf("%d %s\n", length, made);
    free(made);

    int first, second;
    double third;
    length = scan_listed("1 2 3.5 word", "%d%d%lf %ms", &first, &second, &third, &made);
    printf("%d %d %d %g %s\n", length, first, second, third, made);
    sscanf("5 6", "%2$d %1$d", &first, &second);
    printf("%d %d\n", first, second);

    volatile int divisor = 5;
    div_t ints = div(-17, divisor);
    ldiv_t longs = ldiv(LONG_MIN, divisor);
    lldiv_t widest = lldiv(LLONG_MAX, -divisor);
    printf("%d %d %ld %ld %lld %lld\n", ints.quot, ints.rem, longs.quot, longs.rem, widest.quot, widest.rem);
    printf("%d %ld %lld %g\n", abs(-divisor), labs(-divisor), llabs(-divisor * (1LL << 40)), atof(" 1.25x"));
    return 300;
}
