// Linux, as far as it is the same on every architecture: the system calls, by name, and a new process's stack.
#pragma once

#include "native/library/function.hpp"

namespace stackglass::native {

/// Null if there is none of that name. A failed call returns minus its errno.
const LibraryFunction* find_system_call(std::string_view name);

/// Puts argc, argv, an empty environment and the auxiliary vector below the image's stack pointer. Returns all that it
/// wrote, whose start is the new stack pointer.
AddressRange push_process_arguments(Memory& memory, const Image& image);

// The simulators have these too.
SignedSize read_descriptor(Call& call, int descriptor, Pointer buffer, Size size);
SignedSize write_descriptor(Call& call, int descriptor, Pointer buffer, Size size);
/// Ends the program without running its exit handlers.
void exit_at_once(Call& call, int status);

} // namespace stackglass::native
