#include "native/image.hpp"

#include <algorithm>
#include <ranges>

namespace stackglass::native {

std::uint64_t Section::number_at(Address address, unsigned size) const {
    std::uint64_t value = 0;
    for (unsigned index = 0; index < size; ++index) {
        const std::uint64_t offset = address - begin + index;
        if (offset < bytes.size()) value |= std::to_integer<std::uint64_t>(bytes[offset]) << 8 * index;
    }
    return value;
}

const Section* Image::section_at(Address address) const {
    const auto found = std::ranges::upper_bound(sections, address, {}, &Section::end);
    return found != sections.end() && found->contains(address) ? &*found : nullptr;
}

const Symbol* Image::symbol_named(std::string_view name) const {
    const auto found = std::ranges::find(symbols, name, &Symbol::name);
    return found == symbols.end() ? nullptr : &*found;
}

const Symbol* Image::symbol_at(Address address) const {
    const auto after = std::ranges::upper_bound(symbols, address, {}, &Symbol::address);
    const Symbol* exact = nullptr;
    for (const Symbol& symbol : std::ranges::subrange(symbols.begin(), after) | std::views::reverse) {
        if (address - symbol.address < symbol.size) return &symbol;
        if (symbol.address == address) exact = &symbol;
        if (symbol.size != 0) break;
    }
    return exact;
}

} // namespace stackglass::native
