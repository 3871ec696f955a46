#include "riscv/machine/careful_hart.hpp"

#include "native/faults.hpp"

namespace stackglass::riscv {
namespace {

/// ra, s0 to s11, and fs0 to fs11.
bool is_given_back(unsigned number) {
    const unsigned in_file = number % 32;
    return number == reg::ra || in_file == 8 || in_file == 9 || (in_file >= 18 && in_file <= 27);
}

} // namespace

std::uint64_t CarefulHart::get(Slot slot) const {
    const unsigned number = number_of(slot);
    if (effects_ != nullptr && number != reg::zero) effects_->reads.push_back(Place::of_register(number));
    return registers().file[number];
}

void CarefulHart::set(Slot slot, std::uint64_t value) {
    if (slot == discarded_slot) return;
    const unsigned number = number_of(slot);
    if (effects_ != nullptr) {
        effects_->writes.push_back(Place::of_register(number));
        if (number == reg::sp && to_address(value) > stack_pointer()) {
            const Segment* stack = state_.process.memory.segment_at(stack_pointer());
            if (stack != nullptr && to_address(value) <= stack->end) {
                effects_->releases.push_back(Place::of_memory(stack_pointer(), to_address(value) - stack_pointer()));
            }
        }
    }
    registers().file[number] = value;
}

std::uint64_t CarefulHart::to_register(Address address) const {
    return code_.program().xlen() == 32 ? static_cast<std::int32_t>(address) : address;
}

Address CarefulHart::to_address(std::uint64_t value) const {
    return code_.program().xlen() == 32 ? static_cast<std::uint32_t>(value) : value;
}

bool CarefulHart::load_bytes(Address address, std::span<std::byte> bytes) {
    address = to_address(address);
    if (effects_ != nullptr) effects_->reads.push_back(Place::of_memory(address, bytes.size()));
    return accessed(state_.process.memory.read(address, bytes));
}

bool CarefulHart::store_bytes(Address address, std::span<const std::byte> bytes) {
    address = to_address(address);
    if (effects_ != nullptr) observe_store(Place::of_memory(address, bytes.size()));
    return accessed(state_.process.memory.write(address, bytes));
}

bool CarefulHart::accessed(const std::optional<MemoryFault>& refusal) {
    if (refusal) refuse(native::memory_stop(*refusal, state_.process.memory, code_.program().image));
    return !refusal;
}

void CarefulHart::observe_store(Place place) {
    const unsigned source = number_of(op_.rs2);
    if (source >= reg::f0) place.kind = ValueKind::floating;
    if (place.size == 1) place.kind = ValueKind::character;
    effects_->writes.push_back(place);

    const bool in_stack = state_.process.memory.segment_of(SegmentKind::stack)->contains(place.index);
    const bool whole = place.size == (source >= reg::f0 ? 8 : code_.program().image.pointer_size);
    if (in_stack && whole && is_given_back(source)) effects_->saved_register = source;
    if (in_stack && place.index < stack_pointer()) effects_->warning = {"warning.below_stack", {hex(place.index)}};
}

Next CarefulHart::jump_and_link(Address address) {
    const auto target = op_at(address, "fault.jump_nowhere");
    return target ? link_and_go_to(*target) : Next::refused;
}

Next CarefulHart::call(Address address) {
    const auto target = op_at(address, to_address(address) == 0 ? "fault.call_null" : "fault.jump_nowhere");
    return target ? call_op(*target) : Next::refused;
}

Next CarefulHart::return_to(Address address) {
    const auto target = op_at(address, "fault.return_nowhere");
    if (!target) return Next::refused;
    note_return(to_address(address));
    return go_to(*target);
}

std::optional<std::uint32_t> CarefulHart::op_at(Address address, const char* message_key) {
    const auto target = code_.index_of(to_address(address));
    if (!target) fault({message_key, {hex(to_address(address))}});
    return target;
}

Next CarefulHart::go_to(std::uint32_t target) {
    state_.op = target;
    return Next::jumped;
}

Next CarefulHart::link_and_go_to(std::uint32_t target) {
    set(op_.rd, to_register(next_pc()));
    return go_to(target);
}

Next CarefulHart::call_op(std::uint32_t target) {
    note_call(next_pc(), target);
    return link_and_go_to(target);
}

void CarefulHart::note_call(Address return_address, std::uint32_t target) {
    native::record_call(state_.process.calls,
                        {return_address, stack_pointer(), state_.process.steps, state_.op, target});
    if (effects_ != nullptr) effects_->flow = StepEffects::Flow::call;
}

void CarefulHart::note_return(Address target) {
    native::record_return(state_.process.calls, target, stack_pointer());
    if (effects_ != nullptr) effects_->flow = StepEffects::Flow::function_return;
}

Next CarefulHart::refuse(Stop stop) {
    stop_ = std::move(stop);
    return Next::refused;
}

} // namespace stackglass::riscv
