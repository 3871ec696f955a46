#include "riscv/program.hpp"

#include "riscv/instruction.hpp"

#include <format>

namespace stackglass::riscv {

std::uint32_t Program::encoding_of(const CodeEntry& entry) const {
    const native::Section* section = image.section_at(entry.address);
    return section ? section->number_at(entry.address, std::min(entry.length, 4U)) : 0;
}

InstructionText Program::disassemble(const CodeEntry& entry) const {
    const std::uint32_t bits = encoding_of(entry);
    return {std::format("{:0{}x}", bits, 2 * length_of(bits)), print(bits, entry.address, xlen())};
}

} // namespace stackglass::riscv
