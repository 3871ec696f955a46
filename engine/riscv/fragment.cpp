#include "riscv/fragment.hpp"

#include "riscv/instruction.hpp"
#include "riscv/registers.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

constexpr std::int32_t stack_alignment = 16;

/// In the order of the listing, from the entry to the first return or the first line that cannot run.
std::vector<Instruction> entry_function(const Program& program) {
    std::vector<Instruction> instructions;
    const auto entry = std::ranges::lower_bound(program.code, program.image.entry, {}, &CodeEntry::address);
    for (const CodeEntry& each : std::span(entry, program.code.end())) {
        const auto instruction = decode(program.encoding_of(each), program.xlen());
        if (!instruction || (instruction->opcode == Opcode::jalr && instruction->rd == reg::zero)) break;
        instructions.push_back(*instruction);
    }
    return instructions;
}

bool has_offset(const Instruction& instruction) {
    const auto is_offset = [](const Operand& operand) { return operand.kind == Operand::Kind::offset; };
    return std::ranges::any_of(definition_of(instruction.opcode).operands(), is_offset);
}

/// A size of 0 if the code shows no sign of a frame that it does not make itself.
SuppliedFrame frame_used_by(const std::vector<Instruction>& instructions) {
    SuppliedFrame frame;
    bool sets_frame_pointer = false;
    for (const Instruction& instruction : instructions) {
        if (instruction.rs1 == reg::s0 && !sets_frame_pointer && instruction.immediate < 0 && has_offset(instruction)) {
            frame.has_pointer = true;
            frame.size = std::max(frame.size, (stack_alignment - 1 - instruction.immediate) & -stack_alignment);
        }
        if (instruction.rd == reg::ra && instruction.rs1 == reg::sp && has_offset(instruction)) {
            frame.return_address_offset = instruction.immediate;
        }
        if (instruction.rd == reg::sp) {
            const bool pops =
                instruction.opcode == Opcode::addi && instruction.rs1 == reg::sp && instruction.immediate > 0;
            if (pops && (frame.has_pointer || frame.return_address_offset)) frame.size = instruction.immediate;
            break;
        }
        sets_frame_pointer = sets_frame_pointer || instruction.rd == reg::s0;
    }
    return frame;
}

} // namespace

void supply_frame(Program& program, Assumptions& assumptions) {
    if (program.image.entry_kind != native::Image::EntryKind::fragment) return;
    const SuppliedFrame frame = frame_used_by(entry_function(program));
    if (frame.size == 0) return;
    const std::string choice = assumptions.decide({.key = "prologue",
                                                   .value = "supplied",
                                                   .choices = {"supplied", "none"},
                                                   .label = {"entry.prologue"},
                                                   .reason = {"entry.prologue_reason", {std::to_string(frame.size)}}});
    if (choice == "supplied") program.frame = frame;
}

bool expects_single(const Program& program, unsigned number) {
    for (const Instruction& instruction : entry_function(program)) {
        if (instruction.rs1 != number && instruction.rs2 != number && instruction.rs3 != number) continue;
        const std::string_view name = definition_of(instruction.opcode).name;
        return name.ends_with(".s") || name == "fsw" || name == "fmv.x.w";
    }
    return false;
}

} // namespace stackglass::riscv
