// A native program's memory as a debugger sees it: variables by name, read and written whatever their permissions.
#pragma once

#include "native/image.hpp"

namespace stackglass::native {

/// Of an array or a struct, the first element. A function or a label stands for its first bytes, so that & works.
std::optional<Place> find_variable(const Image& image, std::string_view name);

/// The first element of a variable, as its directives or else its size suggest.
Place first_element(const Symbol& symbol, unsigned pointer_size);

std::optional<std::uint64_t> read_memory(const Memory& memory, const Place& place);

/// Where there is no memory, it makes a page of it, so that a fragment can be given something to point at.
/// Code cannot be changed.
bool write_memory(Memory& memory, const Place& place, std::uint64_t bits);

} // namespace stackglass::native
