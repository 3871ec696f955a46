/* Recursion: Fibonacci numbers, the slow way. */
#include "../kernel.h"

__attribute__((noinline)) static unsigned fibonacci(unsigned n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

unsigned kernel(void) {
    return fibonacci(32);
}
