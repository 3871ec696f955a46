// What the C library remembers between calls.
#pragma once

#include "core/paged_vector.hpp"

namespace stackglass::native {

struct LibraryState {
    explicit LibraryState(const Ledger&) {}
    void add_to(Digest&) const {}
};

} // namespace stackglass::native
