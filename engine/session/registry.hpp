// The one place that names the readers and the machines.
#pragma once

#include "core/program.hpp"

namespace stackglass {

/// Recognises the form and the machine of the files, and reads them.
Result<std::shared_ptr<const Program>> read_program(const Setup& setup);

} // namespace stackglass
