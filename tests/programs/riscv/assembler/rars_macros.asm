.eqv PRINT_INT 1
.eqv COUNTER s1

.macro print_int (%register)
    mv a0, %register
    li a7, PRINT_INT
    ecall
.end_macro

.macro print_text (%text)
    .data
text: .asciz %text
    .text
    la a0, text
    li a7, 4
    ecall
.end_macro

.macro finish
    li a7, 10
    ecall
.end_macro

.macro finish (%status)
    li a0, %status
    li a7, 93
    ecall
.end_macro
