// The calls in progress, tracked by call and return, so that frames are right without a frame pointer.
// It only describes the run: what a program does never depends on it.
#pragma once

#include "core/paged_vector.hpp"
#include "core/program.hpp"

namespace stackglass::native {

struct CallRecord {
    Address return_address;
    Address stack_pointer; ///< The caller's, at the call: the top of the callee's frame.
    std::uint64_t step;    ///< The number of steps before the call instruction.
    // Indexes into the machine's decoded code.
    std::uint32_t call_site;
    std::uint32_t callee;
};

using CallStack = PagedVector<CallRecord>;

void record_call(CallStack& calls, const CallRecord& call);

/// A return that does not go back to the latest call (longjmp, a `jal` used as a jump, a smashed return address) ends
/// the frames that it has evidently left.
void record_return(CallStack& calls, Address target, Address stack_pointer);

} // namespace stackglass::native
