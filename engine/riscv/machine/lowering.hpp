#pragma once

#include "core/program.hpp"
#include "riscv/instruction.hpp"
#include "riscv/machine/op.hpp"

namespace stackglass::riscv {

/// The op for an instruction at `address`. A direct jump's immediate is still the distance in guest bytes.
Op lower(const Instruction& instruction, Address address, unsigned xlen);

bool is_direct_jump(Operation operation);

} // namespace stackglass::riscv
