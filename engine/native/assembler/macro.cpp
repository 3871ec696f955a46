#include "native/assembler/macro.hpp"

#include <algorithm>

namespace stackglass::native::assembler {
namespace {

using listing::trimmed;

/// RARS allows parentheses around a macro's parameters and arguments.
std::string_view without_parentheses(std::string_view text) {
    return text.starts_with('(') && text.ends_with(')') ? text.substr(1, text.size() - 2) : text;
}

/// Whether the blanks between `before` and `after` lie inside an expression. "a - b" is one argument; "a -b" is two.
bool joins(std::string_view before, std::string_view after) {
    constexpr std::string_view operators = "+-*/|&^<>=";
    if (after.empty() || after[0] == ',' || operators.contains(before.back())) return true;
    return operators.contains(after[0]) && (after[0] != '-' || (after.size() > 1 && is_blank(after[1])));
}

std::size_t argument_size(std::string_view text) {
    int depth = 0;
    std::size_t at = 0;
    for (; at < text.size() && (depth > 0 || text[at] != ','); at += literal_size(text.substr(at))) {
        const bool starts_gap = depth <= 0 && is_blank(text[at]) && !is_blank(text[at - 1]);
        if (starts_gap && !joins(text.substr(0, at), trimmed(text.substr(at)))) break;
        depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    }
    return at;
}

/// "name", "name=default", "name:req" or "name:vararg"
Macro::Parameter parameter_of(std::string_view text) {
    const std::size_t equals = text.find('=');
    return {.name = trimmed(text.substr(0, text.find_first_of(":="))),
            .default_value = equals == std::string_view::npos ? "" : unquoted(trimmed(text.substr(equals + 1))),
            .required = text.ends_with(":req"),
            .takes_rest = text.ends_with(":vararg")};
}

Problem wrong_count(const Macro& macro, std::size_t given) {
    return {{"assembler.macro_arguments",
             {excerpt(macro.name), std::to_string(macro.parameters.size()), std::to_string(given)}}};
}

Outcome<Replacements> bind_rars(const Macro& macro, const Statement& call, std::size_t serial) {
    const auto arguments = split_arguments(without_parentheses(call.operands));
    if (arguments.size() != macro.parameters.size()) return std::unexpected(wrong_count(macro, arguments.size()));
    Replacements bound;
    for (std::size_t index = 0; index < arguments.size(); ++index)
        bound[macro.parameters[index].name] = arguments[index];
    for (const Statement& statement : macro.body) {
        if (statement.kind != Statement::Kind::label || is_digit(statement.text[0])) continue;
        bound.try_emplace(statement.name, std::string(statement.name) + "_M" + std::to_string(serial));
    }
    return bound;
}

Outcome<Replacements> bind_gnu(const Macro& macro, const Statement& call, std::size_t serial) {
    Replacements bound{{"@", std::to_string(serial)}};
    for (const Macro::Parameter& parameter : macro.parameters) bound[parameter.name] = parameter.default_value;
    const auto arguments = split_arguments(call.operands);
    auto next = macro.parameters.begin();
    for (const std::string_view argument : arguments) {
        if (const Macro::Parameter named = parameter_of(argument);
            argument.contains('=') && bound.contains(named.name)) {
            bound[named.name] = named.default_value;
        } else if (next == macro.parameters.end()) {
            return std::unexpected(wrong_count(macro, arguments.size()));
        } else if (next->takes_rest) {
            bound[next->name] = call.operands.substr(static_cast<std::size_t>(argument.data() - call.operands.data()));
            break;
        } else if (const std::string_view name = next++->name; !argument.empty()) {
            bound[name] = unquoted(argument);
        }
    }
    const auto is_lacking = [&](const Macro::Parameter& each) { return each.required && bound[each.name].empty(); };
    if (std::ranges::any_of(macro.parameters, is_lacking)) return std::unexpected(wrong_count(macro, arguments.size()));
    return bound;
}

} // namespace

Outcome<Macro> Macro::define(std::string_view header, std::span<const Statement> body, bool rars) {
    Operands operands(header);
    Macro macro{.name = operands.take_word(), .body = {body.begin(), body.end()}, .rars = rars};
    if (macro.name.empty()) return std::unexpected(Problem{{"assembler.expected_name"}, header});
    operands.next_operand();
    for (const std::string_view text : split_arguments(without_parentheses(operands.rest()))) {
        macro.parameters.push_back(parameter_of(text));
        macro.rars = macro.rars || text.starts_with('%');
    }
    return macro;
}

Outcome<Replacements> Macro::bind(const Statement& call, std::size_t serial) const {
    return (rars ? bind_rars : bind_gnu)(*this, call, serial);
}

std::vector<std::string_view> split_arguments(std::string_view text) {
    std::vector<std::string_view> arguments;
    for (Operands operands(text); !operands.at_end(); operands.next_operand()) {
        arguments.push_back(trimmed(operands.take(argument_size(operands.rest()))));
    }
    return arguments;
}

std::string replace_escaped(std::string_view text, const Replacements& replacements, std::size_t most) {
    std::string result;
    while (!text.empty() && result.size() <= most) {
        std::size_t size = text.starts_with("\\\\") ? 2 : 1;
        const std::string_view name = text[0] != '\\'           ? ""
                                      : text.starts_with("\\@") ? "@"
                                                                : leading_word(text.substr(1));
        if (text.starts_with("\\()")) {
            size = 3;
        } else if (const auto found = name.empty() ? replacements.end() : replacements.find(name);
                   found != replacements.end()) {
            result += found->second;
            size += name.size();
        } else {
            result += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    return result;
}

std::string replace_words(std::string_view text, const Replacements& replacements, std::size_t most) {
    std::string result;
    while (!text.empty() && result.size() <= most) {
        const std::size_t sigil = text[0] == '%' ? 1 : 0;
        const std::size_t size = std::max(sigil + leading_word(text.substr(sigil)).size(), literal_size(text));
        const auto found = replacements.find(text.substr(0, size));
        result += found == replacements.end() ? text.substr(0, size) : found->second;
        text.remove_prefix(size);
    }
    return result;
}

} // namespace stackglass::native::assembler
