// Writes the laid-out fragments into an image: its sections' bytes, its instructions, traps and missing data.
#pragma once

#include "native/assembler/assembly.hpp"
#include "native/image.hpp"

namespace stackglass::native::assembler {

/// `order` is what lay_out returned.
void emit(Assembly& assembly, std::span<const std::uint32_t> order, Image& image, std::vector<CodeEntry>& code);

} // namespace stackglass::native::assembler
