// From bits to text.
#include "riscv/instruction.hpp"

namespace stackglass::riscv {
namespace {

using Kind = Operand::Kind;

std::string operand_text(Kind kind, std::int64_t value, std::uint64_t address, unsigned xlen) {
    switch (kind) {
    case Kind::integer_register:
    case Kind::float_register: return std::string(register_name(value));
    case Kind::base: return "(" + std::string(register_name(value)) + ")";
    case Kind::number:
    case Kind::offset: return std::to_string(value);
    case Kind::shift:
    case Kind::upper: return hex(value);
    case Kind::target: return hex((address + value) & ~std::uint64_t{0} >> (64 - xlen));
    case Kind::csr: return csr_name(value).empty() ? hex(value) : std::string(csr_name(value));
    case Kind::rounding: return std::string(rounding_name(value));
    case Kind::fence_set: return fence_set_name(value);
    }
    return {};
}

} // namespace

std::string print(std::uint32_t bits, std::uint64_t address, unsigned xlen) {
    const Definition* definition = identify(bits, xlen);
    if (!definition) return length_of(bits) == 2 ? ".2byte " + hex(bits & 0xffff) : ".4byte " + hex(bits);

    std::string text(definition->name);
    if (definition->form->ordered) text += ordering_suffixes[bits >> ordering_shift & 3];
    const OperandValues values = operand_values(*definition, bits);
    const char* separator = " ";
    for (std::size_t index = 0; const Operand& operand : definition->operands()) {
        const std::int64_t value = values[index++];
        if (operand.kind == Kind::rounding && value == operand.if_omitted) break;
        text += separator + operand_text(operand.kind, value, address, xlen);
        separator = operand.kind == Kind::offset ? "" : ", ";
    }
    return text;
}

} // namespace stackglass::riscv
