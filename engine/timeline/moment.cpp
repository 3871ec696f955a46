#include "timeline/moment.hpp"

#include <algorithm>

namespace stackglass {

std::size_t index_of_file(const Program& program, const std::string& name) {
    const auto file = name.empty() ? std::ranges::find(program.files, TextFile::Role::listing, &TextFile::role)
                                   : std::ranges::find(program.files, name, &TextFile::name);
    return static_cast<std::size_t>(file - program.files.begin());
}

Anchor anchor_of(const Program& program, const CodeEntry& entry) {
    if (entry.listing && !program.files[entry.listing.file].generated) {
        for (const std::string& name : {std::string(), program.files[entry.listing.file].name}) {
            if (index_of_file(program, name) == entry.listing.file) return {name, entry.listing.line};
        }
    }
    return {.address = entry.address};
}

std::optional<Address> address_of(const Program& program, const Anchor& anchor) {
    const LinePosition line{static_cast<std::uint32_t>(index_of_file(program, anchor.file)), anchor.line};
    const CodeEntry* entry = anchor.address ? program.code_at(*anchor.address) : program.code_on(line);
    return entry == nullptr ? std::nullopt : std::optional(entry->address);
}

} // namespace stackglass
