#include "core/memory.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace stackglass {
namespace {

AddressRange page_around(Address address) {
    const Address begin = address - address % page_size;
    return {begin, begin + page_size};
}

TranslationCache::Entry entry_for(Address address, const std::byte* page) {
    const Address begin = page_around(address).begin;
    return {begin, reinterpret_cast<std::uintptr_t>(page) - static_cast<std::uintptr_t>(begin)};
}

} // namespace

std::string_view name_of(SegmentKind kind) {
    constexpr std::array names{".text", ".rodata", ".data", ".bss", "heap", "stack", "library"};
    return names[std::to_underlying(kind)];
}

Memory::Memory(const Memory& other) : pages_(other.pages_), segments_(other.segments_), missing_(other.missing_) {
    // The original's pages are shared now, so it may no longer write straight into them.
    if (other.cache_) other.cache_->writes.fill({});
}

void Memory::map(const Segment& segment) {
    segments_.insert(std::ranges::upper_bound(segments_, segment.begin, {}, &Segment::begin), segment);
    cache_.reset();
}

void Memory::unmap(SegmentKind kind) {
    std::erase_if(segments_, [&](const Segment& segment) { return segment.kind == kind; });
    cache_.reset();
}

void Memory::set_end(SegmentKind kind, Address end) {
    Segment& segment = *std::ranges::find(segments_, kind, &Segment::kind);
    if (end < segment.end && cache_) *cache_ = {};
    segment.end = end;
}

void Memory::mark_missing(AddressRange range) {
    if (range.size() == 0) return;
    supply(range);
    missing_.insert(std::ranges::upper_bound(missing_, range.begin, {}, &AddressRange::begin), range);
    cache_.reset();
}

void Memory::supply(AddressRange range) {
    auto hole = std::ranges::upper_bound(missing_, range.begin, {}, &AddressRange::end);
    while (hole != missing_.end() && hole->overlaps(range)) {
        const AddressRange whole = *hole;
        hole = missing_.erase(hole);
        if (whole.begin < range.begin) hole = missing_.insert(hole, {whole.begin, range.begin}) + 1;
        if (range.end < whole.end) hole = missing_.insert(hole, {range.end, whole.end}) + 1;
    }
}

const Segment* Memory::segment_at(Address address) const {
    const auto found = std::ranges::find_if(segments_, [&](const Segment& each) { return each.contains(address); });
    return found == segments_.end() ? nullptr : &*found;
}

const Segment* Memory::segment_of(SegmentKind kind) const {
    const auto found = std::ranges::find(segments_, kind, &Segment::kind);
    return found == segments_.end() ? nullptr : &*found;
}

std::optional<MemoryFault> Memory::check_in_page(AddressRange range, Access access) const {
    using enum MemoryFault::Cause;
    const AddressRange page = page_around(range.begin);
    bool page_mapped = false;
    bool page_writable = false;
    Address covered_to = range.begin;
    for (const Segment& segment : segments_) {
        if (segment.size() == 0 || !segment.overlaps(page)) continue;
        page_mapped = true;
        page_writable |= segment.writable;
        if (segment.contains(covered_to)) covered_to = segment.end;
        if (access == Access::write && !segment.writable && segment.overlaps(range)) {
            return MemoryFault{read_only, access, std::max(range.begin, segment.begin)};
        }
    }
    if (!page_mapped || (page.begin == 0 && covered_to < range.end)) return MemoryFault{unmapped, access, covered_to};
    if (access == Access::write) {
        return page_writable ? std::nullopt : std::optional(MemoryFault{unmapped, access, range.begin});
    }
    const auto hole = std::ranges::upper_bound(missing_, range.begin, {}, &AddressRange::end);
    if (hole == missing_.end() || !hole->overlaps(range)) return std::nullopt;
    return MemoryFault{missing, access, std::max(range.begin, hole->begin)};
}

std::optional<MemoryFault> Memory::check(Address address, std::uint64_t size, Access access) const {
    while (size != 0) {
        const std::uint64_t part = std::min(size, page_size - address % page_size);
        if (const auto fault = check_in_page({address, address + part}, access)) return fault;
        address += part;
        size -= part;
    }
    return std::nullopt;
}

TranslationCache& Memory::cache() {
    if (!cache_) cache_ = std::make_unique<TranslationCache>();
    return *cache_;
}

/// Whether the range lies in one page that the cache holds, after entering that page if it qualifies.
bool Memory::is_cached(Address address, std::uint64_t size, Access access) {
    const AddressRange page = page_around(address);
    if (size > page.end - address) return false;
    auto& entry = (access == Access::read ? cache().reads : cache().writes)[TranslationCache::index_of(address)];
    if (entry.page == page.begin) return true;
    // A write to missing bytes has to be seen, because it supplies them.
    if (check_in_page(page, Access::read) || check_in_page(page, access)) return false;
    entry =
        entry_for(address, access == Access::read ? pages_.readable(address / page_size) : writable_bytes(page.begin));
    return true;
}

std::byte* Memory::writable_bytes(Address address) {
    std::byte* page = pages_.writable(address / page_size);
    // Making a page writable may have moved it.
    if (cache_) {
        auto& entry = cache_->reads[TranslationCache::index_of(address)];
        if (entry.page == page_around(address).begin) entry = entry_for(address, page);
    }
    return page + address % page_size;
}

std::optional<MemoryFault> Memory::read(Address address, std::span<std::byte> bytes) {
    if (bytes.empty()) return std::nullopt;
    if (is_cached(address, bytes.size(), Access::read)) {
        const auto& entry = cache_->reads[TranslationCache::index_of(address)];
        std::memcpy(bytes.data(), TranslationCache::host_address(entry, address), bytes.size());
        return std::nullopt;
    }
    const auto fault = check(address, bytes.size(), Access::read);
    if (!fault) peek(address, bytes);
    return fault;
}

std::optional<MemoryFault> Memory::write(Address address, std::span<const std::byte> bytes) {
    if (bytes.empty()) return std::nullopt;
    if (is_cached(address, bytes.size(), Access::write)) {
        const auto& entry = cache_->writes[TranslationCache::index_of(address)];
        std::memcpy(TranslationCache::host_address(entry, address), bytes.data(), bytes.size());
        return std::nullopt;
    }
    const auto fault = check(address, bytes.size(), Access::write);
    if (!fault) poke(address, bytes);
    return fault;
}

std::optional<MemoryFault> Memory::fill(Address address, std::uint64_t size, std::byte value) {
    if (const auto fault = check(address, size, Access::write)) return fault;
    for_each_page_part(address, size, [&](Address at, std::size_t, std::size_t part) {
        std::memset(writable_bytes(at), std::to_integer<int>(value), part);
    });
    supply({address, address + size});
    return std::nullopt;
}

void Memory::poke(Address address, std::span<const std::byte> bytes) {
    for_each_page_part(address, bytes.size(), [&](Address at, std::size_t done, std::size_t part) {
        std::memcpy(writable_bytes(at), &bytes[done], part);
    });
    supply({address, address + bytes.size()});
}

void Memory::add_to(Digest& digest) const {
    pages_.add_to(digest);
    for (const Segment& segment : segments_) digest.add(segment.begin, segment.end, segment.kind);
    for (const AddressRange& range : missing_) digest.add(range);
}

} // namespace stackglass
