/* Branches that cannot be predicted: quicksort of random numbers. */
#include "../kernel.h"

static int values[300000];

static void sort(int low, int high) {
    if (low >= high) return;
    int pivot = values[(low + high) / 2], i = low, j = high;
    while (i <= j) {
        while (values[i] < pivot) i++;
        while (values[j] > pivot) j--;
        if (i > j) break;
        int held = values[i];
        values[i++] = values[j];
        values[j--] = held;
    }
    sort(low, j);
    sort(i, high);
}

unsigned kernel(void) {
    unsigned seed = 2;
    for (int i = 0; i < 300000; i++) values[i] = next_random(&seed);
    sort(0, 299999);
    return values[1000] ^ values[200000];
}
