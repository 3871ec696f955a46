#include "native/assembler/expander.hpp"

#include "core/limits.hpp"

#include <algorithm>
#include <numeric>

namespace stackglass::native::assembler {
namespace {

using listing::lower_case;

/// Of text read and produced. Expansion can double it at every level.
constexpr std::uint64_t most_bytes = 4 * limits::input_bytes;

std::string directive_of(const Statement& statement) {
    return statement.is_directive() ? lower_case(statement.name) : std::string();
}

/// The directive that closes the block which `name` opens; empty if it opens none.
std::string_view closer_of(std::string_view name) {
    if (name.starts_with(".if")) return ".endif";
    if (name == ".rept" || name == ".irp" || name == ".irpc") return ".endr";
    return name == ".macro" ? ".endm" : "";
}

bool closes(std::string_view name, std::string_view closer) {
    return name == closer || (closer == ".endm" && (name == ".end_macro" || name == ".endmacro"));
}

bool is_else(std::string_view name) {
    return name == ".else" || name == ".elseif";
}

std::string_view file_named_by(const Statement& statement) {
    const std::string_view name = unquoted(statement.operands);
    return name.starts_with('<') && name.ends_with('>') ? name.substr(1, name.size() - 2) : name;
}

/// The numeric conditions, by what follows ".if".
std::optional<bool> compare_with_zero(std::string_view test, std::int64_t value) {
    if (test.empty() || test == "ne") return value != 0;
    if (test == "eq") return value == 0;
    if (test == "gt" || test == "le") return (value > 0) == (test == "gt");
    if (test == "lt" || test == "ge") return (value < 0) == (test == "lt");
    return std::nullopt;
}

} // namespace

std::set<std::size_t> Expander::sources_named_by(std::string_view directive) const {
    std::set<std::size_t> named;
    for (const Source& source : assembly_.sources) {
        for (const Statement& statement : source.statements) {
            if (directive_of(statement) != directive) continue;
            if (const auto index = source_named(file_named_by(statement))) named.insert(*index);
        }
    }
    return named;
}

void Expander::read_files() {
    std::set<std::size_t> included = sources_named_by(".include");
    if (included.size() == assembly_.sources.size()) included.erase(0);
    // Venus puts a file before those that it imports, and starts at its first instruction.
    const std::set<std::size_t> imported = sources_named_by(".import");
    std::vector<std::size_t> order(assembly_.sources.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t index) { return !imported.contains(index); });
    for (const std::size_t index : order) {
        const std::vector<Statement>& statements = assembly_.sources[index].statements;
        if (included.contains(index) || statements.empty()) continue;
        macros_.clear();
        replacements_.clear();
        leaving_macro_ = leaving_file_ = false;
        pass_.begin_file();
        run(statements, statements.front());
    }
}

void Expander::run(Statements statements, const Statement& cause) {
    if (depth_ == limits::nesting) {
        return assembly_.report.abandon(cause.origin,
                                        {{"assembler.nested_too_deep", {std::to_string(limits::nesting)}}});
    }
    ++depth_;
    while (!statements.empty() && !leaving_macro_ && !leaving_file_ && count(statements[0])) {
        statements = statements.subspan(std::min(run_first(statements), statements.size()));
    }
    --depth_;
}

std::size_t Expander::run_first(Statements statements) {
    const Statement& statement = statements[0];
    const std::string name = statement.kind == Statement::Kind::operation ? lower_case(statement.name) : "";
    if (name.starts_with(".if")) return choose_branch(statements);
    if (name == ".macro") return define_macro(statements);
    if (closer_of(name) == ".endr") return repeat(statements, name);
    if (name == ".eqv" || name == ".define") {
        define_replacement(statement, false);
    } else if (const std::string text = with_replacements(statement.text); !text.empty()) {
        if (!charge(statement, text.size())) return 1;
        std::vector<Statement> replaced;
        split_statements(assembly_.object.keep(text), statement.origin, replaced);
        for (Statement& each : replaced) {
            each.rewritten = true;
            each.tentative = statement.tentative;
            run_simple(each, each.kind == Statement::Kind::operation ? lower_case(each.name) : "");
        }
    } else {
        run_simple(statement, name);
    }
    return 1;
}

