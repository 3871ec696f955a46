#include "native/library/number_text.hpp"

#include "native/library/data.hpp"

#include <algorithm>

namespace stackglass::native {
namespace {

constexpr unsigned no_digit = 36;

unsigned digit_value(int byte) {
    if (is_digit(byte)) return byte - '0';
    const int letter = to_lower(byte);
    return 'a' <= letter && letter <= 'z' ? letter - 'a' + 10 : no_digit;
}

/// Whether the sign is a minus.
bool take_sign(TextSource& source) {
    return !source.accept('+') && source.accept('-');
}

/// Like glibc's scanf, it takes the byte that does not match as well.
bool take_word(TextSource& source, std::string_view word) {
    for (const char letter : word) {
        if (source.accept(letter)) continue;
        if (source.peek() != TextSource::end) source.advance();
        return false;
    }
    return true;
}

ParsedFloat parse_infinity(TextSource& source, ieee::Format format) {
    if (!take_word(source, "inf")) return {};
    ParsedFloat parsed{{ieee::infinity(format)}, source.taken()};
    if (!source.accept('i')) return parsed;
    parsed.cut_short = !take_word(source, "nity");
    if (!parsed.cut_short) parsed.end = source.taken();
    return parsed;
}

ParsedFloat parse_nan(TextSource& source, ieee::Format format) {
    if (!take_word(source, "nan")) return {};
    return {{ieee::canonical_nan(format)}, source.taken()};
}

/// Digits around an optional point, as 0.digits × base^exponent. Moves `end` past them if there are any.
Decimal take_digits(TextSource& source, unsigned base, std::uint64_t& end) {
    Decimal number;
    const auto take_run = [&] {
        for (; digit_value(source.peek()) < base; source.advance()) number.digits += static_cast<char>(source.peek());
    };
    take_run();
    number.exponent = std::ssize(number.digits);
    const bool after_zero = base == 10 && end != 0;
    source.accept('.');
    take_run();
    if (after_zero || !number.digits.empty()) end = source.taken();
    number.normalise();
    return number;
}

std::int64_t take_exponent(TextSource& source, char letter, std::uint64_t& end) {
    constexpr std::int64_t beyond_any_format = 1'000'000'000'000;
    if (!source.accept(letter)) return 0;
    const bool negative = take_sign(source);
    std::int64_t exponent = 0;
    while (is_digit(source.peek())) {
        exponent = std::min(exponent * 10 + (source.peek() - '0'), beyond_any_format);
        source.advance();
        end = source.taken();
    }
    return negative ? -exponent : exponent;
}

Binary from_hexadecimal(const Decimal& number) {
    constexpr std::size_t most_digits = 31;
    const std::string_view kept = std::string_view(number.digits).substr(0, most_digits);
    Binary value{0, 4 * (number.exponent - std::ssize(kept))};
    for (const char digit : kept) value.significand = value.significand << 4 | digit_value(digit);
    if (kept.size() < number.digits.size()) value.significand |= 1;
    return value;
}

ParsedFloat parse_hexadecimal(TextSource& source, ieee::Format format, std::uint64_t end_of_zero) {
    const std::uint64_t end_of_prefix = source.taken();
    std::uint64_t end = 0;
    Binary value = from_hexadecimal(take_digits(source, 16, end));
    if (end == 0) return {{}, end_of_zero, source.taken() == end_of_prefix};
    value.exponent += take_exponent(source, 'p', end);
    return {pack(format, value), end};
}

ParsedFloat parse_magnitude(TextSource& source, ieee::Format format) {
    if (to_lower(source.peek()) == 'i') return parse_infinity(source, format);
    if (to_lower(source.peek()) == 'n') return parse_nan(source, format);
    std::uint64_t end = source.accept('0') ? source.taken() : 0;
    if (end != 0 && source.left_in_field() > 1 && source.accept('x')) return parse_hexadecimal(source, format, end);
    Decimal number = take_digits(source, 10, end);
    if (end == 0) return {};
    number.exponent += take_exponent(source, 'e', end);
    return {pack(format, to_binary(std::move(number))), end};
}

} // namespace

bool TextSource::accept(char lower_case) {
    if (to_lower(peek()) != lower_case) return false;
    advance();
    return true;
}

void TextSource::skip_space() {
    while (is_space(peek())) advance();
}

int GuestText::look() {
    const auto byte = static_cast<unsigned char>(call_.window(begin_ + taken()).front());
    seen_ = taken() + 1;
    call_.add_work(2);
    return byte == 0 ? end : byte;
}

ParsedInteger::Fitted ParsedInteger::fit(unsigned size, bool is_signed) const {
    const std::uint64_t all_ones = unlimited >> (64 - 8 * size);
    const std::uint64_t largest = is_signed ? all_ones / 2 + (negative ? 1 : 0) : all_ones;
    if (overflowed || magnitude > largest) return {is_signed && negative ? -largest : largest, true};
    return {negative ? -magnitude : magnitude, false};
}

ParsedInteger parse_integer(TextSource& source, unsigned base) {
    ParsedInteger parsed{.negative = take_sign(source)};
    if ((base == 0 || base == 16) && source.accept('0')) {
        parsed.end = source.taken();
        if (source.accept('x')) base = 16;
        if (base == 0) base = 8;
    }
    if (base == 0) base = 10;
    for (unsigned digit = 0; (digit = digit_value(source.peek())) < base;) {
        parsed.overflowed |= __builtin_mul_overflow(parsed.magnitude, base, &parsed.magnitude);
        parsed.overflowed |= __builtin_add_overflow(parsed.magnitude, digit, &parsed.magnitude);
        source.advance();
        parsed.end = source.taken();
    }
    return parsed;
}

ParsedFloat parse_float(TextSource& source, ieee::Format format) {
    const bool negative = take_sign(source);
    ParsedFloat parsed = parse_magnitude(source, format);
    if (negative && parsed.end != 0) parsed.bits |= ieee::sign(format);
    return parsed;
}

} // namespace stackglass::native
