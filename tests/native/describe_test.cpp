#include "support/sessions.hpp"
#include "support/workspace.hpp"

#include <gmock/gmock.h>

namespace stackglass::testing {
namespace {

using ::testing::ElementsAre;
using Role = Cell::Role;

const Cell& register_named(const Scene& scene, std::string_view name) {
    return *std::ranges::find(scene.registers[0].cells, name, &Cell::name);
}

const std::vector<Block>& blocks_of(const Scene& scene, SegmentKind kind) {
    return std::ranges::find(scene.segments, kind, &SceneSegment::kind)->blocks;
}

std::vector<std::string> texts(const std::vector<Cell>& cells) {
    std::vector<std::string> all;
    all.reserve(cells.size());
    for (const Cell& cell : cells) all.push_back(natural_text(cell));
    return all;
}

/// The cells and the gaps between them must account for every byte.
std::uint64_t bytes_in(const std::vector<Cell>& cells) {
    std::uint64_t bytes = 0;
    for (const Cell& cell : cells) bytes += cell.place.size + cell.bytes_left_out_before;
    return bytes;
}

TEST(Scene, AFrameShowsWhatEachSlotIsFor) {
    const auto session = open_session(listing(R"(main:   jal  f
        nop
f:      addi sp, sp, -16
        sw   ra, 12(sp)
        sw   s0, 8(sp)
        li   s0, 42
        sw   s0, 0(sp)
        addi sp, sp, 16
        nop
)"));
    EXPECT_EQ(register_named(session->scene(), "ra").target->label, "exit");
    const Scene scene = go_to_line(*session, 8);
    ASSERT_EQ(scene.frames.size(), 2U);
    EXPECT_EQ(scene.frames[0].listing.line, 1U);
    EXPECT_EQ(scene.frames[1].function, "f");
    const std::vector<Cell>& slots = scene.frames[1].slots;
    ASSERT_EQ(slots.size(), 4U);
    EXPECT_EQ(slots[0].role, Role::return_address);
    EXPECT_EQ(slots[0].target->label, "main+0x4");
    EXPECT_EQ(slots[1].role, Role::saved_register);
    EXPECT_EQ(slots[1].name, "s0");
    EXPECT_EQ(slots[1].bits, std::nullopt);
    EXPECT_EQ(slots[2].role, Role::never_written);
    EXPECT_EQ(slots[3].role, Role::value);
    EXPECT_EQ(slots[3].bits, 42U);
    EXPECT_TRUE(slots[3].written);
    EXPECT_THAT(slots[3].pointers, ElementsAre("sp"));
    EXPECT_TRUE(register_named(scene, "s0").read);
    EXPECT_FALSE(register_named(scene, "ra").read);

    const Scene& popped = go(*session, Motion::step);
    ASSERT_EQ(popped.below_stack.size(), 4U);
    EXPECT_EQ(popped.below_stack[3].role, Role::left_over);
}

TEST(Scene, AStoreBelowTheStackPointerRunsWithAWarning) {
    const auto session = open_session(listing("li a0, 20\nsw a0, -4(sp)\n"));
    const Scene& scene = go(*session, Motion::resume);
    EXPECT_EQ(scene.status, Status::finished);
    EXPECT_EQ(scene.warning.key, "warning.below_stack");
    EXPECT_THAT(texts(scene.below_stack), ElementsAre("20"));
}

TEST(Scene, VariablesAreInTheSegmentsWhereGccPutsThem) {
    const auto session = open_session(compiled(R"(#include <stdlib.h>
        int primes[3] = {2, 3, 5}; int zeroed; const char name[] = "한글"; int* block;
        int main() { free(malloc(100)); block = malloc(8); block[0] = primes[2]; })",
                                               "-fno-pic"));
    const Scene& scene = go(*session, Motion::resume);
    EXPECT_THAT(texts(blocks_of(scene, SegmentKind::data).at(0).cells), ElementsAre("2", "3", "5"));
    EXPECT_EQ(blocks_of(scene, SegmentKind::rodata).at(0).text, "한글");
    const auto& heap = blocks_of(scene, SegmentKind::heap);
    ASSERT_EQ(heap.size(), 2U);
    EXPECT_TRUE(heap[0].freed);
    EXPECT_THAT(texts(heap[1].cells), ElementsAre("5", "?"));
    const auto& bss = blocks_of(scene, SegmentKind::bss);
    const Cell& pointer = std::ranges::find(bss, "block", &Block::name)->cells.at(0);
    EXPECT_EQ(pointer.bits, heap[1].range.begin);
    EXPECT_EQ(pointer.target->segment, SegmentKind::heap);
}

TEST(Scene, ACallbackIsAFrameUnderItsProvidedFunction) {
    const auto session = open_session(compiled(R"(#include <stdlib.h>
        int order(const void* a, const void* b) { return *(int*)0; }
        int main() { int v[2] = {2, 1}; qsort(v, 2, sizeof(int), order); })"));
    const Scene& scene = go(*session, Motion::resume);
    ASSERT_EQ(scene.frames.size(), 3U);
    EXPECT_EQ(scene.frames[1].function, "qsort");
    EXPECT_TRUE(scene.frames[1].provided);
    EXPECT_EQ(scene.frames[2].function, "order");
}

TEST(Scene, LargeThingsAreFoldedAroundWhatWasTouched) {
    const auto session = open_session(compiled(R"(#include <stdlib.h>
        int big[100000];
        void down(int n) { if (n) down(n - 1); else { malloc(4); big[54321] = 7; asm("ebreak"); } }
        int main() { for (int i = 0; i < 5000; i++) malloc(4); down(5000); })"));
    const Scene& scene = go(*session, Motion::resume);
    EXPECT_LE(scene.frames.size(), 100U);
    EXPECT_EQ(scene.frames.back().depth, 5001U);
    const auto heap = std::ranges::find(scene.segments, SegmentKind::heap, &SceneSegment::kind);
    EXPECT_LE(heap->blocks.size(), 100U);
    EXPECT_EQ(heap->blocks.size() + heap->blocks_left_out, 5001U);
    const std::vector<Cell>& cells = blocks_of(scene, SegmentKind::bss).at(0).cells;
    EXPECT_EQ(bytes_in(cells), 400'000U);
    const auto written = std::ranges::find(cells, true, &Cell::written);
    ASSERT_NE(written, cells.end());
    EXPECT_EQ(written->name, "[54321]");
}

TEST(Scene, FramesTileTheStackAtEveryStep) {
    const auto session = open_session(compiled(read_file("tests/programs/c/matrix_power_vla.c"), "-O1"));
    for (std::uint64_t step = 0; step < session->timeline().frontier(); step += 37) {
        const Scene& scene = go_to_step(*session, step);
        std::uint64_t bytes = 0;
        for (const Frame& frame : scene.frames) bytes += bytes_in(frame.slots);
        ASSERT_EQ(bytes, std::ranges::find(scene.segments, SegmentKind::stack, &SceneSegment::kind)->range.size())
            << step;
    }
}

} // namespace
} // namespace stackglass::testing
