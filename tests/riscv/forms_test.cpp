// Each form of assembly text runs, with the guesses that its author would expect.
#include "support/assembly.hpp"
#include "support/workspace.hpp"

#include <algorithm>
#include <gmock/gmock.h>

namespace stackglass::testing {
namespace {

using ::testing::HasSubstr;
using Kind = native::Symbol::Kind;

const std::string folder = "tests/programs/riscv/assembler/";

InputFile file_of(const std::string& name) {
    return {name, read_file(folder + name)};
}

std::string assumed(const Program& program, const std::string& key) {
    const auto found = std::ranges::find(program.assumptions, key, &Assumption::key);
    return found == program.assumptions.end() ? "(not listed)" : found->value;
}

class Compilers {
public:
    Compilers() { workspace.shell("mkdir gnu && : > gnu/stubs-ilp32d.h && : > gnu/stubs-ilp32.h"); }

    /// `command` has no file names.
    std::string listing(const std::string& command, const std::string& source) const {
        workspace.write("p.c", read_file(source));
        return workspace.shell(command + " -I. -S p.c -o -");
    }

    Workspace workspace;
};

const std::string gcc64 = "riscv64-linux-gnu-gcc";
const std::string gcc32 = gcc64 + " -march=rv32gc -mabi=ilp32d";
const std::string clang64 = "clang --target=riscv64-linux-gnu -isystem /usr/riscv64-linux-gnu/include";
const std::string clang32 = "clang --target=riscv32 -march=rv32im -mabi=ilp32 -isystem /usr/riscv64-linux-gnu/include";

void expect_sample_runs(const std::string& name, const std::string& listing) {
    const std::string stem = "tests/programs/c/" + name;
    const std::string input = std::filesystem::exists(stem + ".in") ? read_file(stem + ".in") : "";
    const Outcome outcome = outcome_of(setup_of(listing), input);
    EXPECT_EQ(outcome.output, read_file(stem + ".out")) << translate(outcome.stop.message);
    EXPECT_EQ(outcome.stop.reason, StopReason::finished);
}

const std::vector<std::string> samples{"bst_traversal",        "float_bits_union",  "grade_report_qsort",
                                       "linked_list_commands", "matrix_power_vla",  "palindrome_lines",
                                       "pointer_swap_basics",  "tiny_stack_machine"};

TEST(Forms, CompilersAtEveryLevel) {
    const Compilers compilers;
    std::size_t turn = 0;
    for (const std::string& compiler : {gcc64, gcc32, clang64, clang32}) {
        for (const char* options :
             {" -O0 -g -fPIC", " -O1 -fno-pic", " -O2 -g -fPIE", " -O3 -fno-pic -g", " -Os -fPIC -fcommon"}) {
            const std::string& name = samples[turn++ % samples.size()];
            SCOPED_TRACE(compiler + options + ' ' + name);
            expect_sample_runs(name, compilers.listing(compiler + options, "tests/programs/c/" + name + ".c"));
        }
    }
}

TEST(Forms, SharedProloguesAndEpilogues) {
    const Compilers compilers;
    for (std::size_t turn = 0; const std::string& compiler : {gcc64, gcc32}) {
        const std::string& name = samples[2 * turn++];
        const std::string listing =
            compilers.listing(compiler + " -Os -msave-restore", "tests/programs/c/" + name + ".c");
        EXPECT_THAT(listing, HasSubstr("__riscv_save_"));
        expect_sample_runs(name, listing);
    }
}

TEST(Forms, ConstructorsThreadLocalsWeakSymbolsAndJumpTables) {
    const Compilers compilers;
    compilers.workspace.write("p.c", read_file(folder + "features.c"));
    const std::string expected =
        compilers.workspace.shell(gcc64 + " p.c -o p && qemu-riscv64 -L /usr/riscv64-linux-gnu p");
    for (const std::string& command :
         {gcc64 + " -O2", gcc32 + " -fno-pic", clang64 + " -O2 -g", clang64 + " -fPIC -ftls-model=initial-exec"}) {
        EXPECT_EQ(outcome_of(setup_of(compilers.listing(command, folder + "features.c"))).output, expected) << command;
    }
}

/// Compiler Explorer keeps instructions, labels and data, and drops every other directive.
const std::string explorer_filter =
    R"( | grep -vP '^\s*\.(?!(string|asci[iz]|byte|half|[dh]?word|quad|[248]byte|zero|set)\s|L\w*[.\w]*:)|^\.Lfunc')";

TEST(Forms, CompilerExplorer) {
    const Compilers compilers;
    std::size_t turn = 0;
    for (const std::string& name : samples) {
        const std::string command = std::array{gcc64 + " -O2", gcc32, clang64 + " -O1"}[turn++ % 3];
        SCOPED_TRACE(command + ' ' + name);
        compilers.workspace.write("p.c", read_file("tests/programs/c/" + name + ".c"));
        const std::string listing = compilers.workspace.shell(command + " -fno-pic -I. -S p.c -o -" + explorer_filter);
        EXPECT_EQ(assembled(setup_of(listing))->form, "Compiler Explorer");
        expect_sample_runs(name, listing);
    }
}

TEST(Forms, CompilerExplorerDemangled) {
    const Workspace workspace;
    workspace.write("p.cpp", R"(
        namespace zoo { int legs = 4; }
        template <typename A, typename B> A larger(A a, B b) { return a < b ? b : a; }
        struct Cat { int age; int operator<<(int n) const { return age << n; } int operator()(int a, int b) { return a - b; } };
        int count() { static int calls; return ++calls; }
        int main() { Cat cat{3}; count(); return larger(zoo::legs, 2L) + (cat << 2) + cat(9, 4) + count(); })");
    const std::string status = workspace.shell("clang++ p.cpp -o p && ./p || echo $?");
    const std::string listing =
        workspace.shell("clang++ --target=riscv64 -S p.cpp -o -" + explorer_filter + " | c++filt");
    ASSERT_THAT(listing, HasSubstr("int larger<int, long>(int, long):"));
    EXPECT_EQ(outcome_of(setup_of(listing)).stop.exit_status, std::stoi(status));
}

TEST(Forms, SourceLinesAndLineKindsOfADebugListing) {
    const Compilers compilers;
    const std::string path = "tests/programs/c/pointer_swap_basics.c";
    const auto program =
        assembled({.files = {{"src/p.c", read_file(path)}, {"p.s", compilers.listing(gcc64 + " -g", path)}}});
    ASSERT_EQ(program->files.size(), 2U);
    EXPECT_EQ(program->files[1].role, TextFile::Role::source);
    const LinePosition start = program->code_at(program->image.entry)->source;
    EXPECT_THAT(program->files.at(start.file).lines.at(start.line - 1).text, HasSubstr("main("));
    for (const TextLine& line : program->files[0].lines) {
        const bool is_for_tools =
            line.text.contains(".cfi_") || line.text.contains(".uleb128") || line.text.starts_with(".LFB");
        EXPECT_TRUE(!is_for_tools || line.kind == LineKind::bookkeeping) << line.text;
        EXPECT_EQ(line.text.starts_with("\taddi"), line.kind == LineKind::instruction && line.text.contains("addi"))
            << line.text;
    }
}

TEST(Forms, Rars) {
    const Outcome outcome = outcome_of({.files = {file_of("rars_macros.asm"), file_of("rars_main.asm")}});
    EXPECT_EQ(outcome.output,
              std::to_string(0x10010004) + ", " + std::to_string(110 + 3 * 7) + ", " + std::to_string(0x1234));
    EXPECT_EQ(outcome.stop.exit_status, 3);
}

TEST(Forms, LinuxProgramAgainstQemu) {
    const Workspace workspace;
    workspace.write("p.s", read_file(folder + "linux_write.s"));
    const Outcome outcome = outcome_of({.files = {file_of("linux_write.s")}});
    EXPECT_EQ(outcome.output + std::to_string(outcome.stop.exit_status) + '\n',
              workspace.shell(gcc64 + " -nostdlib -static p.s -o p && qemu-riscv64 p || echo $?"));
}

TEST(Forms, GuessesAndTheirMemoryMaps) {
    struct Case {
        std::string text, environment, machine, registers, entry;
        Address text_address;
    };
    for (const Case& each : std::vector<Case>{
             {"main: li a7, 10\necall", "rars", "rv32", "zero", "main", 0x400000},
             {"first: nop\nmain: li a7, 93\necall", "rars", "rv32", "zero", "first", 0x400000},
             {"helper: ret\nmain: jal helper\nli a7, 10\necall", "rars", "rv32", "zero", "main", 0x400000},
             {".globl main\nnop\nmain: li a0 10\necall", "venus", "rv32", "zero", "main", 0},
             {"li a7, 31\necall", "ripes", "rv32", "zero", "0x0", 0},
             {".data\nx: .word 1\n.text\nf: lw a0, x", "rars", "rv32", "zero", "f", 0x400000},
             {"_start: li a0, 0x100000000\nli a7, 93\necall", "linux", "rv64", "zero", "_start", 0x10000},
             {"main: sd ra, 0(sp)\ncall puts", "linux", "rv64", "unknown", "main", 0x10000},
             {"add x5, x6, x7", "linux", "rv32", "unknown", "0x10000", 0x10000}}) {
        SCOPED_TRACE(each.text);
        const auto program = assembled(setup_of(each.text));
        EXPECT_EQ(assumed(*program, "environment"), each.environment);
        EXPECT_EQ(assumed(*program, "machine"), each.machine);
        EXPECT_EQ(assumed(*program, "registers"), each.registers);
        EXPECT_EQ(assumed(*program, "entry"), each.entry);
        EXPECT_EQ(program->code.front().address, each.text_address);
    }
}

TEST(Forms, EachSimulatorsAlignment) {
    auto setup = setup_of(".data\n.byte 1\nword: .word 2\n.byte 3\n.align 4\nlast: .byte 4\n.text\nlw a0 0 gp");
    for (const auto& [environment, word, last] : {std::tuple{"rars", 0x10010004U, 0x10010010U},
                                                  {"venus", 0x10000001U, 0x10000010U},
                                                  {"ripes", 0x10000001U, 0x10000008U}}) {
        setup.assume["environment"] = environment;
        const auto program = assembled(setup);
        EXPECT_EQ(program->image.symbol_named("word")->address, word) << environment;
        EXPECT_EQ(program->image.symbol_named("last")->address, last) << environment;
    }
}

TEST(Forms, APseudoInstructionShowsItsRealOnes) {
    const auto program = assembled(setup_of("addi a0, a0, 1\nli a0, 0x12345678\nseq a0, a1, a2"));
    std::vector<std::string> shown;
    for (const CodeEntry& entry : program->code) {
        shown.push_back(std::to_string(entry.listing.line) + (entry.expanded ? " > " : " ") +
                        program->disassemble(entry).text);
    }
    EXPECT_THAT(shown, ::testing::ElementsAre("1 addi a0, a0, 1", "2 > lui a0, 0x12345", "2 > addi a0, a0, 1656",
                                              "3 > sub a0, a1, a2", "3 > sltiu a0, a0, 1"));
}

TEST(Forms, VariablesHaveSizesAndElements) {
    const auto program = assembled(
        setup_of(".data\ntext: .string \"abc\"\n.align 3\nlist: .half 1, 2, 3\nend:\n.align 3\n"
                 "link: .word list\nreal: .word 0, 0x40040000\n.text\nmain: fld fa0, real, t0\nloop: j loop"));
    const auto shape_of = [&](std::string_view name) {
        const native::Symbol& symbol = *program->image.symbol_named(name);
        return std::tuple(symbol.kind, symbol.size, symbol.element_kind, symbol.element_size);
    };
    EXPECT_EQ(shape_of("text"), std::tuple(Kind::variable, 4U, ValueKind::character, 1));
    EXPECT_EQ(shape_of("list"), std::tuple(Kind::variable, 6U, ValueKind::integer, 2));
    EXPECT_EQ(shape_of("link"), std::tuple(Kind::variable, 4U, ValueKind::address, 4));
    EXPECT_EQ(shape_of("real"), std::tuple(Kind::variable, 8U, ValueKind::floating, 8));
    EXPECT_EQ(shape_of("main"), std::tuple(Kind::function, 12U, ValueKind::integer, 0));
    EXPECT_EQ(std::get<0>(shape_of("end")), Kind::label);
    EXPECT_EQ(std::get<0>(shape_of("loop")), Kind::label);
}

TEST(Forms, FilesKeepTheirLocalNamesApart) {
    const Outcome outcome = outcome_of(
        {.files = {
             {"a.s", ".globl main\n.data\nvalue: .word 30\n.text\nmain: lw a0, value\ntail add_own"},
             {"b.s", ".globl add_own\n.data\nvalue: .word 12\n.text\nadd_own: lw a1, value\nadd a0, a0, a1\nret"}}});
    EXPECT_EQ(outcome.stop.exit_status, 42);
}

TEST(Forms, AnUndefinedVariableIsMissingUntilItIsGiven) {
    auto setup = setup_of("la a0, s1\nlw a1, 4(a0)");
    const Outcome stopped = outcome_of(setup);
    EXPECT_EQ(stopped.stop.reason, StopReason::fault);
    EXPECT_THAT(translate(stopped.stop.message), HasSubstr("data.s1"));
    setup.assume["data.s1"] = "10, 20";
    EXPECT_EQ(outcome_of(setup).value_of("a1"), 20);
    setup.assume["data.s1"] = "twenty";
    EXPECT_THAT(refusal_of(setup), HasSubstr("cannot be \"twenty\""));
}

TEST(Forms, WhatCannotRunStopsOnlyWhenItIsReached) {
    for (const std::string line : {"vsetvli t0, a0, e32", "mret", "frobnicate a0", "...", "call absent",
                                   "addd a0, a0, a0", "addi a0, a0, 5000"}) {
        SCOPED_TRACE(line);
        auto setup = setup_of("beqz a0, over\n" + line + "\nover: li a1, 7");
        EXPECT_THAT(lines_of(assembled(setup)->warnings), ::testing::StartsWith("p.s:2:"));
        setup.set = {"a0=0"};
        EXPECT_EQ(outcome_of(setup).value_of("a1"), 7);
        setup.set = {"a0=1"};
        EXPECT_EQ(outcome_of(setup).stop.reason, StopReason::fault);
    }
}

TEST(Forms, TheEntryIsChosenByNameOrAddress) {
    auto setup = setup_of("first: li a0, 1\nret\nsquare(int):\nli a0, 2\nret");
    for (const char* entry : {"square", "square(int)", "0x10008", "10008"}) {
        setup.entry = entry;
        EXPECT_EQ(outcome_of(setup).value_of("a0"), 2) << entry;
    }
    setup.entry = "sqare";
    EXPECT_THAT(refusal_of(setup), HasSubstr("Did you mean square?"));
}

} // namespace
} // namespace stackglass::testing
