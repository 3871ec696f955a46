#include "native/library/suspension.hpp"

#include <algorithm>

namespace stackglass::native {

Suspension& suspend(Call& call, Suspension suspension) {
    // More than the stack has room for, unless the callbacks are library functions themselves.
    constexpr std::size_t deepest = 1 << 19;
    PagedVector<Suspension>& suspensions = call.library().suspensions;
    if (suspensions.size() >= deepest) {
        Call::fail({"library.nested_too_deep", {call.spelling(), std::to_string(deepest)}}, StopReason::limit);
    }
    const Caller caller = call.convention().caller(call);
    suspension.return_address = caller.return_address;
    suspension.stack_pointer = caller.stack_pointer;
    suspension.first_choice = call.library().merge_choices.size();
    suspensions.push_back(suspension);
    return suspensions.edit(suspensions.size() - 1);
}

void call_back(Call& call, const Suspension& suspension, Address function, std::initializer_list<Address> arguments) {
    call.departure = {.flow = StepEffects::Flow::call,
                      .target = function,
                      .frame = Caller{reserved::callback_return, suspension.stack_pointer},
                      .argument_count = static_cast<unsigned>(arguments.size())};
    std::ranges::copy(arguments, call.departure.arguments.begin());
}

void end_suspension(Call& call) {
    PagedVector<Suspension>& suspensions = call.library().suspensions;
    call.departure.frame = {suspensions.back().return_address, suspensions.back().stack_pointer};
    suspensions.pop_back();
}

std::string name_of_function(const Call& call, Address function) {
    const Symbol* symbol = call.image().symbol_at(function);
    return symbol != nullptr && symbol->address == function ? symbol->name : hex(function);
}

} // namespace stackglass::native
