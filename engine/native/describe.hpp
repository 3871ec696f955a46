// Builds the scene of a native machine, from nothing that is particular to an instruction set.
#pragma once

#include "native/describe/subject.hpp"

namespace stackglass::native {

/// The machine has listed its registers in `scene`, by name and place. This gives them their values, and adds the
/// frames and the segments.
void describe(Scene& scene, const Subject& subject);

} // namespace stackglass::native
