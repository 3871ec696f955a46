        .global _start
        .section .rodata
message: .ascii "Hello, RISC-V\n"
        .equ    length, . - message
        .text
_start: .option push
        .option norelax
        la      gp, __global_pointer$
        .option pop
        li      a0, 1
        la      a1, message
        li      a2, length
        li      a7, 64
        ecall
        ld      a0, 0(sp)       # argc
        li      a7, 93
        ecall
