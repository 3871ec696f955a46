// What is wrong with a user's input, and where.
#pragma once

#include "core/message.hpp"

#include <expected>

namespace stackglass {

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
    Message message;
    std::string file;         ///< Empty when no one file is at fault.
    std::uint32_t line = 0;   ///< From 1, in the text as the user gave it; 0 for the whole file.
    std::uint32_t column = 0; ///< From 1, in code points; 0 for the whole line.
    Severity severity = Severity::error;
};

using Diagnostics = std::vector<Diagnostic>;

template <typename T>
using Result = std::expected<T, Diagnostics>;

inline std::unexpected<Diagnostics> refuse(Diagnostic diagnostic) {
    return std::unexpected(Diagnostics{std::move(diagnostic)});
}

/// "file:line:column: error: what, and what to do"
std::string to_text(const Diagnostic& diagnostic, Language language = Language::english);

} // namespace stackglass
