// Reads and runs assembly text as the command does.
#pragma once

#include "riscv/program.hpp"
#include "session/registry.hpp"
#include "session/session.hpp"

#include <stdexcept>

namespace stackglass::testing {

inline Setup setup_of(std::string text) {
    return {.files = {{"p.s", std::move(text)}}};
}

inline std::string lines_of(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += to_text(diagnostic) + '\n';
    return text;
}

/// Throws with the diagnostics if the input is refused.
inline std::shared_ptr<const riscv::Program> assembled(const Setup& setup) {
    const auto program = read_program(setup);
    if (!program) throw std::runtime_error(lines_of(program.error()));
    return std::static_pointer_cast<const riscv::Program>(*program);
}

/// The diagnostics as the command prints them; empty if the input is not refused.
inline std::string refusal_of(const Setup& setup) {
    const auto program = read_program(setup);
    return program ? "" : lines_of(program.error());
}

struct Outcome {
    std::string output;
    Stop stop;
    std::unique_ptr<Machine> machine;

    std::int64_t value_of(std::string_view name) const {
        return static_cast<std::int32_t>(*machine->read(*machine->find(name)));
    }
};

inline Outcome outcome_of(const Setup& setup, std::string_view input = {}) {
    auto start = launch(setup, {.pieces = std::vector(input.empty() ? 0 : 1, std::string(input)), .closed = true});
    if (!start) throw std::runtime_error(lines_of(start.error()));
    const Stop stop = start->machine->run({.until_step = 100'000'000});
    return {std::string(start->console->output()), stop, std::move(start->machine)};
}

} // namespace stackglass::testing
