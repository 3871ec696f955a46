# The directives, macros and expressions of GNU as. It is assembled, never run.
        .equ    SIZE, 4 * 3
        .set    count, 0
        mask = ~0xff & 0xfff

        .macro  push register, offset=0
        addi    sp, sp, -16
        sw      \register, \offset(sp)
        .endm
        .macro  say name:req, text
\name\()_text:  .asciz "\text"
        .endm
        .macro  spin turns
        li      t0, \turns
again\@: addi   t0, t0, -1
        bnez    t0, again\@
        .endm
        .macro  countdown n
        .if     \n == 0
        .exitm
        .endif
        .byte   \n
        countdown "(\n-1)"
        .endm
        .macro  words first, rest:vararg
        .word   \first
        .ifnb   \rest
        words   \rest
        .endif
        .endm

        .section .rodata
        say     greeting, "hello, world"
        .ascii  "a\tb\n\\\"\101\x42\0", "#;/* */", "한글"
        .string "one", "two"
        length = . - greeting_text
        .balign 8
        .float  1.5, -0.1, 3e38, 1e-40
        .double 3.141592653589793, -0.0, 1e-310, 2
        .irp    value, 0, 63, 64, 127, 128, 624485
        .uleb128 \value
        .sleb128 \value
        .sleb128 -\value - 1
        .endr

        .data
first:  .byte   1, -1, 255, 'a', '\n', '#', ';', 0b101, 017, 0X1f
        .half   -300, 0xbeef
        .p2align 2
        .word   1 + 2 * 3, 1 + 2 & 6, 1 << 4 + 1, -7 / 2, -7 % 2, 5 ^ 3, !0, !5, -(-(3))
        .word   1 < 2, 2 <= 1, 3 == 3, 3 != 3, 1 && 0, 1 || 0, mask, length, later
        .4byte  first, last - first, main + 4, .
        .dword  0x123456789abcdef0, -1, first
        .zero   3
        .space  SIZE, 0x55
        .skip   later
        .fill   3, 2, 0x1234
        .balign 16, 0xee
        .byte   1
        .p2align 4, , 2
        .rept   4
        .byte   count
        .set    count, count + 2
        .endr
        .irp    value, 3, 5, 8
        .half   \value * \value
        .endr
        .irpc   digit, 123
        .byte   \digit
        .endr
        countdown 3
        words   7, 8, 9
        .ifdef  SIZE
        .ifndef absent
        .byte   1
        .else
        .byte   2
        .endif
        .endif
        .if     SIZE > 20
        .byte   3
        .elseif SIZE > 10
        .byte   4
        .else
        .byte   5
        .endif
        .ifc    a, b
        .byte   6
        .endif
        .org    400, 0x11
last:   .byte   9
        .equ    later, 6
        .local  buffer
        .comm   buffer, 64, 16

        .text
main:   push    ra
        push    s0, 4
        push    offset=8, register=s1
        spin    3
        spin    SIZE
        .pushsection .data
inner:  .word   inner
        .popsection
        lui     a0, %hi(buffer + 2048); addi a0, a0, %lo(buffer + 2048)
1:      auipc   a0, %pcrel_hi(inner)
        lw      a1, %pcrel_lo(1b)(a0)
        sw      a1, %pcrel_lo(1b)(a0)
        addi    a0, a0, later /* defined below */
        lw      a0, (SIZE + 4)(sp)
        lw      a0, (sp)
        ADDI    a0, a0, 'A'
        .align  4
        call    puts@plt
        tail    main
        .word   0x00100513
        .insn   0x00200513
        .insn   r OP, 0, 0x20, a0, a1, a2
        .insn   r4 MADD, 0, 1, fa0, fa1, fa2, fa3
        .insn   i OP_IMM, 0, a0, a1, -5
        .insn   i LOAD, 2, a0, 8(sp)
        .insn   s STORE, 2, a0, 8(sp)
        .insn   b BRANCH, 1, a0, a1, main
        .insn   u LUI, a0, 0xfffff
        .insn   j JAL, ra, main
        .option push
        .option rvc
        addi    a0, a0, 1
        .option pop
        addi    a0, a0, 1
        j       . + 8
