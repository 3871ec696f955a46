# 4! by recursion, into a heap box.
	.data
n:	.word	4
	.section .rodata
format:	.string	"%d! = %d\n"

	.text
	.globl	main
main:
	addi	sp, sp, -16
	sw	ra, 12(sp)
	sw	s0, 8(sp)
	li	a0, 4
	call	malloc
	mv	s0, a0	# the box
	lw	a0, n
	call	factorial
	sw	a0, 0(s0)

	la	a0, format
	lw	a1, n
	lw	a2, 0(s0)
	call	printf
	mv	a0, s0
	call	free
	li	a0, 0
	lw	s0, 8(sp)
	lw	ra, 12(sp)
	addi	sp, sp, 16
	ret

factorial:
	addi	sp, sp, -16
	sw	ra, 12(sp)
	sw	a0, 8(sp)
	addi	t0, zero, 1
	bge	t0, a0, done
	addi	a0, a0, -1
	jal	ra, factorial
	lw	t0, 8(sp)
	mul	a0, a0, t0
done:
	lw	ra, 12(sp)
	addi	sp, sp, 16
	ret
