#include "riscv/assembler/operands.hpp"

#include "riscv/registers.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

using namespace native::assembler;
using listing::lower_case;

enum class Indirection : std::uint8_t { none, table, thread, thread_table };

struct RelocationOperator {
    std::string_view name;
    Relocation relocation;
    Indirection indirection = Indirection::none;
};

constexpr RelocationOperator relocation_operators[] = {
    {"hi", Relocation::high},
    {"lo", Relocation::low},
    {"pcrel_hi", Relocation::pc_high},
    {"pcrel_lo", Relocation::pc_low},
    {"got_pcrel_hi", Relocation::pc_high, Indirection::table},
    {"tprel_hi", Relocation::high, Indirection::thread},
    {"tprel_lo", Relocation::low, Indirection::thread},
    {"tls_ie_pcrel_hi", Relocation::pc_high, Indirection::thread_table}};

/// What an instruction takes the memory that it names for.
Element element_of(Opcode opcode) {
    switch (opcode) {
    case Opcode::flw:
    case Opcode::fsw: return {ValueKind::floating, 4};
    case Opcode::fld:
    case Opcode::fsd: return {ValueKind::floating, 8};
    case Opcode::lw:
    case Opcode::sw: return {ValueKind::integer, 4};
    case Opcode::ld:
    case Opcode::sd: return {ValueKind::integer, 8};
    default: return {};
    }
}

class Matcher {
public:
    Matcher(const Spelling& spelling, Operands& operands, Object& object)
        : operands_(operands), object_(object), written_{.spelling = &spelling} {}

    Written run(Origin origin) && {
        for (const char letter : written_.spelling->slots) {
            const auto slot = static_cast<Slot>(letter);
            if (written_.count != 0 && slot != Slot::base) operands_.next_operand();
            if (slot == Slot::rounding && !rounding_number(lower_case(operands_.peek_word()))) break;
            if (operands_.at_end()) operands_.fail({"riscv_assembler.too_few_operands"});
            written_.texts[written_.count] = operands_.rest();
            written_.values[written_.count] = read(slot);
            ++written_.count;
        }
        // A remark in another script needs no comment mark.
        if (operands_.at_end() || is_ascii(operands_.rest()[0])) operands_.expect_end();
        if (!operands_.problem()) commit(origin);
        return written_;
    }

private:
    std::int64_t read(Slot slot) {
        switch (slot) {
        case Slot::integer_register:
        case Slot::float_register:
        case Slot::any_register: return read_register(slot);
        case Slot::base: return read_base();
        case Slot::zero_offset: operands_.accept("0"); return 0;
        case Slot::csr: return read_csr();
        case Slot::rounding: return *rounding_number(lower_case(operands_.take_word()));
        case Slot::fence_set: return read_fence_set();
        case Slot::thread_marker: operands_.expect("%tprel_add"); return parse_expression(operands_, object_).constant;
        default: read_expression(slot); return 0;
        }
    }

    /// The register that comes next. In capitals, the name of a constant wins.
    std::optional<unsigned> peek_register(const Operands& operands) const {
        const std::string_view word = operands.peek_word();
        if (const auto exact = register_number(word)) return exact;
        const SymbolEntry* symbol = object_.symbols.find(word);
        return symbol && symbol->is_defined() ? std::nullopt : register_named(word);
    }

    std::int64_t read_register(Slot slot) {
        const std::optional<unsigned> number = peek_register(operands_);
        const std::string_view at = operands_.rest();
        const std::string_view token = operands_.take(operands_.peek_token().size());
        if (!number) {
            operands_.fail({"riscv_assembler.expected_register", {excerpt(token)}}, at);
        } else if (slot != Slot::any_register && (*number >= reg::f0) != (slot == Slot::float_register)) {
            operands_.fail(
                {slot == Slot::float_register ? "riscv_assembler.expected_float" : "riscv_assembler.expected_integer",
                 {excerpt(token)}},
                at);
        }
        return number.value_or(0) % (slot == Slot::any_register ? reg::f0 : reg::fcsr);
    }

    std::int64_t read_base() {
        if (!operands_.accept("(")) operands_.fail({"riscv_assembler.expected_base"});
        const std::int64_t number = read_register(Slot::integer_register);
        operands_.expect(")");
        return number;
    }

