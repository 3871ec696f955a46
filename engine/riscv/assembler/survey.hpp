// Reads from a program's text whom it was written for. Each guess comes with its reason.
#pragma once

#include "native/assembler/statement.hpp"
#include "riscv/program.hpp"

#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace stackglass::riscv {

template <typename T>
struct Guess {
    T value;
    Message reason;
};

class Survey {
public:
    explicit Survey(std::span<const native::assembler::Source> sources);

    Guess<unsigned> xlen() const;
    Guess<Environment> environment() const;
    /// As Program::float_argument_size.
    unsigned float_argument_size() const;
    /// As Program::form.
    std::string form(Environment environment) const;
    /// The labels at which that environment would start, in order. Without any, it starts at the first instruction.
    std::vector<std::string_view> entry_names(Environment environment) const;

    bool is_compiled() const { return has_compiler_directives_ || is_filtered(); }
    bool is_filtered() const {
        return has_compiler_idioms_ && !has_compiler_directives_ && !has_sections_ && !has_ecall_;
    }
    bool is_whole() const { return !has_gap_ && (has_sections_ || has_ecall_ || defines("main") || defines("_start")); }
    bool is_demangled() const { return is_demangled_; }
    bool has_data() const { return has_data_; }
    bool uses_floats() const { return uses_floats_; }
    /// An operand that shows it was written for a textbook's processor, whose data memory starts at 0; or empty.
    std::string_view small_address() const;
    /// Whether it names an address in RARS's heap, and never asks for any of it.
    bool uses_heap_without_sbrk() const;
    /// Whether it was compiled with -msave-restore, and so calls routines of libgcc.
    bool lacks_millicode() const;
    /// The constant that it loads into sp, as a program for a bare processor does.
    std::optional<Address> own_stack_pointer() const { return own_stack_pointer_; }
    bool defines(std::string_view label) const { return labels_.contains(label); }

private:
    using Statement = native::assembler::Statement;

    /// What the instructions since the last ecall or return have done.
    struct Block {
        bool writes_a7 = false;
        bool a0_has_service = false; ///< One of Venus's usual numbers.
    };

    void add_label(const Statement& statement);
    void add_directive(std::string_view name, const Statement& statement);
    void add_instruction(std::string_view mnemonic, const Statement& statement);
    void add_ecall();
    void add_stack_pointer(std::string_view mnemonic, std::string_view last_operand);
    void add_width_evidence(std::string_view mnemonic, std::string_view last_operand);
    void add_constant(std::string_view name, std::string_view value);

    std::string_view value_of(std::string_view operand) const;
    std::set<std::uint64_t> services() const;
    Guess<Environment> environment_by_ecalls() const;
    bool addresses_data_as_ripes() const;
    Guess<Environment> ripes_by_address() const;
    bool calls_library() const;

    std::unordered_set<std::string_view> labels_;
    std::unordered_set<std::string_view> targets_; ///< Of branches, jumps and calls.
    std::unordered_set<std::string_view> loaded_labels_;
    std::unordered_map<std::string_view, std::string_view> constants_;
    std::vector<std::string_view> loaded_into_a7_;
    std::string_view architecture_;
    std::string wide_instruction_;
    std::string_view rars_directive_, venus_directive_, simulator_address_, small_address_, first_variable_;
    std::optional<Address> own_stack_pointer_;
    Block block_;
    int lead_of_a0_ = 0; ///< How many more ecalls have their number in a0 than in a7.
    bool first_ecall_sets_a7_ = false;
    bool addresses_rars_heap_ = false;
    bool in_data_ = false;
    bool has_compiler_directives_ = false;
    bool has_compiler_idioms_ = false;
    bool has_sections_ = false;
    bool has_data_ = false;
    bool has_ecall_ = false;
    bool has_store_ = false;
    bool has_gap_ = false;
    bool has_return_ = false;
    bool is_clang_ = false;
    bool is_demangled_ = false;
    bool writes_a7_ = false;
    bool mentions_fa0_ = false;
    bool uses_floats_ = false;
    bool main_is_global_ = false;
    bool falls_through_ = true; ///< From the latest instruction.
    bool falls_into_main_ = true;
};

} // namespace stackglass::riscv
