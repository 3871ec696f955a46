/* Characters: edit distances between words. */
#include "../kernel.h"

static char words[80][48];

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int distance(const char* from, const char* to) {
    int row[48], length = 0;
    for (row[0] = 0; to[length]; length++) row[length + 1] = length + 1;
    for (; *from; from++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int best = smaller(diagonal + (*from != to[j - 1]), smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

unsigned kernel(void) {
    unsigned seed = 4, total = 0;
    for (int i = 0; i < 80; i++) {
        for (int j = 0; j < 10 + i % 30; j++) words[i][j] = 'a' + next_random(&seed) % 6;
    }
    for (int i = 0; i < 80 * 80; i++) total += distance(words[i / 80], words[i % 80]);
    return total;
}
