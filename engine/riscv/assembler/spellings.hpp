// Every way in which an instruction can be written: the rows of instructions.def, and the pseudo-instructions of GNU
// as, RARS, Venus and Ripes.
#pragma once

#include "listing/spelling.hpp"
#include "riscv/instruction.hpp"

namespace stackglass::riscv {

/// What an operand may be. The letters are those of the table of pseudo-instructions.
enum class Slot : char {
    integer_register = 'x',
    float_register = 'f',
    any_register = 'g',
    number = 'i',      ///< With or without a relocation operator.
    offset = 'o',      ///< The same, or nothing, before a base.
    zero_offset = 'z', ///< 0, or nothing, before a base.
    base = 'b',
    branch_target = 't',
    jump_target = 'j',
    call_target = 'c',
    address = 'a',     ///< An expression with a symbol in it.
    table_slot = 'G',  ///< The same, standing for the slot of the global offset table that holds it.
    thread_slot = 'H', ///< The same, for the slot that holds its distance from the thread pointer.
    value = 'v',       ///< Any expression.
    constant = 'k',
    small_constant = 's', ///< Of 12 bits.
    csr = 'C',
    rounding = 'r',
    fence_set = 'e',
    thread_marker = 'T', ///< %tprel_add(name), which only tells the linker what an add is for.
};

/// Where a real instruction's operand comes from.
struct Argument {
    enum class Source : std::uint8_t { literal, operand, high, low, pc_high, pc_low };

    Source source = Source::literal;
    std::int32_t value = 0; ///< The literal, or the operand's index.
};

struct Step {
    Definition definition;
    std::vector<Argument> arguments;
};

struct Spelling {
    enum class Condition : std::uint8_t { always, rv32, rv64, pic, compressing, rars, rars_or_venus };
    enum class Method : std::uint8_t {
        real,
        pseudo,
        uncompressed, ///< A pseudo-instruction that GNU as never compresses.
        load_constant,
        raw ///< The first step's match, as it is.
    };

    std::string slots;
    std::vector<Step> steps;
    Method method = Method::real;
    Condition condition = Condition::always;
};

/// In the order in which they are tried. Empty for an unknown mnemonic.
std::span<const Spelling> spellings_of(std::string_view mnemonic, unsigned xlen);
void offer_mnemonics(listing::Suggestion& suggestion);
Spelling spelling_of(const Definition& definition);

/// Whether it is an instruction of a privilege level or an extension that we do not run.
bool is_unsupported(std::string_view mnemonic);

/// "addi t0, t1, 4"
std::string example_of(std::string_view mnemonic, const Spelling& spelling);

} // namespace stackglass::riscv
