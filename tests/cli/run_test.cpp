#include "cli/command.hpp"

#include <nlohmann/json.hpp>

namespace stackglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Copies standard input to standard output through Linux's read and write.
constexpr std::string_view cat = R"(
        .bss
buffer: .zero 4096
        .text
        .globl _start
_start: li a0, 0
        la a1, buffer
        li a2, 4096
        li a7, 63
        ecall
        beqz a0, done
        mv a2, a0
        li a0, 1
        li a7, 64
        ecall
        j _start
done:   li a7, 93
        ecall
)";

std::string optional_file(std::filesystem::path path, const char* extension, const char* fallback = "") {
    return exists(path.replace_extension(extension)) ? read_file(path) : fallback;
}

class Run : public Command {
protected:
    void compile(const std::string& flags, std::string_view source) const {
        folder.write("main.c", source);
        folder.shell("mkdir -p gnu && : >gnu/stubs-ilp32d.h && riscv64-linux-gnu-gcc -I. main.c " + flags);
    }
};

TEST_F(Run, GivesEachSampleListingItsExpectedResult) {
    int count = 0;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator("tests/programs/riscv")) {
        if (path.extension() != ".s") continue;
        SCOPED_TRACE(path.string());
        const auto expected = nlohmann::json::parse(optional_file(path, ".json", "{}"));
        const Outcome outcome = call("run " + quoted(path), optional_file(path, ".in"));
        EXPECT_EQ(outcome.status, expected.value("status", 0)) << outcome.err;
        EXPECT_EQ(outcome.out, optional_file(path, ".out"));
        for (const auto& text : expected.value("stderr", std::vector<std::string>())) {
            EXPECT_THAT(outcome.err, HasSubstr(text));
        }
        ++count;
    }
    EXPECT_GE(count, 7);
}

TEST_F(Run, RunsCompiledPrograms) {
    for (const auto& [name, flags] :
         {std::pair{"linked_list_commands", "-march=rv32imafd -mabi=ilp32d -O2 -fno-pic -S"},
          {"grade_report_qsort", "-O1 -g -S"},
          {"float_bits_union", "-lm"}}) {
        const auto source = std::filesystem::path("tests/programs/c") / name += ".c";
        compile(std::string(flags) + " -o program", read_file(source));
        const Outcome outcome = call("run program", optional_file(source, ".in"));
        EXPECT_EQ(outcome.status, 0) << name << outcome.err;
        EXPECT_EQ(outcome.out, optional_file(source, ".out")) << name;
    }
}

TEST_F(Run, ComputesTheSameBitsAsTheNativeCommand) {
    compile("-S -o main.s", R"(#include <math.h>
        #include <stdio.h>
        int main(void) {
            for (double x = 0.1; x < 40; x *= 1.037)
                printf("%a %a %a %a %a %a %a %a %a %.17g\n", sin(x), cos(x), tan(x), exp(x), log(x), log2(x), pow(x, 2.7),
                       atan2(x, 3), (double)powf(x, 1.3f), cbrt(x));
            printf("%.6f\n", exp(1.0 + getchar() - EOF));
        })");
    const std::string output = call("run main.s").out;
    EXPECT_THAT(output, ::testing::EndsWith("\n2.718282\n"));
    EXPECT_EQ(output, folder.shell(native_command() + " run main.s </dev/null"));
}

TEST_F(Run, PassesOnTheExitStatusAndKeepsTheStreamsInOrder) {
    compile("-S -o main.s", R"(#include <stdio.h>
        int main(void) { printf("a\n"); fprintf(stderr, "b\n"); printf("c\n"); fprintf(stderr, "d\n"); return 256 + 42; })");
    const Outcome outcome = call("run main.s");
    EXPECT_EQ(outcome.status, 42);
    EXPECT_EQ(outcome.out, "a\nc\n");
    EXPECT_EQ(outcome.err, "b\nd\n");
    EXPECT_EQ(folder.shell(command() + " run main.s 2>&1 | cat"), "a\nb\nc\nd\n");
}

TEST_F(Run, CarriesMegabytesOfAnyBytesThroughSlowPipes) {
    std::string bytes;
    for (unsigned index = 0; index < 3'000'000; ++index) bytes += static_cast<char>(index * 7 + index / 251);
    folder.write("bytes", bytes);
    folder.write("cat.s", cat);
    EXPECT_TRUE(folder.shell("cat bytes | " + command() + " run cat.s | (sleep 0.3; cat)") == bytes);
}

TEST_F(Run, ShowsAPromptBeforeItReads) {
    compile("-S -o main.s", R"(#include <stdio.h>
        int main(void) { int n; puts("20"); scanf("%d", &n); return n + 1; })");
    // The answer is the prompt itself, so it can only come after it.
    const std::string talk = "mkfifo line && (timeout 60 " + command() + " run main.s <line; echo $? >status) | ";
    EXPECT_EQ(folder.shell(talk + "(read -r prompt; echo $prompt) >line; cat status"), "21\n");
}

