#include "riscv/assembler/millicode.hpp"

namespace stackglass::riscv {
namespace {

constexpr unsigned saved_registers = 12;
constexpr unsigned stack_alignment = 16;

std::string label(const std::string& stem, unsigned count) {
    const std::string name = stem + std::to_string(count);
    return ".globl " + name + '\n' + name + ":\n";
}

unsigned frame_size(unsigned count, unsigned word_size) {
    return ((count + 1) * word_size + stack_alignment - 1) / stack_alignment * stack_alignment;
}

/// ra is at the top of the frame, and s0, s1, ... are below it.
std::string transfers(const std::string& mnemonic, unsigned count, unsigned word_size) {
    std::string text;
    for (unsigned slot = 0; slot <= count; ++slot) {
        const std::string name = slot == 0 ? "ra" : 's' + std::to_string(slot - 1);
        const unsigned offset = frame_size(count, word_size) - (slot + 1) * word_size;
        text += '\t' + mnemonic + '\t' + name + ", " + std::to_string(offset) + "(sp)\n";
    }
    return text;
}

} // namespace

listing::Listing millicode(unsigned xlen) {
    const unsigned word_size = xlen / 8;
    std::string text = ".text\n";
    for (unsigned count = 0; count <= saved_registers; ++count) {
        const std::string size = std::to_string(frame_size(count, word_size));
        text += label("__riscv_save_", count) + "\taddi\tsp, sp, -" + size + '\n' +
                transfers(xlen == 32 ? "sw" : "sd", count, word_size) + "\tjr\tt0\n";
        text += label("__riscv_restore_", count) + transfers(xlen == 32 ? "lw" : "ld", count, word_size) +
                "\taddi\tsp, sp, " + size + "\n\tret\n";
    }
    return *listing::read_listing({"save-restore.s", text});
}

} // namespace stackglass::riscv
