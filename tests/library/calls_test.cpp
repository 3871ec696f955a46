// What a library call tells an observer, and that one which cannot be done changes nothing.
#include "library/guest.hpp"

namespace stackglass::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

Setup program(const std::string& body, const std::string& options = "-O0 -fno-builtin") {
    const std::string headers = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
    return {.files = {compile(headers + "int main(void) {\n" + body + "\n}\n", options)}};
}

auto memory_of_size(std::uint64_t size) {
    return Contains(AllOf(Field(&Place::space, Place::Space::memory), Field(&Place::size, size)));
}

TEST(LibraryCall, IsExplainedWithItsValues) {
    Guest guest(program(R"(char *text = malloc(12); int number;
        strcpy(text, "안녕\n"); printf("%d %s %.1f", -5, text, 2.5); number = strcmp("a", "c"); sscanf("42", "%d", &number); free(text);)"));
    guest.run_observed();
    guest.sentences.resize(6);
    EXPECT_THAT(guest.sentences,
                ElementsAre(MatchesRegex(R"(malloc\(12\) took a block of 12 bytes at 0x[0-9a-f]+0 from the heap\.)"),
                            HasSubstr(R"(, "안녕\n") copied the text)"),
                            R"(printf("%d %s %.1f", -5, "안녕\n", 2.5) printed "-5 안녕\n 2.5".)",
                            R"(strcmp("a", "c") returned -2: the first sorts before the second.)",
                            HasSubstr("stored 42 and returned 1."), HasSubstr("gave the block of 12 bytes")));
    EXPECT_THAT(guest.explained[0].discards, memory_of_size(12));
    EXPECT_THAT(guest.explained[1].reads, memory_of_size(8));
    EXPECT_THAT(guest.explained[1].writes, memory_of_size(8));
    EXPECT_THAT(guest.explained[4].writes, memory_of_size(4));
    EXPECT_FALSE(guest.explained[1].propagates_unknown);
}

TEST(LibraryCall, DoesTheSameObservedOrNot) {
    const auto setup = program(R"(char words[][8] = {"pear", "fig", "apple"}, *copy = strdup("a b");
        atexit((void (*)(void))rand); qsort(words, 3, 8, strcmp); bsearch("fig", words, 3, 8, strcmp);
        strtok(copy, " "); copy = realloc(copy, 100); calloc(3, 5); getchar(); sprintf(copy, "%g", 0.1); exit(4);)");
    Guest observed(setup), plain(setup);
    EXPECT_EQ(observed.run_observed().exit_status, 4);
    EXPECT_EQ(plain.run().exit_status, 4);
    EXPECT_EQ(observed.machine().digest(), plain.machine().digest());
    EXPECT_THAT(observed.sentences, Contains(HasSubstr("qsort has sorted the 3 elements")));
}

TEST(LibraryCall, ChargesWorkByTheByte) {
    Guest guest(program("memset(malloc(1 << 20), 1, 1 << 20);"));
    guest.run();
    EXPECT_LT(guest.machine().steps(), 100U);
    EXPECT_GT(guest.machine().work(), 50'000U);
}

TEST(LibraryCall, WaitsForInputWithNothingConsumed) {
    Guest guest(program(R"(int a = 0, b = 0; char *line = 0; size_t size; ungetc('1', stdin);
        scanf("%d %d\n", &a, &b); getline(&line, &size, stdin); printf("%d %d %s", a, b, line);)"),
                {});
    for (const char* piece : {"2", " ", "3", "\n", "li", "ne\n"}) {
        EXPECT_EQ(guest.run_observed().reason, StopReason::input);
        guest.console().give(piece);
    }
    EXPECT_EQ(guest.run_observed().reason, StopReason::finished);
    EXPECT_EQ(guest.output(), "12 3 line\n");
}

TEST(LibraryCall, PurgesOnlyTheLineThatWasBegun) {
    Guest guest(program(R"(int n; scanf("%d", &n); __fpurge(stdin); __fpurge(stdin); return getchar();)"),
                {.pieces = {"1 x\ny\n"}});
    EXPECT_EQ(guest.run().exit_status, 'y');
}

TEST(LibraryCall, ReturnsNullWhenTheHeapIsFull) {
    Guest guest(program("int count = 0; while (calloc(1, 10 << 20)) count++; return count;"));
    EXPECT_EQ(guest.run().exit_status, 25);
    EXPECT_LT(guest.machine().shared_bytes(), 1U << 20);
}

TEST(LibraryCall, StopsWithItsCauseAndChangesNothing) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"(int n; printf("abc%n%s", &n, (char *)8);)", "Null pointer: read of address 0x8"},
        {R"(int n; scanf("%d %d", &n, (int *)0);)", "Null pointer: write"},
        {R"(strtok("a b", " ");)", ".rodata"},
        {R"(qsort("cba", 3, 1, strcmp);)", ".rodata"},
        {"memset(malloc(8), 1, -1);", "past the end of heap"},
        {R"(printf("%2000000000d", 1);)", "limit of 64 MiB"},
        {"char *p = malloc(8); free(p); free(p);", "Double free"},
        {"char *p = malloc(8); realloc(p + 3, 9);", "3 bytes inside the heap block"},
        {"int n; free(&n);", "not a heap block"},
        {R"(fopen("data.txt", "r");)", R"(fopen("data.txt") needs a file, and there are no files here)"},
        {R"(fprintf(NULL, "x");)", "given NULL as its stream"},
        {"int n = 1; assert(n == 2);", "main.c:6: n == 2 is false"},
        {"abort();", "abort()"},
        {"raise(11);", "signal 11"},
        {"return div(1, 0).quot;", "divides by zero"},
        {R"(char b[4]; __builtin___strcpy_chk(b, (char *volatile){"four"}, 4);)", "5 bytes into a buffer of 4"},
        {"void *_Znwm(size_t); _Znwm(1L << 40);", "std::bad_alloc"},
        {"((void (*)(void))0xffffffe8)();", "none is running"},
    };
    for (const auto& [body, sentence] : cases) {
        Guest guest(program(body), {.pieces = {"1 2\n"}});
        EXPECT_THAT(translate(guest.run_observed().message), HasSubstr(sentence)) << body;
        EXPECT_EQ(guest.output(), "") << body;
    }
}

TEST(LibraryCall, DetectsASmashedCanary) {
    Guest guest(program("char name[8]; gets(name);", "-fstack-protector-all"), {.pieces = {"a longer name\n"}});
    EXPECT_THAT(translate(guest.run().message), HasSubstr("Stack smashing"));
}

TEST(LibraryCall, LongjmpEndsTheFramesThatItLeaves) {
    Guest guest({.files = {compile(R"(#include <setjmp.h>
        jmp_buf place;
        void dive(int depth) { if (depth == 0) longjmp(place, 5); dive(depth - 1); }
        int main(void) { if (setjmp(place) != 5) dive(3); return *(volatile int *)0; })")}});
    EXPECT_EQ(guest.run().reason, StopReason::fault);
    EXPECT_EQ(guest.machine().depth(), 0U);
}

} // namespace
} // namespace stackglass::testing
