// What each environment's ecall numbers stand for.
#pragma once

#include "native/library/function.hpp"

namespace stackglass::riscv {

// Each is null for a number that the environment does not have. The function must run under an EcallConvention.
const native::LibraryFunction* find_linux_call(std::uint64_t number);
const native::LibraryFunction* find_rars_call(std::uint64_t number);
const native::LibraryFunction* find_ripes_call(std::uint64_t number);
const native::LibraryFunction* find_venus_call(std::uint64_t number);

/// This Venus call stands for a family of functions, chosen by a6.
constexpr std::uint64_t venus_library_call = 0x3cc;
const native::LibraryFunction* find_venus_library_call(std::uint64_t number);

} // namespace stackglass::riscv
