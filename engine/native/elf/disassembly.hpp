// Finds an executable's instructions, and writes the listing that it does not have.
#pragma once

#include "native/elf/file.hpp"
#include "native/loader/instruction_set.hpp"
#include "native/loader/loader.hpp"

namespace stackglass::native::elf {

struct Disassembly {
    std::vector<std::vector<std::byte>> text; ///< What `instructions` point into.
    std::vector<EncodedInstruction> instructions;
    std::vector<std::optional<Reference>> references;
};

/// Sweeps the text sections, starting afresh at each of `starts`, so that data between functions misleads it no
/// further. Nothing past the limit on statements.
std::optional<Disassembly> disassemble(const Image& image, std::vector<Address> starts,
                                       const InstructionSet& instruction_set);

/// Sets the program's file and code. Functions that are called and have no name are given one in the image.
void write_listing(const File& file, Address load_base, const Disassembly& code, const InstructionSet& instruction_set,
                   Loader& loader, Program& program);

} // namespace stackglass::native::elf