TEST_F(Run, LeavesInputAloneIfTheProgramReadsNone) {
    folder.write("p.s", "li a0, 1\n");
    EXPECT_EQ(folder.shell("echo kept | (" + command() + " run p.s; cat)"), "kept\n");
}

TEST_F(Run, TakesAListingFromAPipe) {
    EXPECT_EQ(folder.shell("printf 'li a0, 7\\nli a7, 1\\necall\\n' | " + command() + " run /dev/stdin"), "7");
}

TEST_F(Run, ReportsAFaultAtItsLine) {
    folder.write("한글 이름.s", "li a0, 1\nli a1, 0x50000000\nlw a0, 0(a1)\n");
    expect_failure("run '한글 이름.s'", 70, "한글 이름.s:3:1: error: Read of 0x50000000");
    expect_failure("run '한글 이름.s' --language ko", 70, "세그먼트");
}

TEST_F(Run, ReportsAFaultInTheLibraryAtItsCall) {
    const std::string source = "#include <string.h>\nchar *none;\nint main(void) {\n  return strlen(none);\n}\n";
    compile("-g -S -o main.s", source);
    const std::string line = folder.shell("grep -n 'call.*strlen' main.s | cut -d: -f1 | tr -d '\\n'");
    expect_failure("run main.s", 70, "main.s:" + line + ":1: error: ");
    expect_failure("run main.s main.c", 70, "in main, at main.c:4");
    compile("-o main.elf", source);
    expect_failure("run main.elf", 70, "in main, at 0x");
}

TEST_F(Run, StopsAtTheStepLimit) {
    folder.write("loop.s", "loop: addi a0, a0, 1\nj loop\n");
    expect_failure("run loop.s --max-steps 1000001", 75, "loop.s:2:1: error: The run has reached its limit of 1000001");
    folder.write("two.s", "li a0, 1\nli a1, 2\n");
    EXPECT_EQ(call("run two.s --max-steps 2").status, 0);
    EXPECT_EQ(call("run two.s --max-steps 1").status, 75);
}

TEST_F(Run, AppliesItsOptions) {
    folder.write("p.s", "first: li a0, 9\nsecond: add a0, a0, a1\nli a7, 93\necall\n");
    EXPECT_EQ(call("run --set a1=1 --set a1=a1+2 p.s").status, 12);
    EXPECT_EQ(call("run p.s --entry second --set=a0=30 --set a1=4 --machine rv64").status, 34);
    EXPECT_EQ(call("run p.s --assume entry=second --set a0=5 --set a1=0").status, 5);
}

TEST_F(Run, RefusesBadInputWithItsPlace) {
    folder.write("bad.s", "li a0, 1\n  addi a0, a0\n");
    expect_failure("run missing.s", 65, "missing.s: error: There is no such file");
    expect_failure("run .", 65, "folder");
    expect_failure("run /dev/zero", 65, "16 MiB");
    EXPECT_THAT(call("run bad.s").err, StartsWith("bad.s:2:"));
    folder.write("empty.s", "");
    expect_failure("run empty.s", 65, "error: ");
}

TEST_F(Run, RefusesBadUsage) {
    folder.write("p.s", "li a0, 1\n");
    for (const auto& [arguments, cause] : {std::pair{"", "trace"},
                                           {"walk p.s", "walk"},
                                           {"run", "FILE"},
                                           {"run p.s --fast", "--fast"},
                                           {"run p.s --max-steps -1", "whole number"},
                                           {"run p.s --max-steps 1e3", "whole number"},
                                           {"run p.s --machine z80", "rv32"},
                                           {"run p.s --assume colour", "KEY=VALUE"},
                                           {"run p.s --assume colour=red", "colour"},
                                           {"run p.s --set zz=1", "zz"},
                                           {"state p.s", "--step"},
                                           {"trace p.s --format html", "markdown"},
                                           {"trace p.s --columns a0,zz", "zz"}}) {
        expect_failure(arguments, 64, cause);
    }
}

TEST_F(Run, ExplainsItself) {
    const Outcome help = call("--help");
    EXPECT_EQ(help.status, 0);
    for (const char* verb : {"run", "trace", "state", "link", "check"}) EXPECT_THAT(help.out, HasSubstr(verb));
    EXPECT_THAT(call("trace --help").out, HasSubstr("--columns"));
    EXPECT_THAT(call("--version").out, StartsWith("stackglass "));
}

TEST_F(Run, SaysSoWhenItsOutputIsLost) {
    folder.write("cat.s", cat);
    EXPECT_EQ(folder.shell("echo x | " + command() + " run cat.s >/dev/full; echo $?"), "74\n");
}

} // namespace
} // namespace stackglass::testing
