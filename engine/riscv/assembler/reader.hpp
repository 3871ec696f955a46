// Reads RISC-V assembly text: compilers' output, simulators' programs, hand-written programs and fragments.
#pragma once

#include "listing/listing.hpp"

namespace stackglass::riscv {

/// `source_texts` are the files that the listings were compiled from, if any were given.
Result<std::shared_ptr<const stackglass::Program>>
read_assembly(std::vector<listing::Listing> listings, std::vector<TextFile> source_texts, const Setup& setup);

/// One instruction as objdump or gdb spells it, such as "beqz a5,1018c <main+0x20>": a target is a hexadecimal address.
/// With a `length` of 2 it is compressed, and with 0 only if its name says so.
std::expected<std::vector<std::byte>, Message> assemble_instruction(std::string_view text, Address address,
                                                                    std::uint64_t length, unsigned xlen);

} // namespace stackglass::riscv
