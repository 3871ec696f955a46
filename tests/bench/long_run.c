/* Over a billion steps that keep rewriting all of a megabyte, so that no checkpoint can share a page of it. */
#include "kernel.h"

static unsigned data[1 << 18];

unsigned kernel(void) {
    unsigned sum = 1;
    for (int round = 0; round < 560; round++) {
        for (int i = 0; i < 1 << 18; i++) data[i] = sum = (sum ^ data[i]) * 5 + round;
    }
    return sum;
}
