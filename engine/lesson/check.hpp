// Runs a lesson to see that it is whole and true.
#pragma once

#include "lesson/lesson.hpp"

namespace stackglass {

/// What is wrong: a missing translation, a beat that is never reached, a target that is not there, an expectation that
/// the machine contradicts. `file` is the lesson's name in the diagnostics.
Diagnostics check_lesson(const Lesson& lesson, const std::string& file, std::uint64_t max_steps);

} // namespace stackglass
