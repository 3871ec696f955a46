// The RISC-V calling conventions (ilp32 and lp64, each with soft, f or d floats), and the registers of an ecall.
#pragma once

#include "native/library/call.hpp"
#include "riscv/services.hpp"

namespace stackglass::riscv {

class Convention : public native::CallingConvention {
public:
    using Bits = native::Bits;
    using Call = native::Call;
    using Type = native::Type;

    explicit Convention(const ServiceContext& context) : Convention(context, context.program.float_argument_size) {}

    void expect_result(Call& call, Type type) override;
    Bits take_argument(Call& call, Type type, bool variadic) override;
    Bits take_from_list(Call& call, Address& list, Type type) override;
    int returned_int(Call& call) override;
    native::Caller caller(Call& call) override;
    Address call_site(Call& call) override;
    Address depart(Call& call, const native::Departure& departure) override;
    void save_registers(Call& call, Address buffer) override;
    void restore_registers(Call& call, Address buffer) override;
    ieee::Environment float_environment() override;
    void set_float_environment(Call& call, const ieee::Environment& environment) override;

    /// An x register's value is zero-extended.
    std::uint64_t read(Call& call, unsigned number) const;

protected:
    Convention(const ServiceContext& context, unsigned float_argument_size);

    /// Sign-extends or NaN-boxes a value of `size` bytes.
    void write(Call& call, unsigned number, Bits value, unsigned size) const;
    void set_result(Call& call, Type type, Bits value) const;

    unsigned next_word_ = 0; ///< Counts a0 to a7, and then the words on the stack.

private:
    unsigned word_size() const { return model.pointer_size; }
    Address address_in(unsigned number) const;
    bool fits_float_register(Type type) const;
    bool is_returned_in_memory(Type type) const;
    Bits take_word(Call& call);
    Bits pack(Type type, Bits value) const;
    std::vector<unsigned> preserved_registers() const;
    unsigned preserved_size(unsigned number) const { return number < reg::f0 ? word_size() : float_size_; }

    const ServiceContext& context_;
    unsigned float_size_;
    unsigned next_float_ = 0;
    Address result_address_ = 0;
};

/// Floating values go through fa0 whatever the program's own convention is, and control stays where it is.
class EcallConvention final : public Convention {
public:
    EcallConvention(const ServiceContext& context, Address pc, unsigned first_argument);

    Address call_site(Call&) override { return pc_; }
    Address depart(Call& call, const native::Departure& departure) override;

    /// A result in a register beside the usual ones. It is written when the call is done.
    void also_return(unsigned number, Bits value, unsigned size) { others_.push_back({value, number, size}); }

private:
    struct Other {
        Bits value;
        unsigned number;
        unsigned size;
    };

    Address pc_;
    std::vector<Other> others_;
};

} // namespace stackglass::riscv
