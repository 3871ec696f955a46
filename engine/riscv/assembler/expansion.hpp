// Turns an instruction as written into real instructions, once its expression has a value.
#pragma once

#include "native/assembler/target.hpp"
#include "riscv/assembler/operands.hpp"
#include "riscv/program.hpp"

namespace stackglass::riscv {

/// What the layout knows about an instruction's expression.
struct Resolution {
    std::int64_t value = 0;    ///< After any relocation operator.
    std::int64_t distance = 0; ///< From the instruction to the value, taken as an address.
    bool is_near = true;       ///< A target is in the instruction's own section, so it may have a compressed jump.
};

native::assembler::Outcome<native::assembler::Encoding> expand(const Written& written, const Resolution& resolution,
                                                               std::uint64_t least_size, unsigned xlen,
                                                               Environment environment);

/// The parts that lui or auipc and a following 12-bit immediate add up to `value`.
constexpr std::int64_t low_part(std::int64_t value) {
    return ((value & 0xfff) ^ 0x800) - 0x800;
}
constexpr std::int64_t high_part(std::int64_t value) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(value) + 0x800) >> 12 & 0xfffff);
}

} // namespace stackglass::riscv
