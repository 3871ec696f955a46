// One RISC-V instruction, and its way to and from bits and text. All of it is driven by instructions.def.
#pragma once

#include "core/message.hpp"

#include <array>
#include <expected>
#include <optional>
#include <span>

namespace stackglass::riscv {

/// The manual's name, with '_' for '.', and a trailing '_' on and, or and xor: add, and_, fcvt_w_s, amoadd_d, fence_i.
enum class Opcode : std::uint8_t {
#define INSTRUCTION(identifier, ...) identifier,
#include "riscv/instructions.def"
};

/// A compressed instruction decodes to the instruction that it stands for, with a length of 2.
struct Instruction {
    Opcode opcode{};
    std::uint8_t length = 4;
    /// Register numbers as in registers.hpp, so f0 is 32. Zero where the instruction has no such operand.
    std::uint8_t rd = 0, rs1 = 0, rs2 = 0, rs3 = 0;
    std::uint8_t rounding = 0; ///< The rm field, where there is one; an atomic's aq and rl; a fence's predecessors.
    /// Sign-extended: a branch's offset in bytes, the value that lui loads, a shift amount, a CSR's number.
    /// The five-bit value of csrrwi and its kin is in rs1.
    std::int32_t immediate = 0;

    bool operator==(const Instruction&) const = default;
};

/// One operand: how it is written, where it goes in an Instruction, and where its bits are in the encoding.
/// An operand's "value" is the number as assembly text gives it.
struct Operand {
    enum class Kind : std::uint8_t {
        integer_register, ///< 0 to 31.
        float_register,   ///< 32 to 63.
        number,
        shift,    ///< Below XLEN.
        upper,    ///< 0 to 0xfffff: bits 31 to 12 of the immediate.
        offset,   ///< Followed, without a comma, by a base.
        base,     ///< An integer register in parentheses. An atomic's has no offset before it.
        target,   ///< Written as an address; the value is its distance from this instruction.
        csr,      ///< csr_number, or a number.
        rounding, ///< rounding_number. Always last, and may be left out.
        fence_set ///< fence_set_number.
    };
    /// The members of Instruction, as bits of `slots`.
    enum Slot : std::uint8_t { rd = 1, rs1 = 2, rs2 = 4, rs3 = 8, rounding = 16, immediate = 32 };
    /// Bits `high` to `low` of the value, in the encoding from bit `at` downwards.
    struct Slice {
        std::uint8_t at = 0, high = 0, low = 0;
    };

    Kind kind{};
    unsigned slots = 0;
    std::array<Slice, 8> slices{}; ///< The sign, if any, is in the first. Those with `at` of 0 are unused.
    bool is_signed = false;
    std::uint8_t bias = 0;                ///< Added to the bits: the first register that the field can name.
    std::optional<std::uint8_t> excluded; ///< A value that is reserved, or that makes it another instruction.
    std::uint8_t if_omitted = 0;          ///< Of a rounding mode.

    bool accepts(std::int64_t value, unsigned xlen) const;
    /// The operand's share of an encoding. Bits of `value` that it has no room for are dropped.
    std::uint32_t place(std::int64_t value) const;
};

constexpr std::size_t max_operands = 5;
using OperandValues = std::array<std::int64_t, max_operands>;

struct Form {
    std::array<Operand, max_operands> all{};
    std::uint8_t count = 0;
    bool ordered = false; ///< Its name may end in .aq, .rl or .aqrl.
    bool links = false;   ///< It writes ra without naming it.

    /// In the order in which they are written.
    constexpr std::span<const Operand> operands() const { return std::span(all).first(count); }
};

/// A row of instructions.def.
struct Definition {
    enum class Width : std::uint8_t { any, rv32, rv64 };

    std::string_view name;
    Opcode opcode{};
    std::uint8_t length = 4;
    Width width = Width::any;
    const Form* form = nullptr;
    std::uint32_t match = 0;
    std::uint32_t mask = 0; ///< The bits that belong to no operand.

    std::span<const Operand> operands() const { return form->operands(); }
    bool exists_on(unsigned xlen) const { return width == Width::any || (width == Width::rv64) == (xlen == 64); }
    /// Whether `bits` is this instruction, with no reserved value in it.
    bool matches(std::uint32_t bits, unsigned xlen) const;
};

/// Every row: the 32-bit ones in the order of Opcode, then the compressed ones.
std::span<const Definition> definitions();
const Definition& definition_of(Opcode opcode);
/// By its lower-case name, of either width: "addi", "c.lwsp". For "lr.w.aq", `match` has the ordering bits set.
std::optional<Definition> find_definition(std::string_view name);

// From bits. Whatever follows a compressed instruction in the upper half of `bits` is ignored.

/// 2 or 4, from the lowest two bits.
constexpr unsigned length_of(std::uint32_t bits) {
    return (bits & 3) == 3 ? 4 : 2;
}
/// Nothing for an encoding that is reserved, or not of RV32/RV64 IMAFDC, Zicsr or Zifencei.
std::optional<Instruction> decode(std::uint32_t bits, unsigned xlen);
/// Null where `decode` gives nothing.
const Definition* identify(std::uint32_t bits, unsigned xlen);
OperandValues operand_values(const Definition& definition, std::uint32_t bits);

// To bits.

struct EncodingError {
    std::optional<std::size_t> operand; ///< Which is at fault; nothing if the instruction is not of this width.
    Message message;                    ///< Names the instruction, the value and what would fit.
};

/// `values` has one for each operand; without the last, a rounding mode takes its default.
std::expected<std::uint32_t, EncodingError> encode(const Definition& definition, std::span<const std::int64_t> values,
                                                   unsigned xlen);
/// The 32-bit encoding, whatever `length` says.
std::expected<std::uint32_t, EncodingError> encode(const Instruction& instruction, unsigned xlen);
/// The 16-bit encoding that GNU as would choose for an instruction with this effect, if there is one. Never a hint.
std::optional<std::uint16_t> compress(const Instruction& instruction, unsigned xlen);

// To text.

/// As objdump -M no-aliases prints it, but for a space after the name and after each comma, and "0x" before a target.
/// What cannot be decoded is printed as a .2byte or .4byte directive.
std::string print(std::uint32_t bits, std::uint64_t address, unsigned xlen);

// Names.

/// "a0", "fs1", "fcsr", "pc".
std::string_view register_name(unsigned number);
/// Accepts ABI names, x5, f5 and fp. Only x and f registers.
std::optional<unsigned> register_number(std::string_view name);

/// Of the user-level CSRs and the common machine-level ones. Empty for any other.
std::string_view csr_name(unsigned number);
std::optional<unsigned> csr_number(std::string_view name);

/// "rne", "rtz", "rdn", "rup", "rmm", "dyn". Empty for a reserved mode.
std::string_view rounding_name(unsigned number);
std::optional<unsigned> rounding_number(std::string_view name);

/// Letters of "iorw", in that order, or "0".
std::string fence_set_name(unsigned number);
std::optional<unsigned> fence_set_number(std::string_view name);

/// "", ".rl", ".aq" and ".aqrl", by the two bits from `ordering_shift` up.
constexpr std::array<std::string_view, 4> ordering_suffixes{"", ".rl", ".aq", ".aqrl"};
constexpr unsigned ordering_shift = 25;

} // namespace stackglass::riscv
