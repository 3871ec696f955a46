// The operand forms that the rows of instructions.def name. Bit positions are those of the manual's format diagrams.
#pragma once

#include "riscv/instruction.hpp"
#include "riscv/registers.hpp"

namespace stackglass::riscv {

namespace field {

using Kind = Operand::Kind;
using Slices = std::array<Operand::Slice, 8>;

constexpr Operand x_register(unsigned slots, std::uint8_t at) {
    return {Kind::integer_register, slots, {{{at, 4, 0}}}};
}
/// x8 to x15, in three bits.
constexpr Operand popular_register(unsigned slots, std::uint8_t at) {
    return {Kind::integer_register, slots, {{{at, 2, 0}}}, false, reg::s0};
}
constexpr Operand stack_pointer(unsigned slots) {
    return {Kind::integer_register, slots, {}, false, reg::sp};
}
constexpr Operand signed_value(Kind kind, Slices slices) {
    return {kind, Operand::immediate, slices, true};
}
constexpr Operand unsigned_value(Kind kind, Slices slices) {
    return {kind, Operand::immediate, slices};
}
constexpr Operand as(Kind kind, Operand operand) {
    operand.kind = kind;
    return operand;
}
constexpr Operand floating(Operand operand) {
    operand.bias += reg::f0;
    return as(Kind::float_register, operand);
}
constexpr Operand except(std::uint8_t value, Operand operand) {
    operand.excluded = value;
    return operand;
}
constexpr Operand rounding_mode(std::uint8_t if_omitted) {
    return {.kind = Kind::rounding, .slots = Operand::rounding, .slices = {{{14, 2, 0}}}, .if_omitted = if_omitted};
}

constexpr Operand rd = x_register(Operand::rd, 11), rs1 = x_register(Operand::rs1, 19);
constexpr Operand rs2 = x_register(Operand::rs2, 24), rs3 = x_register(Operand::rs3, 31);
constexpr Operand fd = floating(rd), fs1 = floating(rs1), fs2 = floating(rs2), fs3 = floating(rs3);
constexpr Operand base = as(Kind::base, rs1);
/// A conversion that is always exact is assembled with a mode of 0; any other follows frm.
constexpr Operand rm = rounding_mode(7), unused_rm = rounding_mode(0);

constexpr Operand i_immediate = signed_value(Kind::number, {{{31, 11, 0}}});
constexpr Operand i_offset = as(Kind::offset, i_immediate);
constexpr Operand s_offset = signed_value(Kind::offset, {{{31, 11, 5}, {11, 4, 0}}});
constexpr Operand b_target = signed_value(Kind::target, {{{31, 12, 12}, {30, 10, 5}, {11, 4, 1}, {7, 11, 11}}});
constexpr Operand j_target = signed_value(Kind::target, {{{31, 20, 20}, {30, 10, 1}, {20, 11, 11}, {19, 19, 12}}});
constexpr Operand u_immediate = signed_value(Kind::upper, {{{31, 19, 0}}});
constexpr Operand shamt = unsigned_value(Kind::shift, {{{25, 5, 0}}});
constexpr Operand shamt_word = unsigned_value(Kind::shift, {{{24, 4, 0}}});
constexpr Operand csr_address = unsigned_value(Kind::csr, {{{31, 11, 0}}});
constexpr Operand predecessors{Kind::fence_set, Operand::rounding, {{{27, 3, 0}}}};
constexpr Operand successors = unsigned_value(Kind::fence_set, {{{23, 3, 0}}});

constexpr Operand c_rd_rs1 = x_register(Operand::rd | Operand::rs1, 11);
constexpr Operand c_rs1 = x_register(Operand::rs1, 11), c_rs2 = x_register(Operand::rs2, 6);
constexpr Operand rd_prime = popular_register(Operand::rd, 4), rs2_prime = popular_register(Operand::rs2, 4);
constexpr Operand rs1_prime = popular_register(Operand::rs1, 9);
constexpr Operand rd_rs1_prime = popular_register(Operand::rd | Operand::rs1, 9);
constexpr Operand base_prime = as(Kind::base, rs1_prime), base_sp = as(Kind::base, stack_pointer(Operand::rs1));

constexpr Operand ci_immediate = signed_value(Kind::number, {{{12, 5, 5}, {6, 4, 0}}});
constexpr Operand ci_shamt = unsigned_value(Kind::shift, ci_immediate.slices);
constexpr Operand ci_stack = signed_value(Kind::number, {{{12, 9, 9}, {6, 4, 4}, {5, 6, 6}, {4, 8, 7}, {2, 5, 5}}});
constexpr Operand ci_word = unsigned_value(Kind::offset, {{{12, 5, 5}, {6, 4, 2}, {3, 7, 6}}});
constexpr Operand ci_double = unsigned_value(Kind::offset, {{{12, 5, 5}, {6, 4, 3}, {4, 8, 6}}});
constexpr Operand css_word = unsigned_value(Kind::offset, {{{12, 5, 2}, {8, 7, 6}}});
constexpr Operand css_double = unsigned_value(Kind::offset, {{{12, 5, 3}, {9, 8, 6}}});
constexpr Operand ciw_immediate = unsigned_value(Kind::number, {{{12, 5, 4}, {10, 9, 6}, {6, 2, 2}, {5, 3, 3}}});
constexpr Operand cl_word = unsigned_value(Kind::offset, {{{12, 5, 3}, {6, 2, 2}, {5, 6, 6}}});
constexpr Operand cl_double = unsigned_value(Kind::offset, {{{12, 5, 3}, {6, 7, 6}}});
constexpr Operand cb_target = signed_value(Kind::target, {{{12, 8, 8}, {11, 4, 3}, {6, 7, 6}, {4, 2, 1}, {2, 5, 5}}});
constexpr Operand cj_target = signed_value(
    Kind::target, {{{12, 11, 11}, {11, 4, 4}, {10, 9, 8}, {8, 10, 10}, {7, 6, 6}, {6, 7, 7}, {5, 3, 1}, {2, 5, 5}}});

} // namespace field

namespace form {

using namespace field;

constexpr Form of(auto... operands) {
    return {{operands...}, sizeof...(operands)};
}
constexpr Form ordered(Form form) {
    form.ordered = true;
    return form;
}
constexpr Form linking(Form form) {
    form.links = true;
    return form;
}

constexpr Form none = of();
constexpr Form registers = of(rd, rs1, rs2);
constexpr Form immediate = of(rd, rs1, i_immediate);
constexpr Form shift = of(rd, rs1, shamt);
constexpr Form shift_word = of(rd, rs1, shamt_word);
constexpr Form upper = of(rd, u_immediate);
constexpr Form load = of(rd, i_offset, base);
constexpr Form store = of(rs2, s_offset, base);
constexpr Form branch = of(rs1, rs2, b_target);
constexpr Form jump = of(rd, j_target);
constexpr Form fence = of(predecessors, successors);
constexpr Form csr = of(rd, csr_address, rs1);
constexpr Form csr_immediate = of(rd, csr_address, as(Kind::number, rs1));
constexpr Form load_reserved = ordered(of(rd, base));
constexpr Form atomic = ordered(of(rd, rs2, base));

constexpr Form float_load = of(fd, i_offset, base);
constexpr Form float_store = of(fs2, s_offset, base);
constexpr Form float_fused = of(fd, fs1, fs2, fs3, rm);
constexpr Form float_rounded = of(fd, fs1, fs2, rm);
constexpr Form float_registers = of(fd, fs1, fs2);
constexpr Form float_unary = of(fd, fs1, rm);
constexpr Form float_widen = of(fd, fs1, unused_rm);
constexpr Form float_compare = of(rd, fs1, fs2);
constexpr Form from_float = of(rd, fs1, rm);
constexpr Form to_float = of(fd, rs1, rm);
constexpr Form to_float_exact = of(fd, rs1, unused_rm);
constexpr Form move_from_float = of(rd, fs1);
constexpr Form move_to_float = of(fd, rs1);

constexpr Form c_stack_address = of(rd_prime, stack_pointer(Operand::rs1), except(0, ciw_immediate));
constexpr Form c_stack_adjust = of(stack_pointer(Operand::rd | Operand::rs1), except(0, ci_stack));
constexpr Form c_immediate = of(c_rd_rs1, ci_immediate);
constexpr Form c_immediate_word = of(except(reg::zero, c_rd_rs1), ci_immediate);
constexpr Form c_constant = of(rd, ci_immediate);
constexpr Form c_upper = of(except(reg::sp, rd), except(0, as(Kind::upper, ci_immediate)));
constexpr Form c_mask = of(rd_rs1_prime, ci_immediate);
constexpr Form c_shift_left = of(c_rd_rs1, ci_shamt);
constexpr Form c_shift_right = of(rd_rs1_prime, ci_shamt);
constexpr Form c_registers = of(rd_rs1_prime, rs2_prime);
constexpr Form c_move = of(rd, except(reg::zero, c_rs2));
constexpr Form c_add = of(c_rd_rs1, except(reg::zero, c_rs2));
constexpr Form c_branch = of(rs1_prime, cb_target);
constexpr Form c_jump = of(cj_target);
constexpr Form c_call = linking(c_jump);
constexpr Form c_jump_register = of(except(reg::zero, c_rs1));
constexpr Form c_call_register = linking(c_jump_register);

constexpr Form c_load_word = of(rd_prime, cl_word, base_prime);
constexpr Form c_load_double = of(rd_prime, cl_double, base_prime);
constexpr Form c_store_word = of(rs2_prime, cl_word, base_prime);
constexpr Form c_store_double = of(rs2_prime, cl_double, base_prime);
constexpr Form c_float_load_word = of(floating(rd_prime), cl_word, base_prime);
constexpr Form c_float_load_double = of(floating(rd_prime), cl_double, base_prime);
constexpr Form c_float_store_word = of(floating(rs2_prime), cl_word, base_prime);
constexpr Form c_float_store_double = of(floating(rs2_prime), cl_double, base_prime);

constexpr Form c_reload_word = of(except(reg::zero, rd), ci_word, base_sp);
constexpr Form c_reload_double = of(except(reg::zero, rd), ci_double, base_sp);
constexpr Form c_spill_word = of(c_rs2, css_word, base_sp);
constexpr Form c_spill_double = of(c_rs2, css_double, base_sp);
constexpr Form c_float_reload_word = of(fd, ci_word, base_sp);
constexpr Form c_float_reload_double = of(fd, ci_double, base_sp);
constexpr Form c_float_spill_word = of(floating(c_rs2), css_word, base_sp);
constexpr Form c_float_spill_double = of(floating(c_rs2), css_double, base_sp);

} // namespace form

} // namespace stackglass::riscv
