/* A generator of the tests' own, so that the judge and the engine see the same cases. */
#include <stdint.h>

static uint64_t seeded_state = 88172645463325252ULL;

static uint64_t next(void) {
    seeded_state ^= seeded_state << 13;
    seeded_state ^= seeded_state >> 7;
    return seeded_state ^= seeded_state << 17;
}

static unsigned below(unsigned bound) {
    return (unsigned)(next() >> 33) % bound;
}

#define PICK(array) ((array)[below(sizeof(array) / sizeof *(array))])
