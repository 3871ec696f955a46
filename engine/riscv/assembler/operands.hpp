// Matches an instruction's operands against one of its spellings.
#pragma once

#include "native/assembler/expression.hpp"
#include "riscv/assembler/spellings.hpp"

namespace stackglass::riscv {

/// What is taken of an expression's value. The operators for the table and for threads reduce to these.
enum class Relocation : std::uint8_t { none, high, low, pc_high, pc_low };

/// An instruction as written. At most one of its operands is an expression.
struct Written {
    const Spelling* spelling = nullptr;
    OperandValues values{};                           ///< Of the other operands.
    std::array<std::string_view, max_operands> texts; ///< Where each operand starts.
    std::uint8_t count = 0;                           ///< Less than the slots if a rounding mode is left out.
    std::optional<std::uint8_t> expression_index;
    native::assembler::Expression expression;
    Relocation relocation = Relocation::none;
    bool compressing = false;
};

/// The failure, if any, is left in `operands`.
Written match(const Spelling& spelling, native::assembler::Operands& operands, native::assembler::Object& object,
              native::assembler::Origin origin);

/// In any case of letters.
std::optional<unsigned> register_named(std::string_view name);

} // namespace stackglass::riscv
