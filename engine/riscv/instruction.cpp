// The table of instructions, and decoding by it.
#include "riscv/operand_forms.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

constexpr std::uint32_t ones(const Operand::Slice& slice) {
    return slice.at == 0 ? 0 : (1U << (slice.high - slice.low + 1)) - 1;
}

constexpr unsigned position(const Operand::Slice& slice) {
    return slice.at - (slice.high - slice.low);
}

constexpr std::uint32_t fixed_bits(const Form& form, unsigned length) {
    std::uint32_t mask = length == 2 ? 0xffff : 0xffff'ffff;
    for (const Operand& operand : form.operands()) {
        for (const Operand::Slice& slice : operand.slices) mask &= ~(ones(slice) << position(slice));
    }
    return form.ordered ? mask & ~(3U << ordering_shift) : mask;
}

constexpr Definition table[] = {
#define ROW(length, opcode, name, encoding, operands, width)                                                           \
    {name,                                                                                                             \
     Opcode::opcode,                                                                                                   \
     length,                                                                                                           \
     Definition::Width::width,                                                                                         \
     &form::operands,                                                                                                  \
     encoding,                                                                                                         \
     fixed_bits(form::operands, length)},
#define INSTRUCTION(...) ROW(4, __VA_ARGS__)
#define COMPRESSED(...) ROW(2, __VA_ARGS__)
#include "riscv/instructions.def"
#undef ROW
};

/// The major opcode, or a compressed instruction's quadrant and funct3. Every row fixes these bits.
constexpr std::uint32_t family_of(std::uint32_t bits) {
    return bits & ((bits & 3) == 3 ? 0x7f : 0xe003);
}

/// Each row's family and index, sorted.
constexpr auto families = [] {
    std::array<std::pair<std::uint32_t, std::uint32_t>, std::size(table)> rows;
    for (std::uint32_t index = 0; index < rows.size(); ++index) rows[index] = {family_of(table[index].match), index};
    std::ranges::sort(rows);
    return rows;
}();

std::int64_t extract(const Operand& operand, std::uint32_t bits) {
    std::int64_t value = 0;
    for (const Operand::Slice& slice : operand.slices) value |= (bits >> position(slice) & ones(slice)) << slice.low;
    if (operand.is_signed) value -= (value & std::int64_t{1} << operand.slices[0].high) * 2;
    return operand.kind == Operand::Kind::upper ? value & 0xfffff : value + operand.bias;
}

bool is_reserved(const Operand& operand, std::int64_t value, unsigned xlen) {
    if (operand.kind == Operand::Kind::shift) return value >= xlen;
    if (operand.kind == Operand::Kind::rounding) return rounding_name(value).empty();
    return operand.excluded == value;
}

void store(Instruction& instruction, const Operand& operand, std::int64_t value) {
    if (operand.slots & Operand::rd) instruction.rd = value;
    if (operand.slots & Operand::rs1) instruction.rs1 = value;
    if (operand.slots & Operand::rs2) instruction.rs2 = value;
    if (operand.slots & Operand::rs3) instruction.rs3 = value;
    if (operand.slots & Operand::rounding) instruction.rounding = value;
    if (operand.slots & Operand::immediate) {
        instruction.immediate = static_cast<std::int32_t>(operand.kind == Operand::Kind::upper ? value << 12 : value);
    }
}

} // namespace

std::uint32_t Operand::place(std::int64_t value) const {
    const auto field = static_cast<std::uint32_t>(value - bias);
    std::uint32_t bits = 0;
    for (const Slice& slice : slices) bits |= (field >> slice.low & ones(slice)) << position(slice);
    return bits;
}

bool Operand::accepts(std::int64_t value, unsigned xlen) const {
    return value == static_cast<std::int32_t>(value) && extract(*this, place(value)) == value &&
           !is_reserved(*this, value, xlen);
}

bool Definition::matches(std::uint32_t bits, unsigned xlen) const {
    return (bits & mask) == match && exists_on(xlen) && std::ranges::none_of(operands(), [&](const Operand& operand) {
               return is_reserved(operand, extract(operand, bits), xlen);
           });
}

std::span<const Definition> definitions() {
    return table;
}

const Definition& definition_of(Opcode opcode) {
    return table[static_cast<std::size_t>(opcode)];
}

std::optional<Definition> find_definition(std::string_view name) {
    for (Definition definition : table) {
        if (!name.starts_with(definition.name)) continue;
        const auto ordering = std::ranges::find(ordering_suffixes, name.substr(definition.name.size()));
        const std::uint32_t bits = ordering - ordering_suffixes.begin();
        if (bits >= (definition.form->ordered ? ordering_suffixes.size() : 1)) continue;
        definition.match |= bits << ordering_shift;
        return definition;
    }
    return std::nullopt;
}

const Definition* identify(std::uint32_t bits, unsigned xlen) {
    for (const auto& [family, index] :
         std::ranges::equal_range(families, family_of(bits), {}, [](const auto& row) { return row.first; })) {
        if (table[index].matches(bits, xlen)) return &table[index];
    }
    return nullptr;
}

OperandValues operand_values(const Definition& definition, std::uint32_t bits) {
    OperandValues values{};
    std::ranges::transform(definition.operands(), values.begin(),
                           [&](const Operand& operand) { return extract(operand, bits); });
    return values;
}

std::optional<Instruction> decode(std::uint32_t bits, unsigned xlen) {
    const Definition* definition = identify(bits, xlen);
    if (!definition) return std::nullopt;
    Instruction instruction{definition->opcode, definition->length};
    for (const Operand& operand : definition->operands()) store(instruction, operand, extract(operand, bits));
    if (definition->form->links) instruction.rd = reg::ra;
    if (definition->form->ordered) instruction.rounding = bits >> ordering_shift & 3;
    return instruction;
}

} // namespace stackglass::riscv
