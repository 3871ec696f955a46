// From operands to bits, with a sentence for every operand that does not fit.
#include "riscv/instruction.hpp"
#include "riscv/registers.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

using Kind = Operand::Kind;

struct Range {
    std::int64_t minimum, maximum, step;
};

Range range_of(const Operand& operand, unsigned xlen) {
    std::int64_t bits = 0;
    for (const Operand::Slice& slice : operand.slices) {
        if (slice.at != 0) bits |= (std::int64_t{2} << slice.high) - (std::int64_t{1} << slice.low);
    }
    if (operand.kind == Kind::shift) bits &= xlen - 1;
    const std::int64_t step = std::max<std::int64_t>(bits & -bits, 1);
    const std::int64_t minimum = operand.is_signed ? -(bits + step) / 2 : operand.bias;
    return {minimum, minimum + bits, step};
}

Message wrong_register(const std::string& name, const Operand& operand, std::int64_t value, const Range& range) {
    const std::string given =
        value >= 0 && value < reg::fcsr ? std::string(register_name(value)) : std::to_string(value);
    if (operand.excluded == value) return {"encoding.excluded", {name, given}};
    if (range.minimum == range.maximum) return {"encoding.only_sp", {name, given}};
    const bool floating = operand.kind == Kind::float_register;
    if (operand.bias % reg::f0 != 0) return {"encoding.popular_register", {name, given, floating ? "f" : "x"}};
    return {floating ? "encoding.float_register" : "encoding.integer_register", {name, given}};
}

Message wrong_number(const std::string& name, const Operand& operand, std::int64_t value, const Range& range) {
    const std::string given = std::to_string(value);
    if (operand.excluded == value || operand.kind == Kind::rounding) return {"encoding.excluded", {name, given}};
    if (operand.kind == Kind::upper) {
        return {operand.excluded ? "encoding.compressed_upper" : "encoding.upper", {name, given}};
    }
    if (range.minimum <= value && value <= range.maximum) {
        return {"encoding.misaligned", {name, given, std::to_string(range.step)}};
    }
    std::vector<std::string> arguments{name, given, std::to_string(range.minimum), std::to_string(range.maximum)};
    switch (operand.kind) {
    case Kind::target: return {"encoding.target_range", arguments};
    case Kind::offset: return {"encoding.offset_range", arguments};
    case Kind::shift: return {"encoding.shift_range", arguments};
    default: return {"encoding.number_range", arguments};
    }
}

Message misfit(const Definition& definition, const Operand& operand, std::int64_t value, unsigned xlen) {
    const bool is_register =
        operand.kind == Kind::integer_register || operand.kind == Kind::float_register || operand.kind == Kind::base;
    return (is_register ? wrong_register : wrong_number)(std::string(definition.name), operand, value,
                                                         range_of(operand, xlen));
}

std::int64_t value_in(const Instruction& instruction, const Operand& operand) {
    if (operand.slots & Operand::rd) return instruction.rd;
    if (operand.slots & Operand::rs1) return instruction.rs1;
    if (operand.slots & Operand::rs2) return instruction.rs2;
    if (operand.slots & Operand::rs3) return instruction.rs3;
    if (operand.slots & Operand::rounding) return instruction.rounding;
    return operand.kind == Kind::upper ? instruction.immediate >> 12 & 0xfffff : instruction.immediate;
}

/// Hints change no register. They are kept for other uses, so an assembler never chooses one.
bool would_be_hint(const Instruction& instruction) {
    switch (instruction.opcode) {
    case Opcode::addi:
        return instruction.rd == reg::zero && (instruction.rs1 != reg::zero || instruction.immediate != 0);
    case Opcode::add:
    case Opcode::lui: return instruction.rd == reg::zero;
    case Opcode::slli:
    case Opcode::srli:
    case Opcode::srai: return instruction.rd == reg::zero || instruction.immediate == 0;
    default: return false;
    }
}

/// The same effect, with the operands where the compressed forms have them.
Instruction rearranged(Instruction instruction) {
    constexpr std::array commutative{Opcode::add, Opcode::addw, Opcode::and_, Opcode::or_, Opcode::xor_};
    if (instruction.opcode == Opcode::addi && instruction.immediate == 0 && instruction.rs1 != reg::zero) {
        instruction = {.opcode = Opcode::add, .rd = instruction.rd, .rs2 = instruction.rs1};
    } else if (std::ranges::contains(commutative, instruction.opcode) && instruction.rd == instruction.rs2 &&
               (instruction.rs1 != reg::zero || instruction.opcode != Opcode::add)) {
        std::swap(instruction.rs1, instruction.rs2);
    }
    instruction.length = 2;
    return instruction;
}

} // namespace

std::expected<std::uint32_t, EncodingError> encode(const Definition& definition, std::span<const std::int64_t> values,
                                                   unsigned xlen) {
    if (!definition.exists_on(xlen)) {
        const Message message{xlen == 32 ? "encoding.rv64_only" : "encoding.rv32_only", {std::string(definition.name)}};
        return std::unexpected(EncodingError{std::nullopt, message});
    }
    std::uint32_t bits = definition.match;
    for (std::size_t index = 0; const Operand& operand : definition.operands()) {
        const std::int64_t value = index < values.size() ? values[index] : operand.if_omitted;
        if (!operand.accepts(value, xlen)) {
            return std::unexpected(EncodingError{index, misfit(definition, operand, value, xlen)});
        }
        bits |= operand.place(value);
        ++index;
    }
    return bits;
}

std::expected<std::uint32_t, EncodingError> encode(const Instruction& instruction, unsigned xlen) {
    Definition definition = definition_of(instruction.opcode);
    if (definition.form->ordered) definition.match |= (instruction.rounding & 3U) << ordering_shift;
    OperandValues values{};
    std::ranges::transform(definition.operands(), values.begin(),
                           [&](const Operand& operand) { return value_in(instruction, operand); });
    return encode(definition, values, xlen);
}

std::optional<std::uint16_t> compress(const Instruction& instruction, unsigned xlen) {
    if (would_be_hint(instruction)) return std::nullopt;
    const Instruction wanted = rearranged(instruction);
    const auto first =
        std::ranges::partition_point(definitions(), [](const Definition& row) { return row.length == 4; });
    for (const Definition& definition : std::span(first, definitions().end())) {
        if (definition.opcode != wanted.opcode) continue;
        std::uint32_t bits = definition.match;
        for (const Operand& operand : definition.operands()) bits |= operand.place(value_in(wanted, operand));
        if (decode(bits, xlen) == wanted) return bits;
    }
    return std::nullopt;
}

} // namespace stackglass::riscv
