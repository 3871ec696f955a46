// Seeded operands that crowd around the edges: zeros, ties, carries, the ends of the range, infinities and NaNs.
#pragma once

#include "core/float/ieee.hpp"

#include <random>

namespace stackglass::testing {

class Operands {
public:
    explicit Operands(std::uint64_t seed) : random_(seed) {}

    unsigned below(unsigned bound) { return random_() % bound; }
    /// `width` bits: random, sparse, or in long runs.
    ieee::Bits pattern(unsigned width);
    /// Such a pattern of any length up to `width`, or its negation.
    ieee::Bits integer(unsigned width);
    ieee::Bits floating(ieee::Format format);

private:
    unsigned biased_exponent(ieee::Format format);

    std::mt19937_64 random_;
};

} // namespace stackglass::testing
