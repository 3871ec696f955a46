#include "riscv/assembler/insn.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

using namespace native::assembler;

/// The manual's base opcode map, by bits 6 to 2.
constexpr std::string_view major_opcodes[] = {
    "LOAD",   "LOAD_FP",  "CUSTOM_0", "MISC_MEM", "OP_IMM", "AUIPC", "OP_IMM_32", "",
    "STORE",  "STORE_FP", "CUSTOM_1", "AMO",      "OP",     "LUI",   "OP_32",     "",
    "MADD",   "MSUB",     "NMSUB",    "NMADD",    "OP_FP",  "OP_V",  "CUSTOM_2",  "",
    "BRANCH", "JALR",     "",         "JAL",      "SYSTEM", "",      "CUSTOM_3"};

struct Format {
    std::string_view name;
    Opcode model; ///< An instruction with the same operands.
    unsigned function_fields;
};

constexpr Format formats[] = {{"r", Opcode::add, 2},  {"r", Opcode::fmadd_s, 2}, {"r4", Opcode::fmadd_s, 2},
                              {"i", Opcode::addi, 1}, {"i", Opcode::lw, 1},      {"s", Opcode::sw, 1},
                              {"b", Opcode::beq, 1},  {"sb", Opcode::beq, 1},    {"u", Opcode::lui, 0},
                              {"j", Opcode::jal, 0},  {"uj", Opcode::jal, 0}};

std::uint32_t read_field(Operands& operands, Object& object, unsigned width) {
    const std::string_view at = operands.rest();
    const auto* named = std::ranges::find(major_opcodes, operands.peek_word());
    const bool is_named = named != std::end(major_opcodes) && !operands.take_word().empty();
    const std::int64_t value = is_named ? (named - major_opcodes) << 2 | 3 : parse_constant(operands, object);
    if (value >> width != 0)
        operands.fail({"riscv_assembler.field_too_wide", {std::to_string(value), std::to_string(width)}}, at);
    operands.next_operand();
    return static_cast<std::uint32_t>(value);
}

// .insn [length,] bits
Spelling read_bits(Operands& operands, Object& object) {
    std::uint32_t bits = read_field(operands, object, 32);
    if (!operands.at_end()) bits = read_field(operands, object, 32);
    const Definition definition{.length = static_cast<std::uint8_t>(length_of(bits)), .match = bits};
    return {.steps = {{definition}}, .method = Spelling::Method::raw};
}

Spelling with_fields(Opcode model, std::uint32_t fields) {
    Spelling spelling = spelling_of(definition_of(model));
    Step& step = spelling.steps[0];
    step.definition.name = ".insn";
    step.definition.match = fields;
    spelling.method = Spelling::Method::uncompressed;
    if (model != Opcode::fmadd_s) {
        std::ranges::replace(spelling.slots, 'x', 'g');
    } else {
        spelling.slots.pop_back();
        step.arguments.back() = {Argument::Source::literal, static_cast<std::int32_t>(fields >> 12 & 7)};
    }
    return spelling;
}

} // namespace

std::vector<Spelling> read_insn_format(Operands& operands, Object& object) {
    const Format* first = std::ranges::find(formats, operands.peek_word(), &Format::name);
    if (first == std::end(formats)) return {read_bits(operands, object)};
    operands.take_word();
    std::uint32_t fields = read_field(operands, object, 7) | 3;
    if (first->function_fields > 0) fields |= read_field(operands, object, 3) << 12;
    if (first->function_fields > 1) fields |= read_field(operands, object, 7) << 25;
    std::vector<Spelling> spellings;
    for (const Format& format : formats) {
        if (format.name == first->name) spellings.push_back(with_fields(format.model, fields));
    }
    return spellings;
}

} // namespace stackglass::riscv
