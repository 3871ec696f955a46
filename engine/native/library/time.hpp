// The guest's clocks. They follow the step count, so that a replay sees the same times.
#pragma once

#include "native/library/call.hpp"

namespace stackglass::native {

constexpr std::uint64_t nanoseconds_per_millisecond = 1'000'000;
constexpr std::uint64_t nanoseconds_per_second = 1'000'000'000;

/// Since 1970.
std::uint64_t wall_nanoseconds(const Call& call);
/// Moves the clock on without making anyone wait.
void sleep_for(Call& call, std::uint64_t nanoseconds);

// These are both library functions and system calls.
int clock_gettime(Call& call, int clock, Pointer result);
int gettimeofday(Call& call, Pointer result);
int nanosleep(Call& call, Pointer duration);

} // namespace stackglass::native
