#include "support/operands.hpp"

namespace stackglass::testing {

using ieee::Bits;

namespace {

Bits low_bits(Bits value, unsigned width) {
    return value & ~Bits{0} >> (128 - width);
}

} // namespace

Bits Operands::pattern(unsigned width) {
    const Bits high = random_(), noise = high << 64 | random_();
    const Bits first = Bits{1} << below(width), second = Bits{1} << below(width);
    const Bits choices[] = {0,     0,      ~Bits{0},       1,     first,         first | second,
                            noise, -first, first - second, noise, noise & -first};
    return low_bits(choices[below(std::size(choices))], width);
}

Bits Operands::integer(unsigned width) {
    const Bits value = pattern(below(2) == 0 ? width : 1 + below(width));
    return low_bits(below(3) == 0 ? -value : value, width);
}

unsigned Operands::biased_exponent(ieee::Format format) {
    const unsigned top = (1U << format.exponent_bits) - 1, bias = top / 2, precision = format.fraction_bits + 1;
    const unsigned near = below(5) - 2;
    switch (below(14)) {
    case 0: return 0;
    case 1: return top;
    case 2: return below(3);
    case 3: return top - 1 - below(2);
    case 4: return below(top);
    case 5: return below(3 * precision);
    case 6: return bias / 2 + below(2) * bias + near;          // Products at the ends of the range.
    case 7: return bias + (32U << below(2)) + near;            // The ends of the integer types.
    case 8: return (bias - 127 + below(2) * 254 + near) & top; // The ends of binary32.
    case 9:
    case 10: return bias - precision + below(2 * precision + 2);
    default: return bias + near;
    }
}

Bits Operands::floating(ieee::Format format) {
    const Bits sign = below(2);
    const Bits sign_and_exponent = sign << format.exponent_bits | biased_exponent(format);
    return sign_and_exponent << format.fraction_bits | pattern(format.fraction_bits);
}

} // namespace stackglass::testing
