// The architectural registers of a hart.
#pragma once

#include <array>
#include <cstdint>

namespace stackglass::riscv {

/// Register numbers as Place and StepEffects use them: x0 to x31, then f0 to f31, then these two.
namespace reg {
constexpr unsigned zero = 0, ra = 1, sp = 2, gp = 3, tp = 4, s0 = 8, a0 = 10, a1 = 11, a7 = 17;
constexpr unsigned f0 = 32, fa0 = f0 + 10;
constexpr unsigned fcsr = 64, pc = 65;
} // namespace reg

struct Registers {
    /// On RV32 an x register holds its value sign-extended. A single in an f register is NaN-boxed.
    std::array<std::uint64_t, 64> file{};
    std::uint64_t discarded = 0; ///< Takes writes to x0. Not guest state.
    std::uint32_t float_flags = 0;
    std::uint32_t rounding_mode = 0;

    std::uint32_t fcsr() const { return rounding_mode << 5 | float_flags; }
    void set_fcsr(std::uint32_t value) {
        float_flags = value & 0x1f;
        rounding_mode = value >> 5 & 7;
    }
};

} // namespace stackglass::riscv
