#include "core/base64.hpp"

namespace stackglass {

std::string to_base64url(std::string_view bytes) {
    std::string text;
    unsigned bits = 0;
    unsigned count = 0;
    for (const unsigned char byte : bytes) {
        bits = bits << 8 | byte;
        for (count += 8; count >= 6; count -= 6) text += base64url_digits[bits >> (count - 6) & 63];
    }
    if (count != 0) text += base64url_digits[bits << (6 - count) & 63];
    return text;
}

std::string from_base64url(std::string_view text) {
    std::string bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char letter : text) {
        const std::size_t digit = base64url_digits.find(letter);
        if (digit == std::string_view::npos) break;
        bits = bits << 6 | static_cast<unsigned>(digit);
        for (count += 6; count >= 8; count -= 8) bytes += static_cast<char>(bits >> (count - 8));
    }
    return bytes;
}

} // namespace stackglass
