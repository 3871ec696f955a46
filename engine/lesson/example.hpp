// A program with all that its run needs. Links, drafts and lessons store it under the same JSON keys.
#pragma once

#include "core/console.hpp"
#include "core/setup.hpp"

namespace stackglass {

struct Example {
    Setup setup;
    RecordedInput input;

    bool operator==(const Example&) const = default;
};

} // namespace stackglass
