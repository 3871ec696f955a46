#include "riscv/machine/fusion.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace stackglass::riscv {
namespace {

std::uint32_t key_of(const Sequence& sequence) {
    std::uint32_t key = sequence.length;
    for (const Operation operation : sequence.operations) key = key << 8 | static_cast<std::uint32_t>(operation);
    return key;
}

std::optional<std::uint16_t> handler_of(const Sequence& sequence) {
    using Entry = std::pair<std::uint32_t, std::uint16_t>;
    static const std::vector<Entry> by_key = [] {
        std::vector<Entry> entries;
        entries.reserve(fusion::count);
        for (const Sequence& each : fusion::sequences) entries.emplace_back(key_of(each), entries.size());
        std::ranges::sort(entries);
        return entries;
    }();
    const auto found = std::ranges::lower_bound(by_key, key_of(sequence), {}, &Entry::first);
    return found != by_key.end() && found->first == key_of(sequence) ? std::optional(found->second) : std::nullopt;
}

} // namespace

void choose_handlers(std::span<Op> ops) {
    std::vector<std::uint32_t> dispatches(ops.size() + 1);
    for (std::size_t index = ops.size(); index-- > 0;) {
        ops[index].handler = leave_handler;
        Sequence sequence;
        for (const Op& op : ops.subspan(index, std::min(sequence.operations.size(), ops.size() - index))) {
            sequence.operations[sequence.length++] = op.operation;
            const auto handler = op.has_breakpoint ? std::nullopt : handler_of(sequence);
            if (!handler) break;
            const std::uint32_t needed =
                1 + (never_falls_through(op.operation) ? 0 : dispatches[index + sequence.length]);
            if (sequence.length > 1 && needed > dispatches[index]) continue;
            dispatches[index] = needed;
            ops[index].handler = *handler;
        }
    }
}

} // namespace stackglass::riscv
