// The 48-bit generators behind drand48 and the simulators' random numbers.
#pragma once

#include "native/library/call.hpp"

namespace stackglass::native {

constexpr std::uint64_t congruential_multiplier = 0x5'deec'e66d;

/// The stream of that number, if it has been seeded.
RandomStream* find_random_stream(Call& call, std::uint64_t number);
RandomStream& seed_random_stream(Call& call, std::uint64_t number, std::uint64_t state);
/// Advances the stream and returns the highest bits of its state.
std::uint64_t next_bits(RandomStream& stream, unsigned count);

} // namespace stackglass::native
