#include "../kernel.h"
#include <stdlib.h>

static unsigned* blocks[4096];

unsigned kernel(void) {
    unsigned seed = 7, total = 0;
    for (int i = 0; i < 2000000; i++) {
        unsigned** slot = &blocks[next_random(&seed) % 4096];
        if (*slot) total += **slot;
        free(*slot);
        *slot = malloc(8 + next_random(&seed) % 120);
        **slot = i;
    }
    return total;
}
