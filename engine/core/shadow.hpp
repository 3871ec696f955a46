// What the past of a run says about each register and byte: whether it holds a value, and how it got it.
#pragma once

#include "core/machine.hpp"
#include "core/memory.hpp"

#include <bitset>

namespace stackglass {

struct ByteHistory {
    enum class State : std::uint8_t {
        initial, ///< As the program was loaded.
        unset,   ///< Never written, or fresh from an allocator.
        written,
        left_over, ///< Written, and since given up.
    };

    State state : 2;
    bool unknown : 1; ///< Unset, or computed from something unset.
    ValueKind kind : 2;
    std::uint8_t size_code : 3; ///< On the first byte of a value of 2^n bytes, n + 1; otherwise 0.
    /// On the first byte of a register that a function saved for its caller, its number + 1; otherwise 0.
    std::uint8_t saved_register;

    unsigned value_size() const { return size_code == 0 ? 0 : 1U << (size_code - 1); }
};

class Shadow {
public:
    explicit Shadow(std::span<const Place> unset_places);

    void record(const StepEffects& step);
    /// For a value that the user gave.
    void record_assignment(const Place& place);

    /// A register, or memory of which any byte has a value.
    bool is_known(const Place& place) const;
    ByteHistory history_of(Address address) const;

    std::size_t shared_bytes() const { return *ledger_; }

private:
    static constexpr std::size_t max_registers = 128;

    void record_write(const Place& place, bool unknown, std::uint8_t saved_register);
    void release(const Place& place);
    template <typename Visit>
    void for_each_part(const Place& place, Visit visit);

    Ledger ledger_ = std::make_shared<std::size_t>(0);
    Pages bytes_{ledger_}; ///< A ByteHistory for each byte of the guest's.
    std::vector<AddressRange> unset_ranges_;
    std::bitset<max_registers> unknown_registers_;
    std::bitset<max_registers> changed_since_call_;
};

} // namespace stackglass
