/* Runs a kernel as an ordinary program. */
#include "kernel.h"

int printf(const char* format, ...);

int main(void) {
    printf("%u\n", kernel());
    return 0;
}
