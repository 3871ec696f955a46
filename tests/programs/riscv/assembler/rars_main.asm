.include "rars_macros.asm"
.data
flag:   .byte 1
table:                          # The label moves up with the aligned words.
        .word 10 -20 30
              40, 50
sevens: .word 7:3
.data 0x10010100
far:    .half 0x1234
.TEXT
        LA      T0, table
        print_int (t0)
        print_text (", ")
        li      COUNTER 0
        li      t1 8
sum:    lw      t2 (t0)
        add     COUNTER COUNTER t2
        addi    t0 t0 4
        addi    t1 t1 -1
        bgtz    t1 sum
        print_int COUNTER
        print_text (", ")
        lh      t3, 0x10010100
        sw      t3, 0x10020000, t4
        lw      t5, 0x10020000
        print_int (t5)
        finish (3)
