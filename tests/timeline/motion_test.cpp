#include "support/sessions.hpp"

#include <gtest/gtest.h>
#include <random>

namespace stackglass::testing {
namespace {

using enum Motion;
using enum Direction;

const std::string factorial = R"(main:   li   a0, 4
        call fact
        li   a7, 1
        ecall
        li   a7, 10
        ecall
fact:   addi sp, sp, -16
        sw   ra, 12(sp)
        sw   a0, 8(sp)
        li   t0, 1
        ble  a0, t0, done
        addi a0, a0, -1
        jal  fact
        lw   t0, 8(sp)
        mul  a0, a0, t0
done:   lw   ra, 12(sp)
        addi sp, sp, 16
        ret
)";

const std::string echo_sum = R"(        li   a7, 5
        ecall
        mv   t0, a0
        ecall
        add  a0, a0, t0
        li   a7, 1
        ecall
)";

void break_at(Session& session, std::uint32_t line) {
    session.timeline().toggle_breakpoint(session.program().code_on({0, line})->address);
}

TEST(Motion, OverTakesAWholeLineAndItsCallBothWays) {
    const auto session = open_session(listing(factorial));
    const std::uint64_t at_call = go(*session, over).step;
    EXPECT_EQ(go(*session, over).listing.line, 3U);
    EXPECT_EQ(session->evaluate_column("a0"), "24");
    EXPECT_EQ(go(*session, over, backward).step, at_call);
}

TEST(Motion, OutLeavesOnlyTheCurrentCall) {
    const auto session = open_session(listing(factorial));
    EXPECT_EQ(go_to_line(*session, 10, 3).frames.size(), 4U);
    const Scene after = go(*session, out);
    EXPECT_EQ(after.listing.line, 14U);
    EXPECT_EQ(after.frames.size(), 3U);
    const Scene& before = go(*session, out, backward);
    EXPECT_EQ(before.listing.line, 13U);
    EXPECT_EQ(before.frames.size(), 2U);
}

TEST(Motion, ABreakpointInsideACallStopsOver) {
    const auto session = open_session(listing(factorial));
    break_at(*session, 15);
    go(*session, over);
    EXPECT_EQ(go(*session, over).frames.size(), 4U);
    go_to_line(*session, 3);
    EXPECT_EQ(go(*session, over, backward).frames.size(), 2U);
}

TEST(Motion, ResumeVisitsTheSameBreakpointsAsSteppingInBothDirections) {
    const auto setup =
        compiled("int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); } int main() { return f(9) - 34; }");
    std::mt19937 random(2);
    for (int round = 0; round < 8; ++round) {
        const auto session = open_session(setup);
        const auto& code = session->program().code;
        for (int count = 0; count < 3; ++count)
            session->timeline().toggle_breakpoint(code[random() % code.size()].address);
        std::vector<std::uint64_t> stops{0};
        const auto stepper = session->timeline().machine().clone();
        for (StepEffects effects; !stepper->observe_step(effects).blocks();) {
            if (std::ranges::contains(session->timeline().breakpoints(), stepper->pc()))
                stops.push_back(stepper->steps());
        }
        stops.push_back(stepper->steps());
        for (std::size_t index = 1; index < stops.size(); ++index) ASSERT_EQ(go(*session, resume).step, stops[index]);
        for (std::size_t index = stops.size() - 1; index-- > 0;)
            ASSERT_EQ(go(*session, resume, backward).step, stops[index]);
    }
}

TEST(Motion, ResumeBackwardCrossesCheckpoints) {
    const auto session = open_session(listing("li t0, 2000000\nnop\nloop: addi t0, t0, -1\nbnez t0, loop\n"));
    Timeline& timeline = session->timeline();
    timeline.move(resume, forward);
    timeline.finish_work();
    EXPECT_EQ(timeline.step(), 4'000'003U);
    break_at(*session, 2);
    EXPECT_EQ(go(*session, resume, backward).step, 2U);
}

TEST(Motion, AnEndlessLoopCanBeStoppedAndBrowsed) {
    const auto session = open_session(listing("li t0, 0\nloop: addi t0, t0, 1\nj loop\n"));
    session->timeline().move(resume, forward);
    for (int slice = 0; slice < 10; ++slice) session->work();
    session->timeline().stop();
    EXPECT_FALSE(session->timeline().busy());
    EXPECT_EQ(session->scene().status, Status::paused);
    EXPECT_GT(session->scene().step, 1'000'000U);
    go_to_step(*session, 2001);
    EXPECT_EQ(session->evaluate_column("t0"), "1000");
}

TEST(Motion, TheStepLimitIsExact) {
    EXPECT_EQ(go(*open_session(listing("nop\nnop\nnop\n"), {}, 3), resume).status, Status::finished);
    const auto session = open_session(listing("loop: j loop\n"), {}, 5000);
    EXPECT_EQ(go(*session, resume).status, Status::limit);
    EXPECT_EQ(go(*session, step).step, 5000U);
}

TEST(Moment, EveryStepHasOneThatLeadsBackToIt) {
    const auto session =
        open_session(compiled("#include <stdio.h>\nint main() { for (int i = 0; i < 3; i++) puts(\"a\"); }"));
    Timeline& timeline = session->timeline();
    for (std::uint64_t at = 0; at <= timeline.frontier(); ++at) {
        go_to_step(*session, at);
        timeline.find_moment();
        timeline.finish_work();
        const Moment moment = timeline.moment().value();
        go_to_step(*session, 0);
        timeline.seek(moment);
        timeline.finish_work();
        ASSERT_EQ(timeline.step(), at);
        ASSERT_FALSE(timeline.missed_moment());
    }
}

TEST(Moment, OneFarIntoALoopIsFoundWithoutReplayingTheRun) {
    constexpr std::uint64_t far = 60'000'001;
    const auto session = open_session(listing("loop: addi t0, t0, 1\nj loop\n"));
    Timeline& timeline = session->timeline();
    timeline.seek(far);
    timeline.finish_work();
    timeline.find_moment();
    timeline.work(far / 10);
    const Moment moment = timeline.moment().value();
    timeline.seek(moment);
    timeline.finish_work();
    EXPECT_EQ(timeline.step(), far);
}

TEST(Moment, OneThatNeverComesIsReported) {
    const auto session = open_session(listing(factorial));
    EXPECT_EQ(go_to_line(*session, 7, 5).status, Status::finished);
    EXPECT_TRUE(session->timeline().missed_moment());
    session->timeline().seek(Moment{{.line = 7}, 1, 1000});
    session->finish_work();
    EXPECT_TRUE(session->timeline().missed_moment());
}

TEST(Input, AProgramWaitsAndOtherInputCutsTheFutureOff) {
    const auto session = open_session(listing(echo_sum));
    EXPECT_EQ(go(*session, resume).status, Status::input);
    session->give_input("3\n");
    const std::uint64_t second_read = go(*session, resume).step;
    session->give_input("4\n");
    EXPECT_EQ(go(*session, resume).output, "7");

    EXPECT_EQ(go_to_step(*session, second_read).output, "");
    session->give_input("40\n");
    EXPECT_EQ(go(*session, resume).output, "43");
    EXPECT_EQ(session->console().recorded().pieces, (std::vector<std::string>{"3\n", "40\n"}));
}

} // namespace
} // namespace stackglass::testing
