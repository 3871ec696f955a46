// The habits of course programs, and fragments as textbooks and blogs print them.
#include "support/assembly.hpp"

#include <gmock/gmock.h>

namespace stackglass::testing {
namespace {

using ::testing::HasSubstr;

Outcome run(const std::string& text, std::vector<std::string> set = {}) {
    Setup setup = setup_of(text);
    setup.set = std::move(set);
    return outcome_of(setup);
}

TEST(Coursework, ACommaMayFollowTheMnemonic) {
    EXPECT_EQ(run("li, a0, 36\nli, a7, 1\necall").output, "36");
}

TEST(Coursework, VenusDefinesConstantsInLowerCase) {
    EXPECT_EQ(run("#define print_int 1\n#define the answer\nthe: li a0 print_int\nli a1 42\necall").output, "42");
}

TEST(Coursework, VenusMayComputeInA7) {
    EXPECT_EQ(run("li a0 1\nli a1 2\necall\nli a7 4\nadd a1 a7 a7\nli a0 1\necall\nli a0 10\necall").output, "28");
    EXPECT_EQ(run("li a7 1\nli a0 1\necall\nli a0 4\necall\nli a0 10\necall").output, "1410");
}

TEST(Coursework, TheMainFileNeedNotComeFirst) {
    const stackglass::Setup venus{.files = {{"a.s", ".globl quit\nquit: li a0 10\necall"},
                                            {"b.s", ".import a.s\nli a0 1\nli a1 5\necall\nj quit"}}};
    const stackglass::Setup rars{
        .files = {{"a.s", ".globl quit\nquit: li a7 10\necall"}, {"b.s", "main: li a7 1\nli a0 5\necall\nj quit"}}};
    EXPECT_EQ(outcome_of(venus).output, "5");
    EXPECT_EQ(outcome_of(rars).output, "5");
}

TEST(Coursework, DataIsWhereTheProgramAddressesIt) {
    for (const std::string upper : {"0x10000", "0x10010"}) {
        EXPECT_EQ(run(".data\nx: .word 7\n.text\nlui t0, " + upper + "\nlw a0, 0(t0)\nli a7, 1\necall").output, "7");
    }
}

TEST(Coursework, RarsHasMemoryInTheHeapAndAboveTheStackPointer) {
    EXPECT_EQ(
        run("li t0, 0x10040000\nli t1, 5\nsw t1, 0(t0)\nlw t2, 0(t0)\nsw t2, 8(sp)\nlw a0, 8(sp)\nli a7, 1\necall")
            .output,
        "5");
}

TEST(Coursework, ADialogThatWaitsShowsItsQuestion) {
    const auto start = launch(setup_of(".data\nq: .string \"Age?\"\n.text\nla a0, q\nli a7, 51\necall"));
    const Stop stop = start->machine->run({.until_step = 100});
    EXPECT_EQ(stop.reason, StopReason::input);
    EXPECT_THAT(translate(stop.message), HasSubstr("Age?"));
}

TEST(Fragments, KeepATextbooksAddresses) {
    const Outcome outcome = run("0x0300 start: jal simple\n0x0304 j done\n...\n"
                                "0x051c simple: auipc a0, 0\n0x0520 jr ra\n0x0524 done: nop");
    EXPECT_EQ(outcome.stop.reason, StopReason::finished);
    EXPECT_EQ(outcome.value_of("a0"), 0x51c);
    EXPECT_EQ(outcome.value_of("ra"), 0x304);
    EXPECT_EQ(run("80000 nop\n80004 auipc x5, 0").value_of("X5"), 80004);
}

TEST(Fragments, GetThePrologueThatWasCutOff) {
    const std::string body =
        "sw a0,-20(s0)\nlw a5,-20(s0)\nadd a0,a5,a5\nlw ra,28(sp)\nlw s0,24(sp)\naddi sp,sp,32\njr ra";
    const Outcome outcome = run(body, {"a0=21"});
    EXPECT_EQ(outcome.stop.reason, StopReason::finished);
    EXPECT_EQ(outcome.value_of("a0"), 42);
    EXPECT_EQ(run("sw a0, 64(sp)\nlw a1, 64(sp)", {"a0=3"}).value_of("a1"), 3);
}

TEST(Fragments, HaveATextbookProcessorsDataMemory) {
    EXPECT_EQ(run("addi x3, x0, 12\nsw x3, 84(x3)\nlw x5, 96(x0)").value_of("x5"), 12);
    EXPECT_EQ(run("sw x3, 0(x0)").stop.reason, StopReason::fault);
}

TEST(Fragments, HaveTheirStackWhereverSpPoints) {
    const std::string push = "addi sp, sp, -16\nsw a0, 12(sp)\nlw a1, 12(sp)";
    for (const std::string top : {"1000", "0x1000", "0x10000", "0x80000", "0x80010000"}) {
        EXPECT_EQ(run(push, {"a0=3", "sp=" + top}).value_of("a1"), 3) << top;
        EXPECT_EQ(run("li sp, " + top + '\n' + push, {"a0=3"}).value_of("a1"), 3) << top;
    }
}

TEST(Fragments, SayHowToGetMemory) {
    EXPECT_THAT(translate(run("sw a0, 96(a1)", {"a1=0x2000"}).stop.message), HasSubstr("*0x2060="));
    EXPECT_EQ(run("sw a0, 96(a1)", {"a1=0x2000", "*0x2060=0"}).stop.reason, StopReason::finished);
}

TEST(Fragments, TakeFloatingArgumentsInThePrecisionThatTheyRead) {
    const std::string code = "fcvt.d.s fa0, fa0\nfmul.d fa0, fa0, fa1\nfcvt.w.d a0, fa0";
    EXPECT_EQ(run(code, {"fa0=1.5", "fa1=4"}).value_of("a0"), 6);
}

TEST(Fragments, HaveDataInBase64) {
    EXPECT_EQ(run(".LC0: .base64 \"+/8BAg==\"\nlw a0, .LC0").value_of("a0"), 0x0201fffb);
}

} // namespace
} // namespace stackglass::testing
