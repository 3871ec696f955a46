#include "riscv/services.hpp"

#include "native/library/data.hpp"
#include "native/library/system.hpp"
#include "native/places.hpp"
#include "riscv/convention.hpp"
#include "riscv/ecalls.hpp"

namespace stackglass::riscv {
namespace {

using EntryKind = native::Image::EntryKind;

constexpr unsigned a2 = reg::a0 + 2, a6 = reg::a0 + 6;

void set_register(const ServiceContext& context, unsigned number, Address value) {
    context.registers.file[number] = context.program.xlen() == 32 ? static_cast<std::int32_t>(value) : value;
    if (context.effects != nullptr) context.effects->writes.push_back(Place::of_register(number));
}

Address start_main(const ServiceContext& context) {
    const native::Image& image = context.program.image;
    context.process.library.in_main = true;
    set_register(context, reg::a0, 1);
    set_register(context, reg::a1, image.library_data + native::data_offset::argument_vector);
    set_register(context, a2, image.library_data + native::data_offset::empty_environment);
    return image.initialisers.empty() ? image.entry : native::reserved::start_up;
}

void start_linux_process(const ServiceContext& context) {
    const AddressRange pushed = native::push_process_arguments(context.process.memory, context.program.image);
    if (context.effects != nullptr) context.effects->writes.push_back(Place::of_memory(pushed.begin, pushed.size()));
    set_register(context, reg::sp, pushed.begin);
    // The dynamic linker's finaliser: there is none.
    set_register(context, reg::a0, 0);
}

void push_supplied_frame(const ServiceContext& context) {
    const SuppliedFrame& frame = context.program.frame;
    const native::Image& image = context.program.image;
    const Address bottom = image.stack_pointer - frame.size;
    set_register(context, reg::sp, bottom);
    if (frame.has_pointer) set_register(context, reg::s0, image.stack_pointer);
    if (!frame.return_address_offset) return;
    const Place slot = Place::of_memory(bottom + *frame.return_address_offset, image.pointer_size);
    native::write_memory(context.process.memory, slot, native::reserved::entry_return);
}

struct EcallTable {
    std::string_view name;
    const native::LibraryFunction* (*find)(std::uint64_t);
    unsigned number_register = reg::a7;
    unsigned first_argument = reg::a0;
};

EcallTable table_of(Environment environment) {
    switch (environment) {
    case Environment::rars: return {"RARS", find_rars_call};
    case Environment::venus: return {"Venus", find_venus_call, reg::a0, reg::a1};
    case Environment::ripes: return {"Ripes", find_ripes_call};
    case Environment::linux_user: break;
    }
    return {"Linux", find_linux_call};
}

std::string name_of_argument_register(unsigned number) {
    return "a" + std::to_string(number - reg::a0);
}

} // namespace

Address start_process(const ServiceContext& context) {
    const Program& program = context.program;
    const native::Image& image = program.image;
    context.process.library.heap.place(image.heap_begin, image.pointer_size);
    set_register(context, reg::sp, image.stack_pointer);
    set_register(context, reg::ra, native::reserved::entry_return);
    if (program.global_pointer) set_register(context, reg::gp, *program.global_pointer);
    if (image.thread_storage.size() != 0) set_register(context, reg::tp, image.thread_storage.begin);
    if (program.frame.size != 0) push_supplied_frame(context);
    if (image.entry_kind == EntryKind::c_main) return start_main(context);
    if (image.entry_kind == EntryKind::process && program.environment == Environment::linux_user) {
        start_linux_process(context);
    }
    return image.entry;
}

std::expected<native::Transfer, Stop> call_library(const native::LibraryFunction& function,
                                                   const ServiceContext& context) {
    Convention convention(context);
    return native::Call(convention, context.program.image, context.process, context.effects).perform(function);
}

std::optional<Stop> environment_call(Address pc, const ServiceContext& context) {
    const EcallTable table = table_of(context.program.environment);
    EcallConvention convention(context, pc, table.first_argument);
    native::Call call(convention, context.program.image, context.process, context.effects);
    unsigned chooser = table.number_register;
    const native::LibraryFunction* function = table.find(convention.read(call, chooser));
    if (table.find == find_venus_call && context.registers.file[chooser] == venus_library_call) {
        chooser = a6;
        function = find_venus_library_call(convention.read(call, chooser));
    }
    if (function == nullptr) {
        const std::string number = std::to_string(static_cast<std::int64_t>(context.registers.file[chooser]));
        return Stop{StopReason::fault,
                    {"ecall.unknown", {std::string(table.name), number, name_of_argument_register(chooser)}}};
    }
    auto transfer = call.perform(*function);
    return transfer ? std::nullopt : std::optional(std::move(transfer.error()));
}

} // namespace stackglass::riscv