void Expander::run_simple(const Statement& statement, const std::string& name) {
    if (call_macro(statement, name)) return;
    if (name == ".equ" || name == ".set") return define_replacement(statement, true);
    if (name == ".include" || name == ".import") return include(statement, name == ".include");
    if (name == ".exitm") {
        leaving_macro_ = true;
    } else if (name == ".end") {
        leaving_file_ = statement.operands.empty();
    } else if (name == ".purgem") {
        macros_.erase(lower_case(statement.operands));
    } else if (name == ".endif" || name == ".endr" || closes(name, ".endm") || is_else(name)) {
        assembly_.report.error(statement.origin, {{"assembler.unopened_block", {name}}});
    } else {
        pass_.read(statement, name);
    }
}

Expander::Block Expander::block_after(Statements statements, std::string_view family, bool stops_at_else) {
    unsigned nested = 0;
    for (std::size_t index = 1; index < statements.size(); ++index) {
        const std::string name = directive_of(statements[index]);
        if (nested == 0 && (closes(name, family) || (stops_at_else && is_else(name)))) {
            byte_count_ += index;
            return {statements.subspan(1, index - 1), &statements[index]};
        }
        if (closer_of(name) == family) ++nested;
        if (closes(name, family)) --nested;
    }
    const std::string closer = family == ".endm" ? ".endm (.end_macro)" : std::string(family);
    assembly_.report.abandon(statements[0].origin,
                             {{"assembler.unclosed_block", {excerpt(statements[0].name), closer}}});
    return {};
}

std::size_t Expander::choose_branch(Statements statements) {
    bool taken = false;
    for (std::size_t at = 0;;) {
        const Block branch = block_after(statements.subspan(at), ".endif", true);
        if (!branch.closer) return statements.size();
        if (!taken && holds(statements[at])) {
            taken = true;
            run(branch.body, statements[at]);
        }
        at += branch.body.size() + 1;
        if (directive_of(*branch.closer) == ".endif") return at + 1;
    }
}

bool Expander::holds(const Statement& condition) {
    const std::string name = directive_of(condition);
    if (name == ".else") return true;
    const std::string test = name.substr(name.find("if") + 2);
    if (test == "def" || test == "ndef" || test == "notdef") {
        const SymbolEntry* symbol = assembly_.object.symbols.find(condition.operands);
        return ((symbol && symbol->is_defined()) || replacements_.contains(condition.operands)) == (test == "def");
    }
    if (test == "b" || test == "nb") return condition.operands.empty() == (test == "b");
    if (test == "c" || test == "nc" || test == "eqs" || test == "nes") {
        std::vector<std::string_view> texts = split_arguments(condition.operands);
        texts.resize(2);
        return (texts[0] == texts[1]) != test.starts_with('n');
    }
    if (compare_with_zero(test, 0)) return *compare_with_zero(test, constant_of(condition));
    assembly_.report.error(condition.origin, {{"assembler.unknown_directive", {excerpt(name)}}});
    return false;
}

std::size_t Expander::define_macro(Statements statements) {
    const Block block = block_after(statements, ".endm");
    if (!block.closer) return statements.size();
    byte_count_ += block.body.size_bytes();
    if (auto macro = Macro::define(statements[0].operands, block.body, directive_of(*block.closer) == ".end_macro")) {
        auto& overloads = macros_[lower_case(macro->name)];
        std::erase_if(overloads,
                      [&](const auto& other) { return other->parameters.size() == macro->parameters.size(); });
        pass_.note_macro(macro->name);
        overloads.push_back(std::make_shared<const Macro>(std::move(*macro)));
    } else {
        assembly_.report.error(statements[0].origin, macro.error());
    }
    return block.body.size() + 2;
}

std::size_t Expander::repeat(Statements statements, std::string_view directive) {
    const Statement& header = statements[0];
    const Block block = block_after(statements, ".endr");
    if (directive == ".rept") {
        for (std::int64_t left = constant_of(header); left > 0 && count(header); --left) run(block.body, header);
        return block.body.size() + 2;
    }
    Operands operands(header.operands);
    const std::string_view name = operands.take_word();
    operands.next_operand();
    std::vector<std::string_view> values;
    if (directive == ".irp") values = split_arguments(operands.rest());
    for (std::string_view rest = unquoted(operands.rest()); directive == ".irpc" && !rest.empty();) {
        const auto size =
            std::ranges::find_if(rest.substr(1), [](char c) { return (c & 0xc0) != 0x80; }) - rest.begin();
        rest.remove_prefix(values.emplace_back(rest.substr(0, size)).size());
    }
    if (values.empty()) values.emplace_back();
    for (const std::string_view value : values) {
        if (count(header)) run_copy(block.body, {{name, std::string(unquoted(value))}}, false, nullptr);
    }
    return block.body.size() + 2;
}

