#include "core/pages.hpp"

#include <algorithm>
#include <cstring>

namespace stackglass {
namespace {

alignas(16) constexpr std::array<std::byte, page_size> zero_page{};

} // namespace

template <typename Content>
struct Pages::Counted {
    alignas(8) Content content{};
    Ledger ledger;

    explicit Counted(Ledger owner) : ledger(std::move(owner)) { *ledger += sizeof(Counted); }
    Counted(const Counted& other) : content(other.content), ledger(other.ledger) { *ledger += sizeof(Counted); }
    Counted& operator=(const Counted&) = delete;
    ~Counted() { *ledger -= sizeof(Counted); }
};

template <typename Node>
Node& Pages::unshare(std::shared_ptr<Node>& node) {
    if (!node) {
        node = std::make_shared<Node>(ledger_);
    } else if (node.use_count() > 1) {
        node = std::make_shared<Node>(*node);
    }
    return *node;
}

const std::byte* Pages::readable(std::uint64_t page_number) const {
    const auto entry = std::ranges::lower_bound(tables_, page_number >> table_bits, {}, &Entry::table_number);
    if (entry == tables_.end() || entry->table_number != page_number >> table_bits) return zero_page.data();
    const auto& page = entry->table->content[page_number % (1U << table_bits)];
    return page ? page->content.data() : zero_page.data();
}

std::byte* Pages::writable(std::uint64_t page_number) {
    auto entry = std::ranges::lower_bound(tables_, page_number >> table_bits, {}, &Entry::table_number);
    if (entry == tables_.end() || entry->table_number != page_number >> table_bits) {
        entry = tables_.insert(entry, {page_number >> table_bits, nullptr});
    }
    return unshare(unshare(entry->table).content[page_number % (1U << table_bits)]).content.data();
}

void Pages::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    for_each_page_part(offset, bytes.size(), [&](std::uint64_t at, std::size_t done, std::size_t size) {
        std::memcpy(&bytes[done], readable(at / page_size) + at % page_size, size);
    });
}

void Pages::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    for_each_page_part(offset, bytes.size(), [&](std::uint64_t at, std::size_t done, std::size_t size) {
        std::memcpy(writable(at / page_size) + at % page_size, &bytes[done], size);
    });
}

bool Pages::holds(std::uint64_t page_number) const {
    return readable(page_number) != zero_page.data();
}

void Pages::add_to(Digest& digest) const {
    for (const auto& [table_number, table] : tables_) {
        std::uint64_t page_number = table_number << table_bits;
        for (const auto& page : table->content) {
            if (page && page->content != zero_page) digest.add(page_number, page->content);
            ++page_number;
        }
    }
}

} // namespace stackglass
