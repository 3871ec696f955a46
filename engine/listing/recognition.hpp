// Tells what a text is from the shapes of its lines, so that one we cannot run is named rather than misread.
#pragma once

#include "listing/listing.hpp"

namespace stackglass::listing {

enum class Notation : std::uint8_t {
    riscv,
    x86,
    arm,
    mips,
    jvm,
    cil,
    c_source,
    other_source,
    directives,
    prose,
    empty
};

Notation recognise(const Listing& listing);

/// What the text is, and how to get something that runs. Not for Notation::riscv.
Message advice_for(Notation notation);

} // namespace stackglass::listing
