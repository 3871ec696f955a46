#include "native/assembler/layout.hpp"

#include "core/limits.hpp"

#include <algorithm>
#include <charconv>

namespace stackglass::native::assembler {
namespace {

using Kind = Fragment::Kind;

constexpr unsigned most_rounds = 64;

/// Constructors run by the priority in their section's name, as in ".init_array.00101", and then the rest.
unsigned priority_of(const InputSection& section) {
    unsigned priority = 1 << 16;
    const std::string_view suffix = section.name.substr(section.name.rfind('.') + 1);
    if (section.group == Group::initialisers || section.group == Group::finalisers) {
        std::from_chars(suffix.data(), suffix.data() + suffix.size(), priority);
    }
    return section.name == ".preinit_array" ? 0 : priority;
}

class Layout {
public:
    explicit Layout(Assembly& assembly) : assembly_(assembly), object_(assembly.object) {
        for (std::uint32_t index = 0; index < object_.sections.size(); ++index) {
            if (object_.sections[index].group != Group::dropped) order_.push_back(index);
        }
        std::ranges::stable_sort(order_, {}, [&](std::uint32_t index) {
            return std::pair(object_.sections[index].group, priority_of(object_.sections[index]));
        });
    }

    std::vector<std::uint32_t> run() && {
        // Distances are underestimated until all else has its size, so no branch is made longer than it needs to be.
        for (unsigned round = 0; place() && resize(); ++round) {
            if (round == most_rounds) assembly_.report.abandon(last_resized_, {{"assembler.unsettled"}});
        }
        return std::move(order_);
    }

private:
    bool place() {
        Address cursor = assembly_.map.text;
        std::optional<Group> group;
        total_ = 0;
        for (const std::uint32_t index : order_) {
            InputSection& section = object_.sections[index];
            if (section.group != group) cursor = start_of(section.group, group, cursor);
            group = section.group;
            section.begin = section.fixed_address.value_or(align_up(cursor, section.alignment));
            if (!section.fixed_address) total_ += section.begin - cursor;
            place_fragments(section);
            cursor = section.end;
        }
        for (SymbolEntry& symbol : object_.symbols.all()) {
            if (symbol.state != SymbolEntry::State::label) continue;
            const InputSection& section = object_.sections[symbol.position.section];
            const std::uint32_t at = symbol.position.fragment;
            symbol.address = at < section.fragments.size() ? section.fragments[at].address : section.end;
        }
        object_.symbols.forget_values();
        return !assembly_.report.abandoned();
    }

    /// Groups with other permissions start on a new page. A gap keeps the end of the code from running into an import.
    Address start_of(Group group, std::optional<Group> previous, Address cursor) const {
        if (!previous) return cursor;
        if (group == Group::imports) return cursor + 1;
        if (group >= Group::data && previous < Group::data) return std::max(assembly_.map.data.value_or(0), cursor);
        const bool protection_changes = previous < Group::rodata || group == Group::missing || group == Group::thread;
        return protection_changes ? align_up(cursor, page_size) : cursor;
    }

    void place_fragments(InputSection& section) {
        section.end = section.begin;
        for (Fragment& fragment : section.fragments) {
            fragment.address = section.end;
            if (fragment.kind == Kind::align) {
                const std::uint64_t padding = align_up(section.end, fragment.expression.constant) - section.end;
                fragment.size = padding <= fragment.index ? padding : 0;
            }
            section.end += fragment.size;
            total_ += fragment.size;
            if (total_ > limits::static_bytes) {
                const std::string limit = std::to_string(limits::static_bytes / limits::mebibyte);
                return assembly_.report.abandon(fragment.origin, {{"assembler.too_large", {limit}}});
            }
        }
    }

    /// Returns whether any size changed.
    bool resize() {
        bool changed = false;
        for (const std::uint32_t index : order_) {
            for (Fragment& fragment : object_.sections[index].fragments) {
                const std::uint64_t size = size_of(fragment, index);
                if (size == fragment.size) continue;
                fragment.size = size;
                last_resized_ = fragment.origin;
                changed = true;
            }
        }
        return changed;
    }

    /// What cannot be evaluated is reported when it is emitted.
    std::uint64_t size_of(Fragment& fragment, std::uint32_t section) const {
        const auto value = [&] { return object_.symbols.evaluate(fragment.expression).value_or(Value{}); };
        const auto bounded = [](std::int64_t size) {
            return std::clamp<std::int64_t>(size, 0, limits::static_bytes + 1);
        };
        switch (fragment.kind) {
        case Kind::instruction: return fragment.settled ? fragment.size : instruction_size(fragment, section);
        case Kind::fill: return bounded(value().number) * fragment.index;
        case Kind::origin: {
            const Address base = value().labels == 0 ? object_.sections[section].begin : 0;
            return bounded(static_cast<std::int64_t>(base + value().number - fragment.address));
        }
        case Kind::uleb128:
        case Kind::sleb128: return leb128(value().number, fragment.kind == Kind::sleb128, fragment.size).size();
        default: return fragment.size;
        }
    }

    std::uint64_t instruction_size(Fragment& fragment, std::uint32_t section) const {
        const auto encoding =
            assembly_.target.encode(fragment.index, {fragment.address, section, fragment.size}, object_);
        fragment.settled = encoding && !encoding->may_resize;
        return std::max<std::uint64_t>(fragment.size, encoding ? encoding->bytes.size() : trap_size);
    }

    Assembly& assembly_;
    Object& object_;
    std::vector<std::uint32_t> order_;
    std::uint64_t total_ = 0;
    Origin last_resized_;
};

} // namespace

std::vector<std::uint32_t> lay_out(Assembly& assembly) {
    return Layout(assembly).run();
}

std::string leb128(std::int64_t value, bool is_signed, std::size_t least_size) {
    std::string bytes;
    for (bool more = true; more;) {
        const auto low = static_cast<char>(value & 0x7f);
        value = is_signed ? value >> 7 : static_cast<std::int64_t>(static_cast<std::uint64_t>(value) >> 7);
        more = value != (is_signed && (low & 0x40) != 0 ? -1 : 0) || bytes.size() + 1 < least_size;
        bytes += static_cast<char>(more ? low | 0x80 : low);
    }
    return bytes;
}

} // namespace stackglass::native::assembler
