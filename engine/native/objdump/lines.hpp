// The shapes of objdump's lines. Each function takes a line without its outer spaces, and gives nothing for any other
// shape.
#pragma once

#include "native/objdump/dump.hpp"

namespace stackglass::native::objdump {

/// Takes a line apart at its spaces and tabs.
class Words {
public:
    explicit Words(std::string_view text) : rest_(listing::trimmed(text)) {}

    std::string_view peek() const { return rest_.substr(0, rest_.find_first_of(" \t")); }
    std::string_view next();
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

/// With or without "0x".
std::optional<std::uint64_t> hex_number(std::string_view word);

///     1a4: 00050513   mv a0,a0 # 2008 <total>
///     0x00000000000101a4 <+12>: mv a0,a0
std::optional<DumpInstruction> instruction_line(std::string_view text);

struct Label {
    Annotation place;
    unsigned digits = 0;
};
///     0000000000000832 <main>:
std::optional<Label> label_line(std::string_view text);

///     08f0 01000200 00000000 25730a00 00000000  ........%s......
std::optional<DumpBytes> contents_line(std::string_view text);

///     11 .text 00000180 0000000000000770 ...
std::optional<DumpSection> header_line(std::string_view text);

struct TableSymbol {
    DumpSymbol symbol;
    std::string_view section;
};
///     0000000000000832 g     F .text 00000000000000be main
std::optional<TableSymbol> symbol_line(std::string_view text);

///     14: R_RISCV_PCREL_HI20 .LC0+0x8
std::optional<DumpRelocation> relocation_line(std::string_view text);

} // namespace stackglass::native::objdump
