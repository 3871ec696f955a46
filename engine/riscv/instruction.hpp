// One RISC-V instruction, and its way to and from bits and text. All of it is driven by instructions.def.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stackglass::riscv {

/// The manual's name, with '_' for '.', and a trailing '_' on and, or and xor: add, and_, fcvt_w_s, amoadd_d, fence_i.
enum class Opcode : std::uint8_t {
#define INSTRUCTION(identifier, ...) identifier,
#include "riscv/instructions.def"
#undef INSTRUCTION
};

/// A compressed instruction decodes to the instruction that it stands for, with a length of 2.
struct Instruction {
    Opcode opcode{};
    std::uint8_t length = 4;
    /// Register numbers as in registers.hpp, so f0 is 32. Zero where the instruction has no such operand.
    std::uint8_t rd = 0, rs1 = 0, rs2 = 0, rs3 = 0;
    std::uint8_t rounding = 0; ///< The rm field, where there is one; the aq and rl bits of an atomic.
    /// Sign-extended: a branch's offset in bytes, the value that lui loads, a shift amount, a CSR's number.
    /// The five-bit value of csrrwi and its kin is in rs1.
    std::int32_t immediate = 0;

    bool operator==(const Instruction&) const = default;
};

/// Nothing for an encoding that is reserved, or not of RV32/RV64 IMAFDC, Zicsr or Zifencei.
std::optional<Instruction> decode(std::uint32_t bits, unsigned xlen);

/// "a0", "fs1", "fcsr", "pc".
std::string_view register_name(unsigned number);
/// Accepts ABI names, x5, f5 and fp.
std::optional<unsigned> register_number(std::string_view name);

} // namespace stackglass::riscv
