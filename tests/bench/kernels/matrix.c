/* Nested loops: products of integer matrices. */
#include "../kernel.h"

enum { size = 100 };
static unsigned a[size][size], b[size][size], c[size][size];

unsigned kernel(void) {
    unsigned seed = 1;
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                a[i][j] = next_random(&seed);
                b[i][j] = c[j][i] + j;
            }
        }
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                unsigned sum = 0;
                for (int k = 0; k < size; k++) sum += a[i][k] * b[k][j];
                c[i][j] = sum;
            }
        }
    }
    return c[17][42];
}
