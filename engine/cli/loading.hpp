#pragma once

#include "cli/command.hpp"

#include <algorithm>

namespace stackglass::cli {

/// The value; or a Failure, which is one of usage if an option is at fault and not a file.
template <typename Value>
Value accepted(Result<Value> result) {
    if (result) return std::move(*result);
    const bool option_at_fault = std::ranges::all_of(result.error(), [](const Diagnostic& diagnostic) {
        return diagnostic.message.key.starts_with("assume.") || diagnostic.message.key.starts_with("watch.");
    });
    throw Failure{option_at_fault ? ExitStatus::usage : ExitStatus::refused, std::move(result.error())};
}

} // namespace stackglass::cli