bool Expander::call_macro(const Statement& call, const std::string& name) {
    const auto found = macros_.find(name);
    if (found == macros_.end()) return false;
    Problem mismatch;
    for (const std::shared_ptr<const Macro>& overload : found->second) {
        // The body may redefine or purge the macro while it runs.
        const std::shared_ptr<const Macro> macro = overload; // NOLINT(performance-unnecessary-copy-initialization)
        if (!charge(call, call.text.size() + macro->parameters.size() + macro->body.size())) return true;
        const Outcome<Replacements> bound = macro->bind(call, calls_);
        if (bound) {
            ++calls_;
            run_copy(macro->body, *bound, macro->rars, &call);
            leaving_macro_ = false;
            return true;
        }
        mismatch = bound.error();
    }
    if (assembly_.target.standing_of(name) == Target::Standing::supported) return false;
    if (!call.tentative) assembly_.report.error(call.origin, mismatch);
    return true;
}

/// RARS's .eqv replaces text. Any other definition does so only when it names a register.
void Expander::define_replacement(const Statement& statement, bool only_registers) {
    Operands operands(statement.operands);
    const std::string_view name = operands.take_word();
    const bool has_comma = operands.accept(",");
    std::string text = with_replacements(operands.rest());
    if (text.empty()) text = operands.rest();
    if (!charge(statement, text.size())) return;
    const bool is_expression = has_comma && text.find_first_of("+-*/|&<>", 1) != std::string::npos && text[0] != '"';
    if (name.empty() || text.empty() || (only_registers && !assembly_.target.is_register(text))) {
        return pass_.read(statement, ".set");
    }
    replacements_[name] = is_expression ? '(' + text + ')' : text;
}

void Expander::include(const Statement& statement, bool expands) {
    const std::string_view name = file_named_by(statement);
    const std::optional<std::size_t> index = source_named(name);
    if (!index)
        return assembly_.report.abandon(statement.origin, {{"assembler.include_missing", {excerpt(name)}}, name});
    if (expands) run(assembly_.sources[*index].statements, statement);
}

void Expander::run_copy(Statements body, const Replacements& replacements, bool words, const Statement* call) {
    std::vector<Statement> copy;
    for (const Statement& original : body) {
        std::string text = (words ? replace_words : replace_escaped)(original.text, replacements, most_bytes);
        byte_count_ += text.size() + original.text.size() + sizeof(Statement);
        if (byte_count_ > most_bytes && !charge(call ? *call : original, 0)) return;
        const std::size_t first = copy.size();
        split_statements(assembly_.object.keep(std::move(text)), {}, copy);
        for (Statement& statement : std::span(copy).subspan(first)) {
            statement.origin = (call ? *call : original).origin;
            statement.rewritten = true;
            statement.tentative = original.tentative;
        }
    }
    if (!copy.empty()) run(copy, copy.front());
}

/// Empty if nothing in `text` is to be replaced.
std::string Expander::with_replacements(std::string_view text) const {
    if (replacements_.empty()) return {};
    std::string replaced = replace_words(text, replacements_, most_bytes);
    return replaced == text ? std::string() : replaced;
}

std::int64_t Expander::constant_of(const Statement& statement) {
    const std::string replaced = with_replacements(statement.operands);
    if (!charge(statement, replaced.size())) return 0;
    Operands operands(replaced.empty() ? statement.operands : assembly_.object.keep(replaced));
    const std::int64_t value = parse_constant(operands, assembly_.object);
    operands.expect_end();
    if (operands.problem()) assembly_.report.error(statement.origin, *operands.problem());
    return value;
}

bool Expander::count(const Statement& statement) {
    ++statement_count_;
    return charge(statement, statement.text.size());
}

bool Expander::charge(const Statement& statement, std::size_t bytes) {
    byte_count_ += bytes;
    if (statement_count_ > limits::statements || byte_count_ > most_bytes || assembly_.object.is_overfull()) {
        assembly_.report.abandon(statement.origin,
                                 {{"assembler.too_many_statements", {std::to_string(limits::statements)}}});
    }
    return !assembly_.report.abandoned();
}

std::optional<std::size_t> Expander::source_named(std::string_view name) const {
    const auto found = std::ranges::find(assembly_.sources, base_name(name),
                                         [](const Source& source) { return base_name(source.listing.file.name); });
    if (found == assembly_.sources.end()) return std::nullopt;
    return static_cast<std::size_t>(found - assembly_.sources.begin());
}

} // namespace stackglass::native::assembler
