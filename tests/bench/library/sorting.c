#include "../kernel.h"
#include <stdlib.h>
#include <string.h>

static char words[200000][8];

static int alphabetical(const void* a, const void* b) {
    return strcmp(a, b);
}

unsigned kernel(void) {
    unsigned seed = 8;
    for (int i = 0; i < 200000; i++) {
        for (int j = 0; j < 7; j++) words[i][j] = 'a' + next_random(&seed) % 26;
    }
    qsort(words, 200000, sizeof words[0], alphabetical);
    return words[100000][0];
}
