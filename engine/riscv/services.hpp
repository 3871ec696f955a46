// What the engine does for a RISC-V program: starting it, its library calls and its ecalls.
// A service that stops with input, fault or limit has changed nothing.
#pragma once

#include "native/library/call.hpp"
#include "native/library/library.hpp"
#include "native/process.hpp"
#include "riscv/program.hpp"
#include "riscv/registers.hpp"

namespace stackglass::riscv {

struct ServiceContext {
    const Program& program;
    Registers& registers;
    native::Process& process;
    StepEffects* effects; ///< Null unless the step is observed.
};

/// Sets sp, gp, ra and the entry's arguments, telling `effects` of each place. Returns the first pc.
Address start_process(const ServiceContext& context);

/// Returns where the function goes next: back to its caller, or into a callback with ra at reserved::callback_return.
std::expected<native::Transfer, Stop> call_library(const native::LibraryFunction& function,
                                                   const ServiceContext& context);

/// Nothing if the program goes on with the next instruction.
std::optional<Stop> environment_call(Address pc, const ServiceContext& context);

} // namespace stackglass::riscv
