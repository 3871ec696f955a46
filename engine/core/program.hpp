// An immutable, runnable program, as far as it can be described without knowing its machine.
#pragma once

#include "core/assumptions.hpp"

#include <memory>

namespace stackglass {

class Console;
class Machine;

/// A guest address. A stack machine numbers its instructions in any way that keeps each method's in order.
using Address = std::uint64_t;

enum class LineKind : std::uint8_t {
    other, ///< Source text, a comment, a blank line, a macro's definition.
    label,
    instruction,
    data,       ///< A directive that emits data or opens a section.
    bookkeeping ///< For the assembler, linker or debugger alone (.cfi_*, .loc, .debug_* contents). Views leave it out.
};

struct TextLine {
    std::string text; ///< Valid UTF-8, as the user wrote it, without the line ending.
    LineKind kind = LineKind::other;
};

struct TextFile {
    enum class Role : std::uint8_t { listing, source };

    std::string name;
    Role role = Role::listing;
    bool generated = false; ///< Made by disassembling a binary, so its line numbers are not the user's.
    std::vector<TextLine> lines;
};

struct LinePosition {
    std::uint32_t file = 0; ///< Index into Program::files.
    std::uint32_t line = 0; ///< From 1; 0 for "nowhere".

    explicit operator bool() const { return line != 0; }
    bool operator==(const LinePosition&) const = default;
};

/// One real instruction. A pseudo-instruction or macro call gives several with the same `listing` line.
struct CodeEntry {
    Address address = 0;
    std::uint32_t length = 0;
    bool expanded = false; ///< Its line spells it differently (a pseudo-instruction or macro), so views show it too.
    LinePosition listing;
    LinePosition source;
};

struct InstructionText {
    std::string bytes; ///< As the machine's own tools print them.
    std::string text;  ///< The real instruction, never a pseudo-instruction.
};

class Program : public std::enable_shared_from_this<Program> {
public:
    std::string machine; ///< "rv32", "rv64", ...
    std::string form;    ///< What the input was recognised as, for the title bar: "gcc -S", "RARS", "objdump", "ELF".
    std::vector<TextFile> files;
    std::vector<CodeEntry> code; ///< Sorted by address, without overlaps.
    std::vector<Assumption> assumptions;
    Diagnostics warnings;

    virtual ~Program() = default;

    /// The machine before its first step. It keeps this program alive.
    virtual std::unique_ptr<Machine> start(std::shared_ptr<Console> console) const = 0;
    virtual InstructionText disassemble(const CodeEntry& entry) const = 0;

    /// The instruction that starts at `address`, if any.
    const CodeEntry* code_at(Address address) const;
    /// The first instruction of a listing or source line, if it has any.
    const CodeEntry* code_on(LinePosition line) const;
};

} // namespace stackglass
