// What makes a compiler emit its less common directives and relocations.
int printf(const char *, ...);

static int started;
static int zeros[100];
_Thread_local int per_thread = 5;
_Thread_local long per_thread_zero;
const char *const names[] = {"zero", "one", "two"};
struct __attribute__((packed)) { char tag; int value; short more; } packed = {1, 70000, -2};
double scale = 2.5;
extern int absent __attribute__((weak));

__attribute__((constructor)) static void start(void) { started = 42; }
__attribute__((destructor)) static void finish(void) { printf("finished\n"); }

__attribute__((noinline)) static int choose(int n) {
    switch (n) {
    case 0: return printf("a");
    case 1: return printf("bb") + 1;
    case 2: return started;
    case 3: return zeros[n]++;
    case 4: return packed.value;
    case 5: return per_thread++;
    default: return -1;
    }
}

int main(void) {
    int sum = 0;
    for (volatile int n = 0; n < 7; ++n) sum += choose(n);
    per_thread_zero += per_thread;
    printf(" %d %s %.2f %ld %d\n", sum, names[sum % 3], scale * sum, per_thread_zero, &absent == 0);
    return 0;
}
