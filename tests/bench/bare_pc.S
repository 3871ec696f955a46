/* Runs a kernel as a Multiboot image. The serial port gets one byte before it, and its four-byte result after it. */
        .text
        .long   0x1badb002, 0, -0x1badb002
        .globl  _start
_start: mov     $0x800000, %esp
        mov     %cr4, %eax
        or      $0x600, %eax            /* Turns SSE on. */
        mov     %eax, %cr4
        mov     $0x3f8, %dx
        out     %al, %dx
        jmp     1f
1:      call    kernel
        mov     $0x3f8, %dx
        .rept   4
        out     %al, %dx
        shr     $8, %eax
        .endr
        hlt
        .section .note.GNU-stack, "", @progbits
