/* A byte array: the sieve of Eratosthenes. */
#include "../kernel.h"

static char composite[500000];

unsigned kernel(void) {
    unsigned primes = 0;
    for (int round = 1; round <= 10; round++) {
        for (int i = 2; i < 500000; i++) {
            if (composite[i] == round) continue;
            primes++;
            for (int j = 2 * i; j < 500000; j += i) composite[j] = round;
        }
    }
    return primes;
}
