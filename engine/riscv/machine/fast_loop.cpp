#include "riscv/machine/fast_loop.hpp"

#include "core/limits.hpp"
#include "riscv/machine/fusion.hpp"
#include "riscv/machine/semantics.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

using native::CallRecord;
using native::CallStack;

constexpr std::intptr_t op_size = sizeof(Op);

/// What only calls, returns and indirect jumps need. It stays in memory, and leaves the host's registers to the rest.
struct Linkage {
    const Op* ops;
    const Address* addresses;
    const std::uint32_t* jump_table;
    std::size_t jump_mask;
    Address address_mask;
    unsigned unused_bits; ///< Of a register.
    std::uint64_t step_at_horizon;
    // The part of the call stack that lies in one writable page.
    CallRecord* floor;
    CallRecord* top;
    CallRecord* ceiling;
};

/// Counts steps without counting: `horizon` is where `op` would be if the budget ran out on a straight line. Falling
/// through needs no update, and a jump moves the horizon along with the op.
struct FastHart {
    static constexpr bool is_fast = true;

    const Op* op;
    std::uintptr_t horizon;
    Registers& file;
    const TranslationCache& cache;
    Linkage& linkage;

    [[gnu::always_inline]] std::intptr_t distance_to_horizon() const {
        return static_cast<std::intptr_t>(horizon - reinterpret_cast<std::uintptr_t>(op));
    }
    [[gnu::always_inline]] std::uint64_t steps() const {
        return linkage.step_at_horizon - distance_to_horizon() / op_size;
    }
    [[gnu::always_inline]] std::uint32_t index_of(const Op* some) const { return some - linkage.ops; }

    [[gnu::always_inline]] Registers& registers() const { return file; }
    [[gnu::always_inline]] std::uint64_t& at(Slot slot) const {
        return *reinterpret_cast<std::uint64_t*>(reinterpret_cast<std::byte*>(&file) + static_cast<unsigned>(slot));
    }
    [[gnu::always_inline]] std::uint64_t get(Slot slot) const { return at(slot); }
    [[gnu::always_inline]] void set(Slot slot, std::uint64_t value) const { at(slot) = value; }
    [[gnu::always_inline]] Address pc() const { return linkage.addresses[index_of(op)]; }
    [[gnu::always_inline]] Address next_pc() const { return linkage.addresses[index_of(op) + 1]; }
    [[gnu::always_inline]] std::uint64_t to_register(Address address) const {
        return static_cast<std::int64_t>(address << linkage.unused_bits) >> linkage.unused_bits;
    }

    template <typename T>
    [[gnu::always_inline]] bool load(Address address, T& value) const {
        const auto& entry = cache.reads[TranslationCache::index_of(address)];
        if (!TranslationCache::hits<T>(entry, address)) [[unlikely]]
            return false;
        __builtin_memcpy(&value, TranslationCache::host_address(entry, address), sizeof(T));
        return true;
    }

    template <typename T>
    [[gnu::always_inline]] bool store(Address address, T value) const {
        const auto& entry = cache.writes[TranslationCache::index_of(address)];
        if (!TranslationCache::hits<T>(entry, address)) [[unlikely]]
            return false;
        __builtin_memcpy(TranslationCache::host_address(entry, address), &value, sizeof(T));
        return true;
    }

    [[gnu::always_inline]] const Op* direct_target() const {
        return reinterpret_cast<const Op*>(reinterpret_cast<const std::byte*>(op) + op->immediate);
    }

    /// Null if the jump table does not have it.
    [[gnu::always_inline]] const Op* op_at(Address address) const {
        const std::uint32_t index = linkage.jump_table[static_cast<std::size_t>(address) / 2 & linkage.jump_mask];
        return linkage.addresses[index] == address ? linkage.ops + index : nullptr;
    }

    [[gnu::always_inline]] Next go_to(const Op* target) {
        horizon += reinterpret_cast<std::uintptr_t>(target) - reinterpret_cast<std::uintptr_t>(op + 1);
        op = target;
        return Next::jumped;
    }

    [[gnu::always_inline]] Next link_and_go_to(const Op* target) {
        set(op->rd, to_register(next_pc()));
        return go_to(target);
    }

    [[gnu::always_inline]] Next call_op(const Op* target) {
        if (linkage.top == linkage.ceiling) [[unlikely]]
            return Next::refused;
        *linkage.top++ = {next_pc(), stack_pointer(), steps(), index_of(op), index_of(target)};
        return link_and_go_to(target);
    }

    [[gnu::always_inline]] Address stack_pointer() const { return file.file[reg::sp] & linkage.address_mask; }

