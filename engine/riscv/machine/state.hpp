#pragma once

#include "native/process.hpp"
#include "riscv/registers.hpp"

namespace stackglass::riscv {

/// All that a checkpoint holds.
struct State {
    native::Process process;
    Registers registers;
    std::uint32_t op = 0;               ///< The pc, as an index into Code.
    std::optional<Address> reservation; ///< Of the last lr.
    std::optional<int> exit_status;

    void add_to(Digest& digest) const {
        process.add_to(digest);
        digest.add(registers.file, registers.float_flags, registers.rounding_mode, op);
        digest.add(reservation.value_or(1), exit_status.value_or(-1));
    }
};

} // namespace stackglass::riscv
