// math.h and the compiler's helpers against glibc and libgcc under qemu, through the programs of tests/programs/math.
#include "session/session.hpp"
#include "support/workspace.hpp"

#include <gtest/gtest.h>

#include <format>
#include <sstream>

namespace stackglass {
namespace {

/// The judge has a floating-point unit, so its flags are the hardware's. We run the same source for these.
constexpr std::string_view rv64gc = "-march=rv64gc -mabi=lp64d", rv64i = "-march=rv64i -mabi=lp64",
                           rv32i = "-march=rv32i -mabi=ilp32", rv32g = "-march=rv32g -mabi=ilp32d";

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string(text)};
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

class MathProgram {
public:
    MathProgram(std::string_view name, std::string_view options)
        : compile_(std::format("riscv64-linux-gnu-gcc -w -fno-builtin -fwrapv -I. {} {}", options,
                               std::filesystem::absolute(std::format("tests/programs/math/{}.c", name)).string())) {
        // The cross compiler's headers look for a list of missing functions for each ABI.
        workspace_.shell("mkdir gnu && touch gnu/stubs-lp64.h gnu/stubs-ilp32.h gnu/stubs-ilp32d.h");
        expected_ = lines_of(workspace_.shell(compile_ + " -static -lm -o judge && qemu-riscv64 judge"));
    }

    void check(std::string_view target, bool (*agree)(const std::string&, const std::string&)) const {
        const std::vector<std::string> actual = run(target);
        ASSERT_GT(expected_.size(), 1000);
        ASSERT_EQ(actual.size(), expected_.size()) << target;
        int failures = 0;
        for (std::size_t index = 0; index < actual.size() && failures < 40; ++index) {
            if (agree(actual[index], expected_[index])) continue;
            ADD_FAILURE() << target << "\nours:  " << actual[index] << "\nglibc: " << expected_[index];
            ++failures;
        }
    }

private:
    std::vector<std::string> run(std::string_view target) const {
        const std::string listing = workspace_.shell(std::format("{} {} -fno-pic -S -o -", compile_, target));
        const Result<Launch> started = launch({.files = {{"program.s", listing}}});
        if (!started) throw std::runtime_error(to_text(started.error().front()));
        const Stop stop = started->machine->run({});
        EXPECT_EQ(stop.reason, StopReason::finished) << translate(stop.message);
        return lines_of(started->console->output());
    }

    testing::Workspace workspace_;
    std::string compile_;
    std::vector<std::string> expected_;
};

bool identical(const std::string& ours, const std::string& theirs) {
    return ours == theirs;
}

unsigned __int128 encoding_of(std::string_view digits) {
    unsigned __int128 value = 0;
    for (const char digit : digits) value = value * 16 + std::stoi(std::string{digit}, nullptr, 16);
    return value;
}

/// The same but for the last bits of the result. glibc documents errors of several units for many of these.
bool close(const std::string& ours, const std::string& theirs) {
    if (ours == theirs) return true;
    const std::size_t start = ours.find(' ') + 1;
    if (start == 0 || ours.size() != theirs.size() || ours.ends_with("nan")) return false;
    if (ours.substr(0, start) != theirs.substr(0, start)) return false;
    const auto [low, high] = std::minmax({encoding_of(ours.substr(start)), encoding_of(theirs.substr(start))});
    if (ours.starts_with("powl") || ours.starts_with("exp10l")) return high - low <= 512;
    return high - low <= (ours.starts_with("lgamma") ? 8 : 3);
}

TEST(Math, ExactFunctionsMatchGlibc) {
    const MathProgram program("exact", "");
    program.check(rv64gc, identical);
    program.check(rv32i, identical);
}

TEST(Math, ElementaryFunctionsAreCloseToGlibc) {
    const MathProgram program("approximate", "");
    program.check(rv64gc, close);
    program.check(rv32g, close);
}

TEST(Helpers, MatchLibgccAndTheHardwareOnRv32) {
    const MathProgram program("operators", "");
    program.check(rv32i, identical);
    program.check(rv32g, identical);
}

TEST(Helpers, MatchLibgccAndTheHardwareOnRv64) {
    const MathProgram program("operators", "-DWITH_INT128");
    program.check(rv64i, identical);
    program.check(rv64gc, identical);
}

Stop run_fragment(const std::string& listing) {
    return launch({.files = {{"fragment.s", listing}}, .machine = "rv64"}).value().machine->run({});
}

TEST(Helpers, TrappedOverflowStopsAndNamesTheCause) {
    EXPECT_EQ(run_fragment("li a0, 0x7ffffffe\nli a1, 1\ncall __addvsi3\n").reason, StopReason::finished);
    EXPECT_EQ(run_fragment("li a0, 0x7fffffff\nli a1, 1\ncall __addvsi3\n").message.key, "math.trapped_overflow");
}

TEST(Math, AnAngleThatCannotBeReducedIsRefused) {
    EXPECT_EQ(run_fragment("li a0, 0\nli a1, 0x4100000000000000\ncall sinl\n").message.key, "math.angle_too_large");
}

} // namespace
} // namespace stackglass
