// Tells from the labels where functions and variables begin and end, and what the variables are made of.
#pragma once

#include "native/assembler/assembly.hpp"
#include "native/image.hpp"

namespace stackglass::native::assembler {

/// Sorted by address. `code` is sorted.
std::vector<Symbol> outline(const Assembly& assembly, std::span<const CodeEntry> code);

} // namespace stackglass::native::assembler
