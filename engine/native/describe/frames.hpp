#pragma once

#include "native/describe/subject.hpp"

namespace stackglass::native {

/// Fills in Scene::frames and Scene::below_stack.
void describe_frames(Scene& scene, const Subject& subject);

} // namespace stackglass::native
