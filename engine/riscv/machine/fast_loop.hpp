// The run loop. It makes no calls and logs nothing: at anything unusual it stops, and leaves that op to careful_step.
#pragma once

#include "riscv/machine/code.hpp"
#include "riscv/machine/state.hpp"

namespace stackglass::riscv {

/// Takes fewer than `budget` steps, perhaps none, and no return that would take the call depth below `depth`.
/// `ops` is from Code::ops.
void run_fast(State& state, const Code& code, const Op* ops, std::uint64_t budget, std::size_t depth);

} // namespace stackglass::riscv
