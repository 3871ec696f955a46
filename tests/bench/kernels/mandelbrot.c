/* Doubles: the Mandelbrot set. */
#include "../kernel.h"

unsigned kernel(void) {
    unsigned total = 0;
    for (int row = 0; row < 200; row++) {
        for (int column = 0; column < 300; column++) {
            double cx = column / 100.0 - 2, cy = row / 100.0 - 1, x = 0, y = 0;
            int n = 0;
            for (; n < 200 && x * x + y * y < 4; n++) {
                double next = x * x - y * y + cx;
                y = 2 * x * y + cy;
                x = next;
            }
            total += n;
        }
    }
    return total / 1000; /* One machine fuses multiply and add, and the other does not. */
}
