// Builds and runs small programs for the library's tests.
#pragma once

#include "session/session.hpp"
#include "support/workspace.hpp"

#include <gmock/gmock.h>
#include <stdexcept>

namespace stackglass::testing {

/// The cross compiler has no C library for RV32, and its headers only ask that this file exist.
inline std::string rv32_compiler(const std::string& architecture, const std::string& abi) {
    return "mkdir -p gnu && : > gnu/stubs-" + abi + ".h && riscv64-linux-gnu-gcc -I. -fno-pic -march=" + architecture +
           " -mabi=" + abi;
}

inline InputFile compile(const std::string& source, const std::string& options = "-O0 -fno-builtin") {
    const Workspace workspace;
    workspace.write("main.c", source);
    workspace.shell("riscv64-linux-gnu-gcc -w " + options + " -S main.c");
    return {"main.s", workspace.read("main.s")};
}

class Guest {
public:
    explicit Guest(const stackglass::Setup& setup, const RecordedInput& input = {.closed = true}) {
        auto started = launch(setup, input);
        if (!started) throw std::runtime_error(translate(started.error().front().message));
        launch_ = std::move(*started);
    }

    Machine& machine() { return *launch_.machine; }
    Console& console() { return *launch_.console; }
    std::string output() const { return std::string(launch_.console->output()); }

    Stop run() { return machine().run({.until_step = 500'000'000}); }

    /// Steps until the program stops, and expects the step that it cannot take to change nothing.
    Stop run_observed() {
        for (StepEffects effects;;) {
            const std::uint64_t digest = machine().digest();
            const std::string before = output();
            const Stop stop = machine().observe_step(effects);
            if (stop.reason > StopReason::finished) {
                EXPECT_EQ(machine().digest(), digest);
                EXPECT_EQ(output(), before);
                return stop;
            }
            if (!effects.explanation.empty()) {
                explained.push_back(effects);
                sentences.push_back(translate(effects.explanation));
                EXPECT_THAT(translate(effects.explanation, Language::korean),
                            ::testing::Not(::testing::ContainsRegex("\\{[0-9]\\}")));
            }
            if (stop.blocks()) return stop;
        }
    }

    /// The steps of `run_observed` that were explained, and their sentences.
    std::vector<StepEffects> explained;
    std::vector<std::string> sentences;

private:
    Launch launch_;
};

} // namespace stackglass::testing
