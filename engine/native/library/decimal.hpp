// Exact conversion between binary floating point and decimal digits, for every format. The host's cannot serve: its
// long double is not the guest's.
#pragma once

#include "core/float/ieee.hpp"

#include <string>

namespace stackglass::native {

/// significand × 2^exponent.
struct Binary {
    ieee::Bits significand = 0;
    std::int64_t exponent = 0;
};

/// 0.digits × 10^exponent. The digits neither start nor end with 0, so zero has none.
struct Decimal {
    std::string digits;
    std::int64_t exponent = 0;

    /// Removes the zeros at both ends.
    void normalise();
    /// Keeps at most that many digits, rounding half to even.
    void round(std::int64_t kept);
};

/// The magnitude of a finite value.
Binary unpack(ieee::Format format, ieee::Bits value);
Decimal to_decimal(Binary value);
/// At least 116 significant bits, the last of which is set if any after it would be.
Binary to_binary(Decimal value);

/// `value` shifted right by at least one bit, rounded half to even. It is below 2^126.
ieee::Bits shift_rounding(ieee::Bits value, std::int64_t shift);

struct Packed {
    ieee::Bits bits = 0;
    bool out_of_range = false; ///< It overflowed, or underflowed and lost bits.
};
Packed pack(ieee::Format format, Binary value);

} // namespace stackglass::native
