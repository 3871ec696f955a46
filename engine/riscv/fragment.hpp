// What a fragment expects to find when it starts, read from its instructions.
#pragma once

#include "core/assumptions.hpp"
#include "riscv/program.hpp"

namespace stackglass::riscv {

/// Gives code that uses a frame, and whose prologue was cut off, the frame that the prologue would have made.
void supply_frame(Program& program, Assumptions& assumptions);

/// Whether the first instruction after the entry to read that floating-point register takes it as a single.
bool expects_single(const Program& program, unsigned number);

} // namespace stackglass::riscv
