/* Indirect jumps: a switch, and calls through a table of functions. */
#include "../kernel.h"

struct shape {
    int (*area)(const struct shape*);
    int width, height;
};

static int rectangle(const struct shape* shape) {
    return shape->width * shape->height;
}

static int triangle(const struct shape* shape) {
    return shape->width * shape->height / 2;
}

static struct shape shapes[64];

unsigned kernel(void) {
    unsigned seed = 6, total = 1;
    for (int i = 0; i < 64; i++) {
        shapes[i].area = next_random(&seed) % 3 ? rectangle : triangle;
        shapes[i].width = i;
        shapes[i].height = next_random(&seed) % 50;
    }
    for (int i = 0; i < 2500000; i++) {
        const struct shape* shape = &shapes[i % 64];
        unsigned area = shape->area(shape);
        switch (shape->height % 6) {
        case 0: total += area; break;
        case 1: total ^= area; break;
        case 2: total = total * 3 + 1; break;
        case 3: total -= area >> 1; break;
        case 4: total = total >> 3 | total << 29; break;
        default: total += i;
        }
    }
    return total;
}
