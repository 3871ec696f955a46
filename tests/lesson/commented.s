# 버블 정렬: 배열을 오름차순으로 정렬해서 출력한다
        .data
array:  .word   29, 10, 14, 37, 13, 5, 42, 8
length: .word   8
title:  .string "정렬 결과: "

        .text
main:
        la      a0, array       # 배열의 시작 주소
        lw      a1, length      # 원소의 개수
        jal     sort
        la      a0, title
        li      a7, 4           # 문자열 출력
        ecall
        la      s0, array
        lw      s1, length
print:
        lw      a0, 0(s0)       # 현재 원소를 읽는다
        li      a7, 1           # 정수 출력
        ecall
        li      a0, ' '
        li      a7, 11          # 공백 한 칸
        ecall
        addi    s0, s0, 4       # 다음 원소로 이동
        addi    s1, s1, -1
        bnez    s1, print
        li      a7, 10          # 프로그램 종료
        ecall

# sort(a0 = 배열, a1 = 개수)
sort:
        addi    sp, sp, -16     # 스택 프레임 확보
        sw      ra, 12(sp)      # 복귀 주소 저장
        sw      s0, 8(sp)
        mv      s0, a0
outer:
        addi    a1, a1, -1      # 남은 비교 횟수
        blez    a1, done
        mv      a0, s0
        mv      t0, a1
inner:
        jal     order           # 이웃한 두 값을 비교
        addi    a0, a0, 4
        addi    t0, t0, -1
        bnez    t0, inner
        j       outer
done:
        lw      s0, 8(sp)       # 레지스터 복원
        lw      ra, 12(sp)
        addi    sp, sp, 16
        ret

# 앞의 값이 더 크면 서로 바꾼다
order:
        lw      t1, 0(a0)
        lw      t2, 4(a0)
        ble     t1, t2, keep    # 이미 순서가 맞으면 그대로
        sw      t2, 0(a0)
        sw      t1, 4(a0)
keep:   ret
