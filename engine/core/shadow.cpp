#include "core/shadow.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace stackglass {
namespace {

using State = ByteHistory::State;

constexpr ByteHistory unset_byte{.state = State::unset, .unknown = true};
constexpr std::uint64_t per_page = page_size / sizeof(ByteHistory);

} // namespace

Shadow::Shadow(std::span<const Place> unset_places) {
    for (const Place& place : unset_places) {
        if (place.space == Place::Space::registers) {
            unknown_registers_.set(place.index);
        } else {
            unset_ranges_.push_back({place.index, place.index + place.size});
        }
    }
}

/// Calls `visit(page_number, first, count)` for the records of `place` in each page.
template <typename Visit>
void Shadow::for_each_part(const Place& place, Visit visit) {
    for (std::uint64_t done = 0; done < place.size;) {
        const Address address = place.index + done;
        const std::uint64_t count = std::min(place.size - done, per_page - address % per_page);
        visit(address / per_page, static_cast<std::size_t>(address % per_page), static_cast<std::size_t>(count));
        done += count;
    }
}

void Shadow::record(const StepEffects& step) {
    const bool unknown =
        step.propagates_unknown && !std::ranges::all_of(step.reads, [&](const Place& read) { return is_known(read); });
    const bool saves = step.saved_register && !changed_since_call_[*step.saved_register];
    for (const Place& place : step.discards) {
        for_each_part(place, [&](std::uint64_t page, std::size_t first, std::size_t count) {
            std::fill_n(reinterpret_cast<ByteHistory*>(bytes_.writable(page)) + first, count, unset_byte);
        });
    }
    for (const Place& place : step.releases) release(place);
    for (const Place& place : step.writes) record_write(place, unknown, saves ? *step.saved_register + 1 : 0);
    if (step.flow == StepEffects::Flow::call) changed_since_call_.reset();
    if (step.flow == StepEffects::Flow::function_return) changed_since_call_.set();
}

void Shadow::record_assignment(const Place& place) {
    record_write(place, false, 0);
    changed_since_call_.reset();
}

void Shadow::record_write(const Place& place, bool unknown, std::uint8_t saved_register) {
    if (place.space == Place::Space::registers) {
        unknown_registers_[place.index] = unknown;
        changed_since_call_[place.index] = true;
        return;
    }
    const ByteHistory written{.state = State::written, .unknown = unknown, .kind = place.kind};
    ByteHistory first_byte = written;
    if (place.size <= 8 && std::has_single_bit(place.size)) first_byte.size_code = std::bit_width(place.size);
    first_byte.saved_register = saved_register;
    for_each_part(place, [&](std::uint64_t page, std::size_t first, std::size_t count) {
        auto* records = reinterpret_cast<ByteHistory*>(bytes_.writable(page)) + first;
        std::fill_n(records, count, written);
        records[0] = std::exchange(first_byte, written);
    });
}

void Shadow::release(const Place& place) {
    for_each_part(place, [&](std::uint64_t page, std::size_t first, std::size_t count) {
        if (!bytes_.holds(page)) return;
        for (ByteHistory& byte : std::span(reinterpret_cast<ByteHistory*>(bytes_.writable(page)) + first, count)) {
            if (byte.state == State::written) byte.state = State::left_over;
        }
    });
}

bool Shadow::is_known(const Place& place) const {
    if (place.space == Place::Space::registers) return !unknown_registers_[place.index];
    // Copying a struct reads its padding too, which must not make its fields unknown.
    for (std::uint64_t offset = 0; offset < place.size; ++offset) {
        if (!history_of(place.index + offset).unknown) return true;
    }
    return false;
}

ByteHistory Shadow::history_of(Address address) const {
    const ByteHistory byte =
        reinterpret_cast<const ByteHistory*>(bytes_.readable(address / per_page))[address % per_page];
    const auto holds_it = [&](const AddressRange& range) { return range.contains(address); };
    return byte.state == State::initial && std::ranges::any_of(unset_ranges_, holds_it) ? unset_byte : byte;
}

} // namespace stackglass
