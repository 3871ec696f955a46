#include "support/sessions.hpp"
#include "support/workspace.hpp"

#include <gmock/gmock.h>

namespace stackglass::testing {
namespace {

using ::testing::HasSubstr;

struct Crash {
    const char* source;
    const char* cause;
    const char* segment;
};

const Crash crashes[] = {
    {R"(int main() { char* s = "Hello"; s[0] = 'h'; })", "read-only", ".rodata"},
    {"int main() { *(char*)main = 0; }", "read-only", ".text"},
    {"struct s { int a, b; }; int main() { struct s* p = 0; return p->b; }", "Null pointer", "no segment"},
    {"int main() { int (*f)(void) = 0; return f(); }", "Null pointer", "no segment"},
    {"int f(int n) { return f(n + 1) + 1; } int main() { return f(0); }", "Stack overflow", "stack segment"},
    {"int main() { volatile char big[20 << 20]; big[0] = 1; }", "Stack overflow", "stack segment"},
    {"void* malloc(unsigned long); int main() { for (char* p = malloc(8);; p++) *p = 1; }", "past the end", "heap"},
    {"void f() { asm(\"li ra, 0x41414140\"); } int main() { f(); }", "Return to 0x41414140", ".text"},
};

TEST(Faults, WhatCrashesOnLinuxStopsWithItsCauseAndSegment) {
    for (const auto& [source, cause, segment] : crashes) {
        const Workspace workspace;
        workspace.write("p.c", source);
        EXPECT_EQ(workspace.shell("riscv64-linux-gnu-gcc -w p.c -o p && ulimit -c 0 && "
                                  "{ qemu-riscv64 -L /usr/riscv64-linux-gnu ./p; echo $?; }"),
                  "139\n")
            << source;

        const auto session = open_session(compiled(source));
        session->timeline().move(Motion::resume, Direction::forward);
        session->timeline().finish_work();
        const Scene& scene = session->scene();
        EXPECT_EQ(scene.status, Status::fault) << source;
        EXPECT_THAT(translate(scene.message), HasSubstr(cause));
        EXPECT_THAT(translate(scene.message), HasSubstr(segment));
        EXPECT_EQ(scene.frames.front().function, "main");

        const auto again = session->timeline().machine().clone();
        EXPECT_EQ(again->run({}).reason, StopReason::fault);
        EXPECT_EQ(again->digest(), session->timeline().machine().digest()) << "a fault must change nothing";
    }
}

TEST(Faults, AMissingFunctionIsNamedOnlyWhenItIsReached) {
    const auto session = open_session(compiled("int absent(); int puts(); int main() { puts(\"ran\"); absent(); }"));
    const Scene& scene = go(*session, Motion::resume);
    EXPECT_EQ(scene.output, "ran\n");
    EXPECT_EQ(scene.status, Status::fault);
    EXPECT_THAT(translate(scene.message), HasSubstr("absent"));
}

} // namespace
} // namespace stackglass::testing
