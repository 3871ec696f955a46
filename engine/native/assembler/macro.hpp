// Macros of both schools: GNU's, with \name parameters, and RARS's, with %name parameters and labels of their own.
#pragma once

#include "native/assembler/operands.hpp"

#include <span>
#include <unordered_map>

namespace stackglass::native::assembler {

using Replacements = std::unordered_map<std::string_view, std::string>;

struct Macro {
    struct Parameter {
        std::string_view name;
        std::string_view default_value;
        bool required = false;
        bool takes_rest = false;
    };

    std::string_view name;
    std::vector<Parameter> parameters;
    std::vector<Statement> body;
    bool rars = false;

    /// `header` is what follows .macro.
    static Outcome<Macro> define(std::string_view header, std::span<const Statement> body, bool rars);

    /// What to replace in the body for one call. `serial` numbers the call.
    Outcome<Replacements> bind(const Statement& call, std::size_t serial) const;
};

/// Splits at commas, and at blanks that are not beside an operator.
std::vector<std::string_view> split_arguments(std::string_view text);

// Each stops growing soon after `most` bytes.

/// Replaces \name, inside strings too, and drops the separator \().
std::string replace_escaped(std::string_view text, const Replacements& replacements, std::size_t most);
/// Replaces whole words, with or without a leading %, outside strings.
std::string replace_words(std::string_view text, const Replacements& replacements, std::size_t most);

} // namespace stackglass::native::assembler
