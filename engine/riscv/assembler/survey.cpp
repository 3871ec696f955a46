#include "riscv/assembler/survey.hpp"

#include "native/assembler/macro.hpp"
#include "native/library/library.hpp"
#include "riscv/assembler/target.hpp"
#include "riscv/ecalls.hpp"
#include "riscv/registers.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

using namespace native::assembler;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

std::string_view last_operand_of(std::string_view operands) {
    return operands.substr(operands.find_last_of(", \t") + 1);
}

/// "96(x0)". With an offset of 0 it is more likely meant as a null pointer.
bool is_small_address(std::string_view operand) {
    if (!operand.ends_with("(x0)") && !operand.ends_with("(zero)")) return false;
    return integer_value(operand.substr(0, operand.find('('))).value_or(0) != 0;
}

/// The ecalls that only simulators have. Linux uses these numbers for nothing that a hand-written program calls.
bool is_simulator_service(std::uint64_t number) {
    return (number >= 1 && number <= 12) || (number >= 30 && number <= 44) || (number >= 50 && number <= 55) ||
           number == 1024;
}

} // namespace

Survey::Survey(std::span<const Source> sources) {
    for (const Source& source : sources) {
        falls_through_ = &source == &sources.front();
        for (const Statement& statement : source.statements) {
            has_gap_ = has_gap_ || is_gap(statement.text);
            if (statement.kind == Statement::Kind::label) {
                add_label(statement);
            } else if (statement.kind == Statement::Kind::assignment) {
                add_constant(statement.name, statement.operands);
            } else if (statement.is_directive()) {
                add_directive(listing::lower_case(statement.name), statement);
            } else {
                add_instruction(listing::lower_case(statement.name), statement);
            }
        }
    }
}

void Survey::add_label(const Statement& statement) {
    const std::string_view name = statement.name;
    if (name.starts_with(".L")) {
        has_compiler_idioms_ = true;
        return;
    }
    labels_.insert(name);
    if (in_data_ && first_variable_.empty()) first_variable_ = name;
    if (name == "main") falls_into_main_ = falls_through_;
    if (statement.tentative || !native::assembler::is_demangled(name)) return;
    has_compiler_idioms_ = true;
    is_demangled_ = is_demangled_ || !statement.text.starts_with('"');
}

void Survey::add_directive(std::string_view name, const Statement& statement) {
    Operands operands(statement.operands);
    if (is_one_of(name, {".ident", ".addrsig", ".cfi_startproc", ".loc"})) has_compiler_directives_ = true;
    if (name == ".addrsig" || (name == ".ident" && statement.operands.contains("clang"))) is_clang_ = true;
    if (is_one_of(name, {".text", ".data", ".bss", ".section"})) {
        has_sections_ = true;
        in_data_ = name == ".data" || statement.operands == ".data";
    }
    if (name == ".data" || name == ".bss") has_data_ = true;
    if (name == ".attribute" && architecture_.empty()) architecture_ = architecture_in(statement.operands);
    if (name == ".register_size" && statement.operands == "64") architecture_ = "rv64g";
    if (name == ".end_macro" || (name == ".eqv" && !statement.operands.contains(','))) rars_directive_ = statement.name;
    if (name == ".import" || name == ".register_size") venus_directive_ = statement.name;
    if (name == ".data" && statement.operands.starts_with("0x")) rars_directive_ = statement.text;
    if (name == ".globl" || name == ".global") {
        main_is_global_ = main_is_global_ || std::ranges::contains(split_arguments(statement.operands), "main");
    } else if (is_one_of(name, {".equ", ".eqv", ".set", ".define"})) {
        const std::string_view defined = operands.take_word();
        operands.next_operand();
        add_constant(defined, operands.rest());
        writes_a7_ = writes_a7_ || operands.rest() == "a7";
    }
}

void Survey::add_constant(std::string_view name, std::string_view value) {
    constants_[name] = listing::trimmed(value);
}

