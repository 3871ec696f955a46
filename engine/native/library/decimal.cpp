#include "native/library/decimal.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace stackglass::native {
namespace {

using ieee::Bits;

/// A natural number in groups of nine decimal digits, lowest first. Powers of 2 and 5 are all that it is multiplied by.
class Natural {
public:
    explicit Natural(Bits value) {
        groups_.reserve(16);
        for (; value >> 64 != 0; value /= group_base) groups_.push_back(value % group_base);
        append(static_cast<std::uint64_t>(value));
    }

    explicit Natural(std::string_view digits) : groups_((digits.size() + group_digits - 1) / group_digits) {
        for (std::size_t at = 0; at < digits.size(); ++at) {
            std::uint32_t& group = groups_[(digits.size() - 1 - at) / group_digits];
            group = group * 10 + (digits[at] - '0');
        }
    }

    /// The value times 2^power, exactly: 2^-n is 5^n / 10^n.
    Decimal scaled(std::int64_t power) && {
        const std::uint32_t base = power < 0 ? 5 : 2;
        for (std::int64_t left = std::abs(power); left > 0;) {
            std::uint64_t factor = 1;
            for (; left > 0 && factor < group_base; --left) factor *= base;
            multiply(factor);
        }
        std::string digits(groups_.size() * group_digits, '0');
        auto digit = digits.rbegin();
        for (std::uint32_t group : groups_) {
            for (std::size_t count = 0; count < group_digits; ++count, group /= 10) *digit++ += group % 10;
        }
        const std::int64_t exponent = std::ssize(digits) + std::min<std::int64_t>(power, 0);
        Decimal result{std::move(digits), exponent};
        result.normalise();
        return result;
    }

private:
    static constexpr std::size_t group_digits = 9;
    static constexpr std::uint32_t group_base = 1'000'000'000;

    void append(std::uint64_t high) {
        for (; high != 0; high /= group_base) groups_.push_back(high % group_base);
    }

    void multiply(std::uint64_t factor) {
        std::uint64_t carry = 0;
        for (std::uint32_t& group : groups_) {
            carry += group * factor;
            group = carry % group_base;
            carry /= group_base;
        }
        append(carry);
    }

    std::vector<std::uint32_t> groups_;
};

int bias_of(ieee::Format format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

int width_of(Bits value) {
    const auto high = static_cast<std::uint64_t>(value >> 64);
    return high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<std::uint64_t>(value));
}

} // namespace

void Decimal::normalise() {
    digits.erase(digits.find_last_not_of('0') + 1);
    const std::size_t zeros = digits.empty() ? 0 : digits.find_first_not_of('0');
    digits.erase(0, zeros);
    exponent = digits.empty() ? 0 : exponent - static_cast<std::int64_t>(zeros);
}

void Decimal::round(std::int64_t kept) {
    if (kept >= std::ssize(digits)) return;
    const char first_dropped = kept < 0 ? '0' : digits[kept];
    const bool odd = kept > 0 && (digits[kept - 1] - '0') % 2 != 0;
    const bool up = first_dropped > '5' || (first_dropped == '5' && (odd || kept + 1 < std::ssize(digits)));
    digits.resize(std::max<std::int64_t>(kept, 0));
    if (!up) return normalise();
    digits.erase(digits.find_last_not_of('9') + 1);
    if (digits.empty()) {
        digits = "0";
        ++exponent;
    }
    ++digits.back();
}

Binary unpack(ieee::Format format, Bits value) {
    const Bits hidden_bit = Bits{1} << format.fraction_bits;
    const auto field = static_cast<int>((value & ieee::infinity(format)) >> format.fraction_bits);
    return {(value & (hidden_bit - 1)) | (field != 0 ? hidden_bit : 0),
            std::max(field, 1) - bias_of(format) - static_cast<int>(format.fraction_bits)};
}

Decimal to_decimal(Binary value) {
    return value.significand == 0 ? Decimal{} : Natural(value.significand).scaled(value.exponent);
}

Binary to_binary(Decimal value) {
    if (value.digits.empty()) return {};
    // No format reaches further, and no binary128 value or midpoint has more digits.
    constexpr std::int64_t furthest_exponent = 5000;
    constexpr std::size_t most_digits = 12000;
    if (value.digits.size() > most_digits) value.digits.replace(most_digits, std::string::npos, "1");
    const std::int64_t exponent = std::clamp(value.exponent, -furthest_exponent, furthest_exponent);
    // log2(10) is 3.321928...
    const std::int64_t power = 123 - exponent * 3'321'928 / 1'000'000;
    const Decimal scaled = Natural(value.digits).scaled(power);
    const std::int64_t whole_digits = scaled.exponent + exponent - std::ssize(value.digits);
    Bits significand = 0;
    for (std::int64_t at = 0; at < whole_digits; ++at) {
        significand = significand * 10 + (at < std::ssize(scaled.digits) ? scaled.digits[at] - '0' : 0);
    }
    return {significand | (whole_digits < std::ssize(scaled.digits) ? 1 : 0), -power};
}

Bits shift_rounding(Bits value, std::int64_t shift) {
    if (shift > 127) return 0;
    return (value + (Bits{1} << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

Packed pack(ieee::Format format, Binary value) {
    if (value.significand == 0) return {};
    const int bias = bias_of(format);
    const std::int64_t leading = std::max<std::int64_t>(value.exponent + width_of(value.significand) - 1, 1 - bias);
    if (leading > bias) return {ieee::infinity(format), true};
    const std::int64_t shift = leading - format.fraction_bits - value.exponent;
    const Bits kept = shift > 0 ? shift_rounding(value.significand, shift) : value.significand << -shift;
    const bool inexact = shift > 0 && (shift > 127 || kept << shift != value.significand);
    // The hidden bit, and any carry out of it, add to the exponent field.
    const Bits bits = (static_cast<Bits>(leading + bias - 1) << format.fraction_bits) + kept;
    return {bits, bits == ieee::infinity(format) || (inexact && bits >> format.fraction_bits == 0)};
}

} // namespace stackglass::native
