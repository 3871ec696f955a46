// Gives a meaning to every name that a file uses and does not define: another file's symbol, the library's, or data
// that the input lacks.
#pragma once

#include "native/assembler/assembly.hpp"

namespace stackglass::native::assembler {

/// Returns the labels of the slots that stand for imported functions.
std::vector<SymbolId> link(Assembly& assembly);

} // namespace stackglass::native::assembler
