#include "core/memory.hpp"
#include "core/paged_vector.hpp"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace stackglass {
namespace {

using Cause = MemoryFault::Cause;

Ledger new_ledger() {
    return std::make_shared<std::size_t>(0);
}

std::optional<Cause> cause_of(const std::optional<MemoryFault>& fault) {
    return fault.transform([](const MemoryFault& some) { return some.cause; });
}

TEST(Memory, CopiesBehaveAsPlainArraysDo) {
    // Long enough that pages collide in the translation cache.
    constexpr Address base = 0x7'0000'0000;
    constexpr std::size_t size = (TranslationCache::size + 3) * page_size;
    struct Pair {
        std::unique_ptr<Memory> memory;
        std::vector<std::byte> model;
    };
    std::vector<Pair> pairs;
    pairs.push_back({std::make_unique<Memory>(new_ledger()), std::vector<std::byte>(size)});
    pairs[0].memory->map({{base, base + size}, SegmentKind::data, true});

    std::mt19937 random(1);
    for (int round = 0; round < 20'000; ++round) {
        auto& [memory, model] = pairs[random() % pairs.size()];
        const std::size_t page = random() % 2 + random() % 2 * TranslationCache::size;
        const std::size_t offset = (page + 1) * page_size - 20 + random() % 40;
        std::vector<std::byte> bytes(1 + random() % 12, static_cast<std::byte>(random()));
        if (round % 2000 == 1999) {
            pairs.push_back({std::make_unique<Memory>(*memory), model});
        } else if (random() % 2 == 0) {
            ASSERT_FALSE(round % 3 == 0 ? memory->fill(base + offset, bytes.size(), bytes[0])
                                        : memory->write(base + offset, bytes));
            std::ranges::copy(bytes, &model[offset]);
        } else {
            ASSERT_FALSE(memory->read(base + offset, bytes));
            ASSERT_TRUE(std::ranges::equal(bytes, std::span(model).subspan(offset, bytes.size()))) << round;
        }
    }
}

TEST(Memory, PermissionsAreExactWhereSegmentsShareAPage) {
    Memory memory(new_ledger());
    memory.map({{0x1000, 0x1010}, SegmentKind::rodata, false});
    memory.map({{0x1010, 0x1020}, SegmentKind::data, true});
    const std::array word{std::byte{1}, std::byte{2}};
    EXPECT_FALSE(memory.write(0x1010, word));
    EXPECT_EQ(cause_of(memory.write(0x100f, word)), Cause::read_only);
    EXPECT_EQ(cause_of(memory.write(0x1fff, word)), Cause::unmapped);

    std::array<std::byte, 1> last{};
    EXPECT_FALSE(memory.read(0x1fff, last));
    EXPECT_EQ(last[0], std::byte{0}) << "a refused write must change nothing";
}

TEST(Memory, TheNullPageHasNoSlack) {
    Memory memory(new_ledger());
    memory.map({{0x600, 0x700}, SegmentKind::text, false});
    std::array<std::byte, 4> word{};
    EXPECT_FALSE(memory.read(0x600, word));
    EXPECT_EQ(cause_of(memory.read(0, word)), Cause::unmapped);
}

TEST(Memory, MissingBytesStopAReadUntilTheyAreWritten) {
    Memory memory(new_ledger());
    memory.map({{0x1000, 0x2000}, SegmentKind::data, true});
    memory.mark_missing({0x1100, 0x1110});
    std::array<std::byte, 4> word{};
    EXPECT_FALSE(memory.read(0x1000, word));
    EXPECT_EQ(cause_of(memory.read(0x1104, word)), Cause::missing);
    EXPECT_FALSE(memory.write(0x1104, word));
    EXPECT_FALSE(memory.read(0x1104, word));
    EXPECT_EQ(cause_of(memory.read(0x1105, word)), Cause::missing);
    EXPECT_EQ(cause_of(memory.read(0x1103, word)), Cause::missing);
}

TEST(Pages, ACopyCostsOnlyThePagesThatChange) {
    const Ledger ledger = new_ledger();
    {
        PagedVector<std::uint64_t> original(ledger);
        for (std::uint64_t value = 0; value < 100'000; ++value) original.push_back(value);
        const std::size_t before = *ledger;
        PagedVector<std::uint64_t> copy = original;
        EXPECT_EQ(*ledger, before);
        copy.edit(5) = 0;
        EXPECT_LT(*ledger - before, 2 * page_size);
        EXPECT_EQ(original[5], 5U);
    }
    EXPECT_EQ(*ledger, 0U);
}

} // namespace
} // namespace stackglass
