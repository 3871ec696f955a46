#include "native/faults.hpp"

#include "core/limits.hpp"

#include <algorithm>

namespace stackglass::native {
namespace {

/// An access this near the end of a segment is taken to have run off it.
constexpr std::uint64_t near_bytes = 64 * limits::mebibyte;

Message explain_read_only(Address address, const Memory& memory, const Image& image) {
    const Symbol* symbol = image.symbol_at(address);
    const std::string place = hex(address) + (symbol != nullptr ? " (" + symbol->name + ")" : "");
    if (memory.segment_at(address)->kind == SegmentKind::rodata) return {"fault.write_rodata", {place}};
    return {address == 0 ? "fault.write_null_text" : "fault.write_text", {place}};
}

Message explain_unmapped(const MemoryFault& fault, const Memory& memory, bool is_fragment) {
    const bool write = fault.access == Access::write;
    const std::string address = hex(fault.address);
    if (fault.address < page_size) {
        if (is_fragment) return {write ? "fault.write_low" : "fault.read_low", {address}};
        return {write ? "fault.write_null" : "fault.read_null", {address}};
    }

    const Segment& stack = *memory.segment_of(SegmentKind::stack);
    if (fault.address < stack.begin && stack.begin - fault.address <= near_bytes) {
        return {"fault.stack_overflow", {address, std::to_string(limits::stack_bytes / limits::mebibyte)}};
    }
    const Segment* below = nullptr;
    for (const Segment& segment : memory.segments()) {
        if (segment.size() != 0 && segment.end <= fault.address && segment.kind != SegmentKind::library) {
            below = &segment;
        }
    }
    if (below != nullptr && fault.address - below->end < 2 * page_size) {
        return {write ? "fault.write_past" : "fault.read_past", {address, std::string(name_of(below->kind))}};
    }
    if (is_fragment) return {write ? "fault.write_undeclared" : "fault.read_undeclared", {address}};
    return {write ? "fault.write_unmapped" : "fault.read_unmapped", {address}};
}

Message explain_missing(Address address, const Image& image) {
    const auto missing = std::ranges::find_if(image.missing, [&](const auto& each) { return each.contains(address); });
    return missing != image.missing.end() ? missing->advice : Message{"fault.read_unset", {hex(address)}};
}

} // namespace

Stop memory_stop(const MemoryFault& fault, const Memory& memory, const Image& image) {
    switch (fault.cause) {
    case MemoryFault::Cause::read_only: return {StopReason::fault, explain_read_only(fault.address, memory, image)};
    case MemoryFault::Cause::missing: return {StopReason::fault, explain_missing(fault.address, image)};
    case MemoryFault::Cause::unmapped: break;
    }
    const bool is_fragment = image.entry_kind == Image::EntryKind::fragment && !image.starts_zeroed;
    return {StopReason::fault, explain_unmapped(fault, memory, is_fragment)};
}

} // namespace stackglass::native
