#define _GNU_SOURCE
#include "seeded.h"
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct record { int key; int order; char padding[40]; };

static int noisy(const void *left, const void *right) {
    printf("%d:%d ", *(const int *)left, *(const int *)right);
    return *(const int *)left - *(const int *)right;
}

static int scaled(const void *left, const void *right, void *factor) {
    return (*(const int *)left - *(const int *)right) * *(int *)factor;
}

static int median(const void *row) {
    int copy[5], factor = -1;
    memcpy(copy, row, sizeof copy);
    qsort_r(copy, 5, sizeof *copy, scaled, &factor);
    return copy[2];
}

static int by_median(const void *left, const void *right) {
    return median(left) - median(right);
}

static jmp_buf escape;

static int escaping(const void *left, const void *right) {
    if (*(const int *)left == 3) longjmp(escape, 0);
    return *(const int *)left - *(const int *)right;
}

static int after_escape(const void *left, const void *right) {
    int numbers[] = {1, 3, 2, 4, 5, 6};
    if (setjmp(escape) == 0) qsort(numbers, 6, sizeof *numbers, escaping);
    return noisy(left, right);
}

static void registered_late(void) { puts("registered during exit"); }
static void first_handler(void) { puts("first handler"); }
static void second_handler(void) { puts("second handler"); atexit(registered_late); }
__attribute__((constructor)) static void before(void) { puts("constructor"); }
__attribute__((destructor)) static void after(void) { puts("destructor"); }

int main(void) {
    atexit(first_handler);
    atexit(second_handler);
    for (int count = 0; count < 24; count++) {
        int numbers[24];
        struct record records[24];
        for (int index = 0; index < count; index++) {
            numbers[index] = records[index].key = below(12);
            records[index].order = index;
        }
        qsort(numbers, count, sizeof *numbers, count % 2 ? noisy : after_escape);
        qsort(records, count, sizeof *records, noisy);
        for (int index = 0; index < count; index++) printf("%d=%d.%d ", numbers[index], records[index].key, records[index].order);
        int key = below(12), *found = bsearch(&key, numbers, count, sizeof key, noisy);
        printf("%d\n", found ? (int)(found - numbers) : -1);
    }
    int rows[9][5];
    for (int index = 0; index < 45; index++) rows[index / 5][index % 5] = below(100);
    qsort(rows, 9, sizeof *rows, by_median);
    for (int index = 0; index < 9; index++) printf("%d ", rows[index][0]);
    char words[][8] = {"pear", "fig", "apple", "kiwi"};
    qsort(words, 4, sizeof *words, (int (*)(const void *, const void *))strcmp);
    printf("%s %s %s %s\n", words[0], words[1], words[2], words[3]);
    return 7;
}
