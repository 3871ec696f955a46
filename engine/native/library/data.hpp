// The library's own variables, in the layouts that compiled code reads directly.
#pragma once

#include "native/image.hpp"

namespace stackglass::native {

/// The section that holds them, placed at `address`. Every reader adds it to its image.
Section library_data_section(Address address, unsigned pointer_size);

/// The offset in that section of a variable that programs import: stdout, __stack_chk_guard, ...
std::optional<std::uint64_t> library_data_offset(std::string_view name);

} // namespace stackglass::native
