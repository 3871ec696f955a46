#include "core/program.hpp"

#include <algorithm>

namespace stackglass {

const CodeEntry* Program::code_at(Address address) const {
    const auto found = std::ranges::lower_bound(code, address, {}, &CodeEntry::address);
    return found != code.end() && found->address == address ? &*found : nullptr;
}

const CodeEntry* Program::code_on(LinePosition line) const {
    const auto found = std::ranges::find_if(
        code, [&](const CodeEntry& entry) { return entry.listing == line || entry.source == line; });
    return line && found != code.end() ? &*found : nullptr;
}

} // namespace stackglass
