// RISC-V ABIs Specification, "Procedure Calling Convention".
#include "riscv/convention.hpp"

#include <utility>

namespace stackglass::riscv {
namespace {

using native::extend;
using native::member_of;

constexpr unsigned argument_registers = 8;
/// Linux has a 64-bit time_t on RV32 too.
constexpr unsigned time_size = 8;

} // namespace

Convention::Convention(const ServiceContext& context, unsigned float_argument_size)
    : CallingConvention({context.program.image.pointer_size, context.program.image.pointer_size, time_size}),
      context_(context), float_size_(float_argument_size) {}

Address Convention::address_in(unsigned number) const {
    const std::uint64_t bits = context_.registers.file[number];
    return word_size() == 4 ? static_cast<std::uint32_t>(bits) : bits;
}

std::uint64_t Convention::read(Call& call, unsigned number) const {
    call.note_read(Place::of_register(number));
    return number < reg::f0 ? address_in(number) : context_.registers.file[number];
}

void Convention::write(Call& call, unsigned number, Bits value, unsigned size) const {
    constexpr std::uint64_t nan_box = 0xffff'ffff'0000'0000;
    auto bits = static_cast<std::uint64_t>(value);
    if (size == 4) bits = number < reg::f0 ? static_cast<std::int32_t>(bits) : bits | nan_box;
    context_.registers.file[number] = bits;
    call.note_write(Place::of_register(number));
}

bool Convention::fits_float_register(Type type) const {
    return is_floating(type) && model.size_of(type) <= float_size_;
}

bool Convention::is_returned_in_memory(Type type) const {
    return model.size_of(type) > 2 * word_size() && !fits_float_register(member_of(type));
}

void Convention::expect_result(Call& call, Type type) {
    if (is_returned_in_memory(type)) result_address_ = take_word(call);
}

native::Bits Convention::take_word(Call& call) {
    const unsigned index = next_word_++;
    if (index < argument_registers) return read(call, reg::a0 + index);
    return call.load(address_in(reg::sp) + Address{index - argument_registers} * word_size(), word_size());
}

native::Bits Convention::take_argument(Call& call, Type type, bool variadic) {
    if (!variadic && fits_float_register(type) && next_float_ < argument_registers) {
        return read(call, reg::fa0 + next_float_++);
    }
    const unsigned size = model.size_of(type);
    if (size <= word_size()) return take_word(call);
    if (size > 2 * word_size()) return call.load(take_word(call), size);
    if (variadic || next_word_ >= argument_registers) next_word_ += next_word_ % 2;
    const Bits low = take_word(call);
    return low | take_word(call) << 8 * word_size();
}

native::Bits Convention::take_from_list(Call& call, Address& list, Type type) {
    const unsigned size = model.size_of(type);
    if (size > 2 * word_size()) return call.load(take_from_list(call, list, Type::pointer), size);
    const unsigned slot = std::max(size, word_size());
    list = (list + slot - 1) / slot * slot + slot;
    return call.load(list - slot, size);
}

int Convention::returned_int(Call& call) {
    return static_cast<int>(read(call, reg::a0));
}

native::Caller Convention::caller(Call& call) {
    return {read(call, reg::ra) & ~Address{1}, address_in(reg::sp)};
}

Address Convention::call_site(Call&) {
    const Address after = address_in(reg::ra);
    const CodeEntry* entry = context_.program.code_at(after - 4);
    return entry != nullptr && entry->length == 4 ? after - 4 : after - 2;
}

/// A structure as it lies in memory.
native::Bits Convention::pack(Type type, Bits value) const {
    const unsigned size = model.size_of(member_of(type));
    return size == 0 ? value : extend(value, size, false) | value >> 64 << 8 * size;
}

void Convention::set_result(Call& call, Type type, Bits value) const {
    const unsigned size = model.size_of(type);
    if (type == Type::none) return;
    if (fits_float_register(type)) return write(call, reg::fa0, value, size);
    if (fits_float_register(member_of(type))) {
        write(call, reg::fa0, value, size / 2);
        return write(call, reg::fa0 + 1, value >> 64, size / 2);
    }
    value = pack(type, value);
    if (is_returned_in_memory(type)) {
        return call.store(result_address_, size, value, is_floating(type) ? ValueKind::floating : ValueKind::integer);
    }
    write(call, reg::a0, value, std::min(size, word_size()));
    if (size > word_size()) write(call, reg::a1, value >> 8 * word_size(), word_size());
}

Address Convention::depart(Call& call, const native::Departure& departure) {
    const native::Caller frame = departure.frame ? *departure.frame : caller(call);
    set_result(call, departure.result_type, departure.result);
    if (frame.return_address != address_in(reg::ra)) write(call, reg::ra, frame.return_address, word_size());
    if (frame.stack_pointer != address_in(reg::sp)) write(call, reg::sp, frame.stack_pointer, word_size());
    for (unsigned index = 0; index < departure.argument_count; ++index) {
        write(call, reg::a0 + index, departure.arguments[index], word_size());
    }
    return departure.flow == StepEffects::Flow::function_return ? frame.return_address : departure.target;
}

std::vector<unsigned> Convention::preserved_registers() const {
    std::vector<unsigned> numbers;
    for (const unsigned saved : {8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27}) {
        numbers.push_back(saved);
        if (float_size_ != 0) numbers.push_back(reg::f0 + saved);
    }
    return numbers;
}

void Convention::save_registers(Call& call, Address buffer) {
    for (const unsigned number : preserved_registers()) {
        call.store(buffer, preserved_size(number), read(call, number));
        buffer += preserved_size(number);
    }
}

void Convention::restore_registers(Call& call, Address buffer) {
    const std::vector<unsigned> numbers = preserved_registers();
    std::vector<Bits> values;
    for (const unsigned number : numbers) {
        values.push_back(call.load(buffer, preserved_size(number)));
        buffer += preserved_size(number);
    }
    for (std::size_t index = 0; const unsigned number : numbers)
        write(call, number, values[index++], preserved_size(number));
}

ieee::Environment Convention::float_environment() {
    const Registers& registers = context_.registers;
    const bool valid = registers.rounding_mode <= std::to_underlying(ieee::Rounding::nearest_away);
    return {static_cast<ieee::Rounding>(valid ? registers.rounding_mode : 0), registers.float_flags};
}

void Convention::set_float_environment(Call& call, const ieee::Environment& environment) {
    const ieee::Environment before = float_environment();
    if (environment.rounding == before.rounding && environment.flags == before.flags) return;
    context_.registers.rounding_mode = std::to_underlying(environment.rounding);
    context_.registers.float_flags = environment.flags;
    call.note_write(Place::of_register(reg::fcsr));
}

EcallConvention::EcallConvention(const ServiceContext& context, Address pc, unsigned first_argument)
    : Convention(context, sizeof(double)), pc_(pc) {
    next_word_ = first_argument - reg::a0;
}

Address EcallConvention::depart(Call& call, const native::Departure& departure) {
    set_result(call, departure.result_type, departure.result);
    for (const Other& other : others_) write(call, other.number, other.value, other.size);
    return pc_;
}

} // namespace stackglass::riscv