void Survey::add_instruction(std::string_view mnemonic, const Statement& statement) {
    const std::string_view operands =
        listing::trimmed(statement.operands.substr(statement.operands.starts_with(',') ? 1 : 0));
    const std::string_view first = leading_word(operands);
    const std::string_view last = last_operand_of(operands);
    const bool transfers = mnemonic.starts_with('b') || is_one_of(mnemonic, {"j", "jal", "call", "tail"});
    const bool returns = is_one_of(mnemonic, {"ret", "jr", "jalr", "tail"});
    if (transfers) targets_.insert(last.substr(0, last.find('@')));
    if (mnemonic == "ecall" || mnemonic == "scall") add_ecall();
    if (mnemonic == "la" || mnemonic == "lla" || mnemonic == "lw") loaded_labels_.insert(last);
    has_return_ = has_return_ || returns;
    if (returns) block_ = {};
    if (first == "sp" && !own_stack_pointer_) add_stack_pointer(mnemonic, last);
    falls_through_ = !returns && mnemonic != "j" && mnemonic != "b";
    const bool stores = is_one_of(mnemonic, {"sw", "sh", "sb", "sd"});
    const bool reads_first = transfers || stores;
    has_store_ = has_store_ || stores;
    if (is_small_address(last) && !transfers && !returns) small_address_ = last;
    if (first.ends_with('7') && register_named(first) == reg::a7 && !reads_first) {
        writes_a7_ = block_.writes_a7 = true;
        loaded_into_a7_.push_back(last);
    }
    if (first.ends_with('0') && register_named(first) == reg::a0 && !reads_first) {
        block_.a0_has_service = (mnemonic == "li" || mnemonic == "addi") &&
                                is_one_of(value_of(last), {"1", "4", "9", "10", "11", "17", "34"});
    }
    if (mnemonic.starts_with('f') && !mnemonic.starts_with("fence")) {
        uses_floats_ = true;
        mentions_fa0_ = mentions_fa0_ || operands.contains("fa0") || operands.contains("f10");
    }
    if (operands.starts_with("s0,sp,") || operands.contains("%hi(.L")) has_compiler_idioms_ = true;
    const bool calls_demangled = is_one_of(mnemonic, {"call", "tail"}) && native::assembler::is_demangled(operands);
    const bool names_member = is_one_of(mnemonic, {"lui", "auipc", "la", "lla"}) && operands.contains("::");
    if (!statement.tentative && (calls_demangled || names_member)) is_demangled_ = has_compiler_idioms_ = true;
    if (last.starts_with("0x1001") || last.starts_with("0x10000")) {
        if (last.size() == (mnemonic == "lui" ? 7 : 10)) simulator_address_ = last;
    }
    if (last.starts_with("0x1004") && last.size() == (mnemonic == "lui" ? 7 : 10)) addresses_rars_heap_ = true;
    if (wide_instruction_.empty()) add_width_evidence(mnemonic, last);
}

std::string_view Survey::value_of(std::string_view operand) const {
    const auto constant = constants_.find(operand);
    return constant == constants_.end() ? operand : constant->second;
}

void Survey::add_stack_pointer(std::string_view mnemonic, std::string_view last_operand) {
    const auto number = integer_value(value_of(last_operand));
    if (number && (mnemonic == "li" || mnemonic == "lui")) own_stack_pointer_ = *number << (mnemonic == "lui" ? 12 : 0);
}

void Survey::add_ecall() {
    if (!has_ecall_) first_ecall_sets_a7_ = block_.writes_a7;
    has_ecall_ = true;
    lead_of_a0_ += block_.writes_a7 ? -1 : block_.a0_has_service ? 1 : 0;
    block_ = {};
}

void Survey::add_width_evidence(std::string_view mnemonic, std::string_view last_operand) {
    const std::span<const Spelling> spellings = spellings_of(mnemonic, 32);
    if (spellings.empty()) return;
    const std::vector<Step>& steps = spellings[0].steps;
    const bool is_wide = mnemonic == "zext.w" || (!steps.empty() && !steps[0].definition.exists_on(32));
    const bool shifts = is_one_of(mnemonic, {"slli", "srli", "srai", "sll", "srl", "sra"});
    const bool negative = last_operand.starts_with('-');
    const std::uint64_t magnitude = integer_value(last_operand.substr(negative ? 1 : 0)).value_or(0);
    const bool loads_wide = mnemonic == "li" && magnitude > (negative ? 0x8000'0000 : 0xffff'ffff);
    if (is_wide || loads_wide || (shifts && magnitude >= 32 && magnitude < 64)) wide_instruction_ = mnemonic;
}

Guess<unsigned> Survey::xlen() const {
    if (architecture_.starts_with("rv")) {
        return {architecture_.starts_with("rv64") ? 64U : 32U, {"riscv_assembler.machine_declared"}};
    }
    if (!wide_instruction_.empty()) return {64, {"riscv_assembler.machine_wide", {wide_instruction_}}};
    return {32, {"riscv_assembler.machine_narrow"}};
}

std::set<std::uint64_t> Survey::services() const {
    std::set<std::uint64_t> numbers;
    for (const std::string_view text : loaded_into_a7_) {
        if (const auto number = integer_value(value_of(text))) numbers.insert(*number);
    }
    return numbers;
}

bool Survey::lacks_millicode() const {
    return !defines("__riscv_save_0") &&
           std::ranges::any_of(targets_, [](std::string_view name) { return name.starts_with("__riscv_save_"); });
}

bool Survey::calls_library() const {
    return std::ranges::any_of(
        targets_, [&](std::string_view name) { return !defines(name) && native::find_library_function(name); });
}

