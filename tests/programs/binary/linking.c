// Needs everything that a dynamic linker does: imported functions and variables, pointers in data, a weak symbol,
// constructors, destructors and thread-local variables.
#include <stdio.h>
#include <string.h>

extern void absent(void) __attribute__((weak));

const char* names[] = {"zero", "one", "two"};
static const char* const fixed[] = {"left", "right"};
int (*show)(const char*) = puts;
__thread int calls = 3;
__thread long total;
int counts[100];

__attribute__((constructor)) static void before(void) {
    counts[7] = 42;
}
__attribute__((destructor)) static void after(void) {
    puts("after");
}

int main(int argc, char** argv) {
    fputs("start\n", stdout);
    show(names[argc]);
    total += calls++ + strlen(fixed[argc]);
    printf("%d %ld %d %d %d %.2f\n", calls, total, counts[7], absent == 0, show == puts, argc * 1.5);
    return 3;
}
