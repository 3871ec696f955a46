// The .insn directive, which gives an instruction by its format and fields, or by its bits.
#pragma once

#include "native/assembler/expression.hpp"
#include "riscv/assembler/spellings.hpp"

namespace stackglass::riscv {

/// Reads up to the operands proper, and returns the spellings that those may have.
std::vector<Spelling> read_insn_format(native::assembler::Operands& operands, native::assembler::Object& object);

} // namespace stackglass::riscv