Guess<Environment> Survey::environment() const {
    if (has_ecall_) return environment_by_ecalls();
    if (is_compiled()) return {Environment::linux_user, {"riscv_assembler.environment_compiled"}};
    if (!rars_directive_.empty())
        return {Environment::rars, {"riscv_assembler.environment_directive", {excerpt(rars_directive_)}}};
    if (!venus_directive_.empty())
        return {Environment::venus, {"riscv_assembler.environment_directive", {excerpt(venus_directive_)}}};
    if (defines("_start")) return {Environment::linux_user, {"riscv_assembler.environment_start"}};
    if (calls_library() || (main_is_global_ && has_return_))
        return {Environment::linux_user, {"riscv_assembler.environment_c"}};
    if (addresses_data_as_ripes()) return ripes_by_address();
    if (!simulator_address_.empty())
        return {Environment::rars, {"riscv_assembler.environment_address", {std::string(simulator_address_)}}};
    if (has_sections_) return {Environment::rars, {"riscv_assembler.environment_plain"}};
    return {Environment::linux_user, {"riscv_assembler.environment_fragment"}};
}

Guess<Environment> Survey::environment_by_ecalls() const {
    if (!writes_a7_ && rars_directive_.empty()) return {Environment::venus, {"riscv_assembler.environment_no_a7"}};
    const std::set<std::uint64_t> numbers = services();
    if (lead_of_a0_ > 0 && !first_ecall_sets_a7_ && rars_directive_.empty() && !numbers.contains(10) &&
        !numbers.contains(93)) {
        return {Environment::venus, {"riscv_assembler.environment_a0"}};
    }
    const bool needs_simulator = std::ranges::any_of(numbers, is_simulator_service);
    if (!needs_simulator && rars_directive_.empty()) {
        if (has_compiler_directives_) return {Environment::linux_user, {"riscv_assembler.environment_compiled"}};
        if (defines("_start")) return {Environment::linux_user, {"riscv_assembler.environment_start"}};
        const bool returns_from_main = main_is_global_ && has_return_ && !numbers.empty() && !numbers.contains(93);
        if (calls_library() || returns_from_main || numbers.contains(94)) {
            return {Environment::linux_user, {"riscv_assembler.environment_c"}};
        }
    }
    // Ripes prints a float from a0, and its 31 counts cycles where RARS's plays a note.
    for (const unsigned number : {2, 31, 80, 214}) {
        if (!numbers.contains(number) || !rars_directive_.empty() || (number == 2 && mentions_fa0_)) continue;
        return {Environment::ripes, {"riscv_assembler.environment_ripes", {std::to_string(number)}}};
    }
    if (addresses_data_as_ripes() && std::ranges::all_of(numbers, find_ripes_call)) return ripes_by_address();
    return {Environment::rars, {"riscv_assembler.environment_a7"}};
}

/// Nothing names the first variable, so the program reaches it by the address that it has in Ripes and not in RARS.
bool Survey::addresses_data_as_ripes() const {
    return rars_directive_.empty() && simulator_address_.starts_with("0x10000") && !first_variable_.empty() &&
           !loaded_labels_.contains(first_variable_);
}

Guess<Environment> Survey::ripes_by_address() const {
    return {Environment::ripes, {"riscv_assembler.environment_address", {std::string(simulator_address_)}}};
}

std::string_view Survey::small_address() const {
    return has_store_ && !is_compiled() && !has_ecall_ ? small_address_ : "";
}

bool Survey::uses_heap_without_sbrk() const {
    return addresses_rars_heap_ && !services().contains(9);
}

/// Code for a soft-float convention may compute in floating-point registers, but passes nothing in fa0.
unsigned Survey::float_argument_size() const {
    const bool is_declared = !architecture_.empty();
    if (uses_floats_ ? !mentions_fa0_ : !is_declared) return 0;
    return !is_declared || has_extension(architecture_, 'd') ? 8 : has_extension(architecture_, 'f') ? 4 : 0;
}

std::string Survey::form(Environment environment) const {
    if (environment == Environment::rars) return "RARS";
    if (environment == Environment::venus) return "Venus";
    if (environment == Environment::ripes) return "Ripes";
    if (has_compiler_directives_) return is_clang_ ? "clang -S" : "gcc -S";
    return is_compiled() ? "Compiler Explorer" : "GNU as";
}

/// A `main` that nothing leads to shows that the author had told the simulator to start there.
std::vector<std::string_view> Survey::entry_names(Environment environment) const {
    if (environment == Environment::linux_user) return {"_start", "main", "__start"};
    const bool is_stranded = !falls_into_main_ && !targets_.contains("main");
    if (is_stranded || (environment == Environment::venus && main_is_global_)) return {"_start", "__start", "main"};
    return {"_start", "__start"};
}

} // namespace stackglass::riscv
