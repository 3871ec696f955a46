#include "listing/spelling.hpp"
#include "native/describe.hpp"
#include "native/places.hpp"
#include "riscv/fragment.hpp"
#include "riscv/instruction.hpp"
#include "riscv/machine/careful_step.hpp"
#include "riscv/machine/fast_loop.hpp"
#include "riscv/machine/float_semantics.hpp"
#include "riscv/machine/fusion.hpp"
#include "riscv/services.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

class Machine final : public stackglass::Machine {
public:
    Machine(std::shared_ptr<const Code> code, std::shared_ptr<Console> console)
        : code_(std::move(code)), state_{{image(), std::move(console)}} {
        const Address entry = start_process({code_->program(), state_.registers, state_.process, nullptr});
        state_.op = code_->index_of(entry).value_or(code_->lost_index());
        state_.process.stack_top = *read(register_place(reg::sp)) + code_->program().frame.size;
    }

    std::unique_ptr<stackglass::Machine> clone() const override { return std::make_unique<Machine>(*this); }
    std::size_t shared_bytes() const override { return *state_.process.ledger; }

    Stop run(const RunRequest& request) override {
        const Op* ops = code_->ops(request.breakpoints);
        for (;;) {
            if (auto finish = finished()) return std::move(*finish);
            if (steps() >= request.until_step || work() >= request.until_work) return {StopReason::budget};
            if (ops[state_.op].handler != leave_handler) {
                const std::uint64_t budget = std::min(request.until_step - steps(), request.until_work - work());
                run_fast(state_, *code_, ops, budget, request.depth);
                if (ops[state_.op].has_breakpoint) return {StopReason::breakpoint};
                if (auto finish = finished()) return std::move(*finish);
            }
            if (auto stop = careful_step(state_, *code_, nullptr)) return std::move(*stop);
            if (ops[state_.op].has_breakpoint) return {StopReason::breakpoint};
            if (depth() < request.depth) return {StopReason::returned};
        }
    }

    Stop observe_step(StepEffects& effects) override {
        effects.reset(pc());
        if (auto finish = finished()) return std::move(*finish);
        if (auto stop = careful_step(state_, *code_, &effects)) return std::move(*stop);
        return finished().value_or(Stop{});
    }

    std::uint64_t steps() const override { return state_.process.steps; }
    std::uint64_t work() const override { return state_.process.steps + state_.process.extra_work; }
    Address pc() const override { return code_->addresses()[state_.op]; }
    const ConsoleCursor& console_cursor() const override { return state_.process.cursor; }
    std::size_t depth() const override { return state_.process.calls.size(); }
    std::uint64_t step_of_call(std::size_t level) const override { return state_.process.calls[level].step; }
    unsigned pointer_size() const override { return image().pointer_size; }

    std::optional<Place> find(std::string_view name) const override {
        if (name == register_name(reg::pc)) return register_place(reg::pc);
        if (name == register_name(reg::fcsr)) return register_place(reg::fcsr);
        if (const auto number = register_number(name)) return register_to_set(*number);
        return native::find_variable(image(), name).or_else([&] {
            return register_number(listing::lower_case(name)).transform([&](unsigned number) {
                return register_to_set(number);
            });
        });
    }

    std::optional<std::uint64_t> read(const Place& place) const override {
        if (place.space == Place::Space::memory) return native::read_memory(state_.process.memory, place);
        if (place.index == reg::pc) return pc();
        if (place.index == reg::fcsr) return state_.registers.fcsr();
        const std::uint64_t value = state_.registers.file[place.index];
        return place.size == 4 ? static_cast<std::uint32_t>(value) : value;
    }

    bool write(const Place& place, std::uint64_t bits) override {
        if (place.space == Place::Space::memory) return native::write_memory(state_.process.memory, place, bits);
        if (place.index == reg::pc) {
            const auto target = code_->index_of(bits);
            state_.op = target.value_or(state_.op);
            return target.has_value();
        }
        if (place.index == reg::fcsr) {
            state_.registers.set_fcsr(static_cast<std::uint32_t>(bits));
        } else if (place.index >= reg::f0) {
            state_.registers.file[place.index] = place.size == 4 ? bits | semantics::nan_box : bits;
        } else if (place.index != reg::zero) {
            state_.registers.file[place.index] = place.size == 4 ? static_cast<std::int32_t>(bits) : bits;
            if (place.index == reg::sp) state_.process.start_stack_at(bits);
        }
        return place.index != reg::zero || bits == 0;
    }