    [[gnu::always_inline]] Next jump() { return go_to(direct_target()); }
    [[gnu::always_inline]] Next jump_and_link() { return link_and_go_to(direct_target()); }
    [[gnu::always_inline]] Next call() { return call_op(direct_target()); }

    [[gnu::always_inline]] Next jump_and_link(Address address) {
        const Op* target = op_at(address & linkage.address_mask);
        return target != nullptr ? link_and_go_to(target) : Next::refused;
    }

    [[gnu::always_inline]] Next call(Address address) {
        const Op* target = op_at(address & linkage.address_mask);
        return target != nullptr ? call_op(target) : Next::refused;
    }

    [[gnu::always_inline]] Next return_to(Address address) {
        address &= linkage.address_mask;
        const Op* target = op_at(address);
        if (linkage.top == linkage.floor || linkage.top[-1].return_address != address || target == nullptr) [[unlikely]]
            return Next::refused;
        --linkage.top;
        return go_to(target);
    }

    [[gnu::always_inline]] static Next execute_rare() { return Next::refused; }

    /// Whether the loop goes on.
    template <std::size_t handler, std::size_t position = 0>
    [[gnu::always_inline]] bool run_sequence() {
        if constexpr (handler == leave_handler || handler >= fusion::count) {
            return false;
        } else if constexpr (position == fusion::sequences[handler].length) {
            return true;
        } else {
            constexpr Operation operation = fusion::sequences[handler].operations[position];
            const Next next = execute(operation, *op, *this);
            if (next != Next::fall_through) return next == Next::jumped && distance_to_horizon() > 0;
            ++op;
            return run_sequence<handler, position + 1>();
        }
    }
};

// clang-format off
#define CASES_1(n) case n: if (hart.run_sequence<n>()) [[likely]] continue; break;
#define CASES_4(n) CASES_1(n) CASES_1((n) + 1) CASES_1((n) + 2) CASES_1((n) + 3)
#define CASES_16(n) CASES_4(n) CASES_4((n) + 4) CASES_4((n) + 8) CASES_4((n) + 12)
#define CASES_64(n) CASES_16(n) CASES_16((n) + 16) CASES_16((n) + 32) CASES_16((n) + 48)
#define CASES_256(n) CASES_64(n) CASES_64((n) + 64) CASES_64((n) + 128) CASES_64((n) + 192)
#define CASES_1024(n) CASES_256(n) CASES_256((n) + 256) CASES_256((n) + 512) CASES_256((n) + 768)
// clang-format on
static_assert(fusion::count <= 2304);

[[gnu::noinline]] void dispatch(FastHart& outer) {
    FastHart hart = outer;
    for (;;) {
        switch (hart.op->handler) {
            CASES_1024(0)
            CASES_1024(1024)
            CASES_256(2048)
        default: __builtin_unreachable();
        }
        outer.op = hart.op;
        outer.horizon = hart.horizon;
        return;
    }
}

} // namespace

void run_fast(State& state, const Code& code, const Op* ops, std::uint64_t budget, std::size_t depth) {
    // The horizon is only looked at after a jump, so it stands a straight run short of the budget.
    if (budget <= code.longest_run() + 1) return;
    constexpr std::uint64_t furthest_horizon = 1 << 24;
    const std::uint64_t steps = std::min(budget - code.longest_run() - 1, furthest_horizon);

    native::Process& process = state.process;
    const std::size_t calls = process.calls.size();
    const std::size_t in_page = calls % CallStack::per_page;
    CallRecord* const top = &process.calls.edit(calls);
    const unsigned unused_bits = 64 - code.program().xlen();
    Linkage linkage{.ops = ops,
                    .addresses = code.addresses().data(),
                    .jump_table = code.jump_table().data(),
                    .jump_mask = code.jump_table().size() - 1,
                    .address_mask = ~Address{0} >> unused_bits,
                    .unused_bits = unused_bits,
                    .step_at_horizon = process.steps + steps,
                    .floor = top - std::min(in_page, calls - std::min(calls, depth)),
                    .top = top,
                    .ceiling = calls < limits::frames ? top + (CallStack::per_page - in_page) : top};
    const Op* first = ops + state.op;
    const auto horizon = static_cast<std::uintptr_t>(reinterpret_cast<std::uintptr_t>(first) + steps * op_size);
    FastHart hart{first, horizon, state.registers, process.memory.cache(), linkage};
    dispatch(hart);
    state.op = hart.index_of(hart.op);
    process.steps = hart.steps();
    process.calls.resize(calls + (linkage.top - top));
}

} // namespace stackglass::riscv
