// Library functions that call the program's own. Such a function leaves a Suspension and enters the callback; when that
// returns to reserved::callback_return, the function goes on from its Suspension as a step of its own.
#pragma once

#include "native/library/call.hpp"

namespace stackglass::native {

/// Notes the caller in `suspension` and keeps it. The result is valid until the next change to the suspensions.
Suspension& suspend(Call& call, Suspension suspension);
void call_back(Call& call, const Suspension& suspension, Address function, std::initializer_list<Address> arguments);
/// Ends the latest suspension by returning to its caller.
void end_suspension(Call& call);

/// The callback's name for a sentence, or its address.
std::string name_of_function(const Call& call, Address function);

void continue_sort(Call& call, Suspension& sort);
void continue_search(Call& call, Suspension& search);

} // namespace stackglass::native
