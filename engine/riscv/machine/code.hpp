// A program's instructions, decoded once into ops. It is no part of the guest's state: all copies of a machine share
// it.
#pragma once

#include "native/library/library.hpp"
#include "riscv/machine/op.hpp"
#include "riscv/program.hpp"

#include <bitset>

namespace stackglass::riscv {

/// The ops of adjacent instructions are adjacent. Wherever control could leave them, there is an op to arrive at.
class Code {
public:
    explicit Code(std::shared_ptr<const Program> program);

    const Program& program() const { return *program_; }

    /// With the breakpoints marked. Valid until the next call.
    const Op* ops(std::span<const Address> breakpoints) const;
    const Op& op(std::uint32_t index) const { return ops_[index]; }
    const std::vector<Address>& addresses() const { return addresses_; }

    /// The op that a jump to `address` arrives at.
    std::optional<std::uint32_t> index_of(Address address) const;
    /// A trap for control that was sent where there is no op, by something that could not refuse to.
    std::uint32_t lost_index() const { return lost_index_; }
    /// By address / 2, modulo its size, a power of two: the likely result of index_of. Check it against `addresses`.
    const std::vector<std::uint32_t>& jump_table() const { return jump_table_; }

    /// The most steps that can pass without a jump.
    std::uint32_t longest_run() const { return longest_run_; }

    const native::LibraryFunction& provided_function(const Op& op) const { return *functions_[op.immediate]; }
    const Message& trap_message(const Op& op) const { return traps_[op.immediate]; }

    /// Whether any instruction names the register.
    bool mentions(unsigned number) const { return mentioned_[number]; }

private:
    struct DirectJump {
        std::uint32_t index;
        Address target;
    };

    void add_instructions(std::vector<DirectJump>& jumps);
    void add_engine_functions();
    void resolve(const std::vector<DirectJump>& jumps);
    void measure_runs();
    std::uint32_t add(Address address, const Op& op);
    Op trap_op(Message message);
    Op provided_op(const native::LibraryFunction& function);

    std::shared_ptr<const Program> program_;
    std::vector<Op> ops_;
    std::vector<Address> addresses_;          ///< Of each op.
    std::vector<std::uint32_t> destinations_; ///< The ops that can be jumped to, by address.
    std::vector<std::uint32_t> jump_table_;
    std::vector<const native::LibraryFunction*> functions_;
    std::vector<Message> traps_;
    std::bitset<reg::pc + 1> mentioned_;
    std::uint32_t longest_run_ = 0;
    std::uint32_t lost_index_ = 0;

    mutable std::vector<Address> marked_breakpoints_;
    mutable std::vector<Op> marked_ops_;
};

} // namespace stackglass::riscv
