// Turns a refused memory access into a sentence that names its cause and its segment.
#pragma once

#include "native/image.hpp"

namespace stackglass::native {

Stop memory_stop(const MemoryFault& fault, const Memory& memory, const Image& image);

} // namespace stackglass::native
