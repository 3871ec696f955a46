// Superinstructions. The fast loop spends most of its time getting from one op to the next, so each of its cases runs a
// short sequence of operations. Every op has a handler of its own, so a jump may land anywhere in a sequence.
//
// The sequences are every combination of the operations that compilers emit most, not those of particular programs.
#pragma once

#include "riscv/machine/op.hpp"

#include <span>

namespace stackglass::riscv {

struct Sequence {
    std::array<Operation, 3> operations{};
    std::uint8_t length = 0;

    auto operator<=>(const Sequence&) const = default;
};

namespace fusion {

using enum Operation;

constexpr std::array common{addi, addiw, add,  addw, sub, subw, slli, slliw, srli, srliw,
                            srai, sraiw, andi, and_, or_, xor_, mul,  mulw,  lw,   ld,
                            lbu,  sw,    sd,   sb,   beq, bne,  blt,  bge,   bltu, bgeu};
constexpr std::array transfers{jump, call, call_register, function_return};
/// Triples stay within the operations of one register width.
constexpr std::array commonest_rv32{addiw, addw, slliw, lw, sw};
constexpr std::array commonest_rv64{addi, addiw, add, slli, lw, ld, sw, sd};
constexpr std::array loop_branches{bne, blt, bge};

/// Calls `visit` with each sequence. The first is empty: its handler leaves the loop.
constexpr void for_each_sequence(auto visit) {
    visit(Sequence{});
    for (unsigned single = 0; single < static_cast<unsigned>(provided); ++single) {
        visit(Sequence{{static_cast<Operation>(single)}, 1});
    }
    for (const Operation first : common) {
        for (const Operation second : common) visit(Sequence{{first, second}, 2});
        for (const Operation second : transfers) visit(Sequence{{first, second}, 2});
    }
    const auto triples_of = [&](std::span<const Operation> operations) {
        for (const Operation first : operations) {
            for (const Operation second : operations) {
                for (const Operation third : operations) visit(Sequence{{first, second, third}, 3});
                for (const Operation third : loop_branches) visit(Sequence{{first, second, third}, 3});
            }
        }
    };
    triples_of(commonest_rv32);
    triples_of(commonest_rv64);
}

constexpr std::size_t count = [] {
    std::size_t total = 0;
    for_each_sequence([&](const Sequence&) { ++total; });
    return total;
}();

/// By handler.
constexpr std::array<Sequence, count> sequences = [] {
    std::array<Sequence, count> all;
    std::size_t next = 0;
    for_each_sequence([&](const Sequence& sequence) { all[next++] = sequence; });
    return all;
}();

} // namespace fusion

constexpr std::uint16_t leave_handler = 0;

/// Gives each op the handler that needs the fewest dispatches from there on. None runs into or past a breakpoint.
void choose_handlers(std::span<Op> ops);

} // namespace stackglass::riscv
