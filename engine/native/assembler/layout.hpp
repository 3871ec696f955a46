// Gives every fragment and label its address. Sizes depend on addresses (a far branch is longer), so it repeats
// until nothing moves.
#pragma once

#include "native/alignment.hpp"
#include "native/assembler/assembly.hpp"

namespace stackglass::native::assembler {

/// Returns the indexes of the sections that are in memory, in the order of their groups.
std::vector<std::uint32_t> lay_out(Assembly& assembly);

/// At least `least_size` bytes.
std::string leb128(std::int64_t value, bool is_signed, std::size_t least_size);

} // namespace stackglass::native::assembler
