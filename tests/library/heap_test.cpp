#include "native/heap.hpp"

#include "core/limits.hpp"

#include <gtest/gtest.h>
#include <map>
#include <random>
#include <utility>

namespace stackglass::native {
namespace {

constexpr Address heap_begin = 0x10000;

class HeapTest : public ::testing::TestWithParam<unsigned> {
protected:
    HeapTest() { heap.place(heap_begin, GetParam()); }

    Address allocate(std::uint64_t size) { return heap.allocate({size}, work); }
    void release(Address address) { heap.release(heap.index_of(address).value()); }

    /// The table is in order, no blocks overlap, and those in use are exactly `live`.
    void expect_table(const std::map<Address, std::uint64_t>& live) {
        std::map<Address, std::uint64_t> listed;
        Address end = heap_begin;
        for (std::size_t index = 0; index < heap.size(); ++index) {
            const HeapBlock block = heap[index];
            ASSERT_GE(block.address, end);
            ASSERT_EQ(heap.index_of(block.address + block.size / 2), index);
            end = block.address + std::max<std::uint64_t>(block.size, 1);
            if (!block.freed && !block.from_break) listed[block.address] = block.size;
        }
        ASSERT_LE(end, heap.top());
        ASSERT_LE(heap.top(), heap_begin + limits::heap_bytes);
        ASSERT_EQ(listed, live);
    }

    std::uint64_t digest() const {
        Digest digest;
        heap.add_to(digest);
        return digest.value();
    }

    Heap heap{std::make_shared<std::size_t>(0)};
    std::uint64_t work = 0;
};

TEST_P(HeapTest, AgreesWithAModelUnderRandomUse) {
    std::mt19937_64 random(GetParam());
    std::map<Address, std::uint64_t> live;
    for (int round = 0; round < 16'000 && !HasFatalFailure(); ++round) {
        const std::uint64_t size = random() % (std::uint64_t{1} << random() % 24);
        const auto chosen = live.lower_bound(heap_begin + random() % (heap.top() - heap_begin + 1));
        const bool shrinking_phase = round / 4000 % 2 == 1;
        if (const auto action = random() % 100; action == 0) {
            heap.move_top(static_cast<std::int64_t>(random() % 300) - 100, 0);
        } else if (chosen != live.end() && action < 10) {
            if (heap.resize(heap.index_of(chosen->first).value(), size)) chosen->second = size;
        } else if (chosen != live.end() && action < (shrinking_phase ? 80 : 40)) {
            release(chosen->first);
            live.erase(chosen);
        } else {
            const std::uint64_t alignment = action % 16 == 0 ? 4096 : 16;
            const Address address = heap.allocate({size, 0, alignment, action % 3 == 0}, work);
            ASSERT_EQ(address % alignment, 0U);
            ASSERT_TRUE(address == 0 || live.emplace(address, size).second);
        }
        if (round % 1000 == 0) expect_table(live);
    }
    EXPECT_GT(work, 0U) << "freed blocks were never merged";
}

TEST_P(HeapTest, ReusesTheLatestFreedBlockAndKeepsItsCaller) {
    const Address first = allocate(12);
    const Address second = allocate(12);
    EXPECT_EQ(second - first, 4 * GetParam());
    release(first);
    release(second);
    EXPECT_TRUE(heap[1].freed);
    EXPECT_EQ(heap.allocate({10, 0x1234}, work), second);
    EXPECT_EQ(heap[1].allocated_by, 0x1234U);
    EXPECT_EQ(heap.index_of(second + 10), std::nullopt);
}

TEST_P(HeapTest, TurnsAMillionFreedBlocksIntoOneAndBack) {
    constexpr std::size_t count = 1'000'000;
    for (std::size_t index = 0; index < count; ++index) ASSERT_NE(allocate(200), 0U);
    allocate(1);
    for (std::size_t index = 0; index < count; ++index) heap.release(index);
    const Address large = allocate(190 * limits::mebibyte);
    ASSERT_NE(large, 0U);
    release(large);
    for (std::size_t index = 0; index < count; ++index) ASSERT_NE(allocate(180), 0U);
    EXPECT_LT(work, 200 * count);
}

TEST_P(HeapTest, StaysSmallWhileABlockIsReplacedByEverLargerOnes) {
    Address block = allocate(1);
    for (std::uint64_t size = 16; size < 400'000; size += 16) release(std::exchange(block, allocate(size)));
    EXPECT_LT(heap.top() - heap_begin, 8 * limits::mebibyte);
}

TEST_P(HeapTest, RefusesPastItsLimitAndChangesNothing) {
    const Address small = allocate(8);
    ASSERT_NE(allocate(limits::heap_bytes - 1000), 0U);
    release(small);
    const std::uint64_t before = digest();
    EXPECT_EQ(allocate(2000), 0U);
    EXPECT_EQ(allocate(~std::uint64_t{0}), 0U);
    EXPECT_FALSE(heap.move_top(2000, 0));
    EXPECT_FALSE(heap.move_top(-8, 0));
    EXPECT_EQ(digest(), before);
}

INSTANTIATE_TEST_SUITE_P(PointerSizes, HeapTest, ::testing::Values(4U, 8U));

} // namespace
} // namespace stackglass::native
