#include "../kernel.h"
#include <stdio.h>

unsigned kernel(void) {
    unsigned printed = 0;
    for (int i = 0; i < 1000000; i++) printed += printf("%s %d\n", "line", i);
    return printed;
}
