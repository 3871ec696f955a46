#include "seeded.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void listed(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

int main(void) {
    char text[100];
    for (int round = 0; round < 200; round++) {
        unsigned long long whole = next(), fraction = next();
        sprintf(text, "%llu.%llue%d", whole, fraction, round % 4 ? (int)below(60) - 40 : (int)below(9950) - 4990);
        long double parsed = strtold(text, NULL), scanned = 0;
        sscanf(text, "%Lf", &scanned);
        printf("%s %La %.40Le %Lg %.3La\n", text, parsed, parsed, scanned, scanned);
        listed("%d %.20Lg %d %.2Lf\n", round, parsed, round, round % 4 ? scanned : 0.125L);
    }
}
