#include "native/call_stack.hpp"

#include "core/limits.hpp"

namespace stackglass::native {

void record_call(CallStack& calls, const CallRecord& call) {
    if (calls.size() < limits::frames) calls.push_back(call);
}

void record_return(CallStack& calls, Address target, Address stack_pointer) {
    // Bounds the cost of a program that makes stray returns in a loop under a deep stack.
    constexpr std::size_t search_limit = 4096;
    const std::size_t lowest = calls.size() > search_limit ? calls.size() - search_limit : 0;
    for (std::size_t level = calls.size(); level-- > lowest;) {
        if (calls[level].return_address == target) {
            calls.resize(level);
            return;
        }
        if (calls[level].stack_pointer > stack_pointer) break;
    }
    while (!calls.empty() && calls.back().stack_pointer < stack_pointer) calls.pop_back();
}

} // namespace stackglass::native