    std::vector<Place> unset_places() const override {
        if (image().starts_zeroed) return {};
        // Which registers start-up sets is found by watching it do so on a scratch copy.
        State scratch{{image(), state_.process.console}};
        StepEffects start_up;
        start_process({code_->program(), scratch.registers, scratch.process, &start_up});
        const Segment& stack = *state_.process.memory.segment_of(SegmentKind::stack);
        const bool holds_arguments = image().entry_kind != native::Image::EntryKind::fragment;
        const Address unset_end = holds_arguments ? state_.process.stack_top : stack.end;
        std::vector<Place> places{
            Place::of_memory(stack.begin, stack.contains(unset_end - 1) ? unset_end - stack.begin : 0)};
        for (unsigned number = 1; number < reg::fcsr; ++number) {
            const auto is_it = [&](const Place& set) {
                return set.space == Place::Space::registers && set.index == number;
            };
            if (std::ranges::none_of(start_up.writes, is_it)) places.push_back(Place::of_register(number));
        }
        return places;
    }

    void describe(Scene& scene, const StepEffects& last_step, const Shadow* shadow) const override {
        native::Subject subject{*this, code_->program(), image(), state_.process, code_->addresses(), last_step,
                                shadow};
        subject.stack_pointer = reg::sp;
        subject.frame_pointer = reg::s0;
        subject.return_address = reg::ra;
        subject.register_name = register_name;
        scene.registers = {register_group("integer", 0, reg::f0, reg::pc),
                           register_group("floating", reg::f0, reg::fcsr, reg::fcsr)};
        native::describe(scene, subject);
    }

    std::uint64_t digest() const override {
        Digest digest;
        state_.add_to(digest);
        return digest.value();
    }

private:
    const native::Image& image() const { return code_->program().image; }

    /// A finish that takes no step leaves the state as it is, so that the state at a step is the same however reached.
    std::optional<Stop> finished() const {
        if (state_.exit_status) return Stop{StopReason::finished, {}, *state_.exit_status};
        const Operation operation = code_->op(state_.op).operation;
        if (operation == Operation::end_of_code) return Stop{StopReason::finished};
        if (operation != Operation::provided || pc() != native::reserved::entry_return) return std::nullopt;
        // Unless there are exit handlers to call.
        State trial = state_;
        auto stop = careful_step(trial, *code_, nullptr);
        return stop && stop->reason == StopReason::finished ? stop : std::nullopt;
    }

    Place register_place(unsigned number) const {
        Place place{Place::Space::registers, ValueKind::integer, number, pointer_size()};
        if (number == reg::pc || number == reg::sp || number == reg::ra || number == reg::gp)
            place.kind = ValueKind::address;
        if (number == reg::fcsr) place.size = 4;
        if (number >= reg::f0 && number < reg::fcsr) {
            place.kind = ValueKind::floating;
            place.size = state_.registers.file[number] >= semantics::nan_box ? 4 : 8;
        }
        return place;
    }

    /// Before the run, a floating-point register that holds nothing has the precision that the code will read it in.
    Place register_to_set(unsigned number) const {
        Place place = register_place(number);
        const bool is_unset = place.kind == ValueKind::floating && steps() == 0 && state_.registers.file[number] == 0;
        if (is_unset && expects_single(code_->program(), number)) place.size = 4;
        return place;
    }

    /// The registers from `first` up to `end`, and one `special`.
    RegisterGroup register_group(std::string name, unsigned first, unsigned end, unsigned special) const {
        RegisterGroup group{std::move(name)};
        const auto add = [&](unsigned number, bool used) {
            group.cells.push_back({std::string(register_name(number)), register_place(number)});
            group.used.push_back(used);
        };
        for (unsigned number = first; number < end; ++number) {
            add(number, number == reg::sp || (number != reg::zero && code_->mentions(number)));
        }
        add(special, std::ranges::contains(group.used, true));
        return group;
    }

    std::shared_ptr<const Code> code_;
    State state_;
};

} // namespace

std::unique_ptr<stackglass::Machine> Program::start(std::shared_ptr<Console> console) const {
    auto code = std::make_shared<const Code>(std::static_pointer_cast<const Program>(shared_from_this()));
    return std::make_unique<Machine>(std::move(code), std::move(console));
}

} // namespace stackglass::riscv
