// Runs on Linux system calls alone.
static long system_call(long number, long first, long second, long third) {
    register long a7 __asm__("a7") = number, a0 __asm__("a0") = first, a1 __asm__("a1") = second,
                     a2 __asm__("a2") = third;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2) : "memory");
    return a0;
}

char greeting[] = "hello ?\n";
int turns;

int main(void) {
    while (turns < 3) {
        greeting[6] = "abc"[turns++];
        system_call(64, 1, (long)greeting, sizeof greeting - 1);
    }
    system_call(93, 5, 0, 0);
}

__asm__(".globl _start\n_start:\n.option push\n.option norelax\nlla gp, __global_pointer$\n.option pop\ncall main");
