#include "riscv/machine/lowering.hpp"

#include <utility>

namespace stackglass::riscv {
namespace {

using enum Operation;

Operation on_words(Operation operation) {
    constexpr std::pair<Operation, Operation> counterparts[] = {
        {addi, addiw}, {slli, slliw}, {srli, srliw},     {srai, sraiw},         {add, addw},        {sub, subw},
        {sll, sllw},   {srl, srlw},   {sra, sraw},       {mul, mulw},           {div, divw},        {divu, divuw},
        {rem, remw},   {remu, remuw}, {mulh, mulh_word}, {mulhsu, mulhsu_word}, {mulhu, mulhu_word}};
    for (const auto& [full_width, word] : counterparts) {
        if (operation == full_width) return word;
    }
    return operation;
}

/// Fewer distinct operations mean more fused sequences.
Operation simplified(const Instruction& instruction) {
    const bool links = instruction.rd == reg::ra;
    const bool discards_link = instruction.rd == reg::zero;
    const bool returns = discards_link && instruction.rs1 == reg::ra && instruction.immediate == 0;
    const auto operation = static_cast<Operation>(instruction.opcode);
    switch (operation) {
    case lui: return addi;
    case fld: return ld;
    case fsd: return sd;
    case fsw: return sw;
    case jal: return links ? call : discards_link ? jump : jal;
    case jalr: return links ? call_register : returns ? function_return : jalr;
    default: return operation;
    }
}

} // namespace

Op lower(const Instruction& instruction, Address address, unsigned xlen) {
    Op op{.rd = instruction.rd == reg::zero ? discarded_slot : slot_of(instruction.rd),
          .rs1 = slot_of(instruction.rs1),
          .rs2 = slot_of(instruction.rs2),
          .immediate = instruction.immediate,
          .operation = simplified(instruction),
          .rs3 = instruction.rs3,
          .rounding = instruction.rounding};
    const auto constant = static_cast<std::int64_t>(address + op.immediate);
    if (op.operation == auipc && (xlen == 32 || std::in_range<std::int32_t>(constant))) {
        op.operation = addi;
        op.immediate = static_cast<std::int32_t>(constant);
    }
    if (xlen == 32) op.operation = on_words(op.operation);
    return op;
}

bool is_direct_jump(Operation operation) {
    return (operation >= beq && operation <= bgeu) || operation == jal || operation == jump || operation == call;
}

} // namespace stackglass::riscv
