/* Backtracking: ten queens. */
#include "../kernel.h"

static int columns[10];

static int is_safe(int row, int column) {
    for (int above = 0; above < row; above++) {
        int apart = columns[above] - column;
        if (apart == 0 || apart == row - above || apart == above - row) return 0;
    }
    return 1;
}

static unsigned place(int row) {
    if (row == 10) return 1;
    unsigned ways = 0;
    for (int column = 0; column < 10; column++) {
        if (!is_safe(row, column)) continue;
        columns[row] = column;
        ways += place(row + 1);
    }
    return ways;
}

unsigned kernel(void) {
    unsigned ways = 0;
    for (volatile int round = 0; round < 3; round++) ways += place(0);
    return ways;
}
