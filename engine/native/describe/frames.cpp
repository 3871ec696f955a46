#include "native/describe/frames.hpp"

#include <algorithm>

namespace stackglass::native {
namespace {

constexpr std::size_t outermost_frames = 8;
constexpr std::size_t innermost_frames = 56;
constexpr std::uint64_t words_below_stack = 16;

/// Stacks are drawn from the highest address down, so a gap comes before the cell below it.
std::vector<Cell> downward(std::vector<Cell> cells) {
    for (std::size_t index = 1; index < cells.size(); ++index) {
        std::swap(cells[index - 1].bytes_left_out_before, cells[index].bytes_left_out_before);
    }
    std::ranges::reverse(cells);
    return cells;
}

void mark_pointers(std::vector<Cell>& cells, const Subject& subject) {
    for (const unsigned number : {subject.stack_pointer, subject.frame_pointer}) {
        const Address address = subject.register_value(number);
        for (Cell& cell : cells) {
            if (address - cell.place.index < cell.place.size) cell.pointers.emplace_back(subject.register_name(number));
        }
    }
}

/// Until the analysis tells the roles, the call stack still knows the return address.
void mark_return_address(std::vector<Cell>& cells, Address return_address, const Subject& subject) {
    const auto slot = std::ranges::find(cells, return_address, &Cell::bits);
    if (slot == cells.end()) return;
    slot->role = Cell::Role::return_address;
    slot->place.kind = ValueKind::address;
    subject.fill(*slot);
}

Frame frame_at(std::size_t level, const Subject& subject) {
    Frame frame{subject.frame_name(level), level, subject.frame_pc(level)};
    if (const CodeEntry* entry = subject.program.code_at(frame.pc)) {
        frame.listing = entry->listing;
        frame.source = entry->source;
    } else {
        frame.provided = frame.pc == reserved::callback_return ||
                         std::ranges::contains(subject.image.imports, frame.pc, &Import::address);
    }
    frame.slots = downward(subject.cells_of(subject.frame_range(level)));
    if (subject.shadow == nullptr && level != 0) {
        mark_return_address(frame.slots, subject.process.calls[level - 1].return_address, subject);
    }
    mark_pointers(frame.slots, subject);
    return frame;
}

std::vector<Cell> cells_below_stack(const Subject& subject) {
    const Address top = subject.register_value(subject.stack_pointer);
    const Segment* segment = subject.process.memory.segment_at(top - 1);
    if (segment == nullptr || subject.shadow == nullptr) return {};
    const Address bottom = top - std::min(top - segment->begin, words_below_stack * subject.image.pointer_size);
    std::vector<Cell> cells = downward(subject.cells_of({bottom, top}));
    const auto holds_nothing = [&](const Cell& cell) {
        const auto state = subject.shadow->history_of(cell.place.index).state;
        return state == ByteHistory::State::initial || state == ByteHistory::State::unset;
    };
    while (!cells.empty() && holds_nothing(cells.back())) cells.pop_back();
    return cells;
}

} // namespace

void describe_frames(Scene& scene, const Subject& subject) {
    const std::size_t count = subject.process.calls.size() + 1;
    for (std::size_t level = 0; level < count; ++level) {
        if (level == outermost_frames && count > outermost_frames + innermost_frames) level = count - innermost_frames;
        scene.frames.push_back(frame_at(level, subject));
    }
    scene.below_stack = cells_below_stack(subject);
}

} // namespace stackglass::native
