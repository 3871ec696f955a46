#include "native/places.hpp"

#include <bit>

namespace stackglass::native {

std::optional<Place> find_variable(const Image& image, std::string_view name) {
    const Symbol* symbol = image.symbol_named(name);
    return symbol == nullptr ? std::nullopt : std::optional(first_element(*symbol, image.pointer_size));
}

Place first_element(const Symbol& symbol, unsigned pointer_size) {
    std::uint64_t size = symbol.element_size;
    if (size == 0 || size > 8) {
        const std::uint64_t alignment = std::uint64_t{1} << std::countr_zero(symbol.address | symbol.size | 8);
        // One pointer-sized value is a scalar; anything longer is most often made of ints.
        size = symbol.size == pointer_size ? alignment : std::min<std::uint64_t>(alignment, 4);
    }
    return {Place::Space::memory, symbol.element_kind, symbol.address, size};
}

std::optional<std::uint64_t> read_memory(const Memory& memory, const Place& place) {
    std::uint64_t bits = 0;
    if (place.size > sizeof bits || memory.check(place.index, place.size, Access::read)) return std::nullopt;
    memory.peek(place.index, std::as_writable_bytes(std::span(&bits, 1)).first(place.size));
    return bits;
}

bool write_memory(Memory& memory, const Place& place, std::uint64_t bits) {
    const AddressRange range{place.index, place.index + place.size};
    if (range.end < range.begin || range.end + page_size < range.end) return false;
    for (const Address address : {range.begin, range.end - 1}) {
        const Segment* segment = memory.segment_at(address);
        if (segment != nullptr && segment->kind == SegmentKind::text) return false;
        const auto fault = memory.check(address, 1, Access::read);
        if (!fault || fault->cause != MemoryFault::Cause::unmapped) continue;
        if (address < page_size && memory.is_touched(address)) return false;
        const AddressRange page{address - address % page_size, address - address % page_size + page_size};
        memory.map({page, SegmentKind::data, true});
        memory.mark_missing(page);
    }
    memory.poke(place.index, std::as_bytes(std::span(&bits, 1)).first(place.size));
    return true;
}

} // namespace stackglass::native