    bool base_follows() const {
        Operands ahead(operands_.rest());
        if (!ahead.accept("(") || !peek_register(ahead)) return false;
        ahead.take_word();
        return ahead.accept(")");
    }

    std::int64_t read_csr() {
        const std::string_view word = operands_.peek_word();
        if (csr_number(lower_case(word))) return *csr_number(lower_case(operands_.take_word()));
        const std::string_view at = operands_.rest();
        const Expression number = parse_expression(operands_, object_);
        if (!number.is_constant()) operands_.fail({"riscv_assembler.unknown_csr", {excerpt(word)}}, at);
        return number.constant;
    }

    std::int64_t read_fence_set() {
        if (fence_set_number(operands_.peek_word())) return *fence_set_number(operands_.take_word());
        return parse_constant(operands_, object_);
    }

    void read_expression(Slot slot) {
        written_.expression_index = written_.count;
        if (slot == Slot::offset && base_follows()) return;
        const std::string_view at = operands_.rest();
        const bool is_number = slot == Slot::number || slot == Slot::offset || slot == Slot::value;
        if (is_number && slot != Slot::value && operands_.accept("%")) return read_relocation();
        const SymbolEntry* symbol = object_.symbols.find(operands_.peek_word());
        if (is_number && register_number(operands_.peek_word()) && !(symbol && symbol->is_defined())) {
            const bool is_offset = slot == Slot::offset;
            return operands_.fail({is_offset ? "riscv_assembler.expected_base" : "riscv_assembler.expected_number",
                                   {excerpt(operands_.peek_word())}});
        }
        const Expression expression = written_.expression = parse_expression(operands_, object_);
        use_ = is_number ? Use::number : use_of(slot);
        if (slot == Slot::table_slot) indirection_ = Indirection::table;
        if (slot == Slot::thread_slot) indirection_ = Indirection::thread_table;
        if (!suits(slot, expression)) operands_.fail({"riscv_assembler.expected_base"}, at);
    }

    static bool suits(Slot slot, Expression expression) {
        const bool is_small = expression.constant >= -2048 && expression.constant < 2048;
        if (slot == Slot::small_constant) return expression.is_constant() && is_small;
        if (slot == Slot::constant) return expression.is_constant();
        return slot != Slot::address || !expression.is_constant();
    }

    Use use_of(Slot slot) const {
        if (slot == Slot::branch_target) return Use::branch;
        const bool discards_link = written_.spelling->slots == "xc" && written_.values[0] == reg::zero;
        if (slot == Slot::jump_target || discards_link) return Use::jump;
        return slot == Slot::call_target ? Use::call : Use::address;
    }

    // "%" name "(" expression ")"
    void read_relocation() {
        const std::string_view name = operands_.take_word();
        const auto* found = std::ranges::find(relocation_operators, lower_case(name), &RelocationOperator::name);
        if (found == std::end(relocation_operators)) {
            return operands_.fail({"riscv_assembler.unknown_operator", {excerpt(name)}}, name);
        }
        operands_.expect("(");
        written_.expression = parse_expression(operands_, object_);
        operands_.expect(")");
        written_.relocation = found->relocation;
        indirection_ = found->indirection;
        use_ = Use::address;
    }

    /// What must not happen for a spelling that turns out not to match.
    void commit(Origin origin) {
        const std::vector<Step>& steps = written_.spelling->steps;
        Expression& expression = written_.expression;
        const bool accesses = indirection_ == Indirection::none && use_ == Use::address && !steps.empty();
        const Element element = accesses ? element_of(steps.back().definition.opcode) : Element{};
        object_.symbols.note_use(expression, use_, origin, element);
        if (indirection_ >= Indirection::thread) expression = object_.thread_offset(expression);
        if (indirection_ == Indirection::table || indirection_ == Indirection::thread_table) {
            expression = object_.table_slot(expression, origin);
        }
    }

    Operands& operands_;
    Object& object_;
    Written written_;
    Use use_ = Use::none;
    Indirection indirection_ = Indirection::none;
};

} // namespace

Written match(const Spelling& spelling, Operands& operands, Object& object, Origin origin) {
    return Matcher(spelling, operands, object).run(origin);
}

std::optional<unsigned> register_named(std::string_view name) {
    return name.size() < 2 || name.size() > 4 ? std::nullopt : register_number(lower_case(name));
}

} // namespace stackglass::riscv
