#include "riscv/program.hpp"

#include "riscv/instruction.hpp"

#include <format>

namespace stackglass::riscv {

std::uint32_t Program::encoding_of(const CodeEntry& entry) const {
    const native::Section* section = image.section_at(entry.address);
    if (!section) return 0;
    std::uint32_t bits = 0;
    for (unsigned index = 0; index < std::min<unsigned>(entry.length, sizeof bits); ++index) {
        const std::uint64_t offset = entry.address - section->begin + index;
        if (offset < section->bytes.size()) bits |= std::to_integer<std::uint32_t>(section->bytes[offset]) << 8 * index;
    }
    return bits;
}

InstructionText Program::disassemble(const CodeEntry& entry) const {
    const std::uint32_t bits = encoding_of(entry);
    return {std::format("{:0{}x}", bits, 2 * length_of(bits)), print(bits, entry.address, xlen())};
}

} // namespace stackglass::riscv
