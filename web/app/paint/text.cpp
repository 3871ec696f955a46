#include "paint/text.hpp"

#include <utf8.h>

namespace stackglass::web {

std::string printable(std::string_view bytes, TabStops stops) {
    std::string text;
    std::size_t column = 0;
    for (const char byte : utf8::replace_invalid(bytes)) {
        if (byte == '\n' || byte == '\r') continue;
        const std::size_t next = byte == '\t' ? stops.after(column) : column + columns_of(byte);
        if (byte == '\t')
            text.append(next - column, ' ');
        else if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7f')
            text += "·";
        else
            text += byte;
        column = next;
    }
    return text;
}

std::string escaped(std::string_view bytes) {
    constexpr std::string_view special = "\n\t\r\"\\";
    constexpr std::string_view letters = "ntr\"\\";
    std::string text;
    for (const char byte : bytes) {
        const std::size_t index = special.find(byte);
        if (index != std::string_view::npos) text += '\\';
        text += index == std::string_view::npos ? byte : letters[index];
    }
    return printable(text);
}

std::string grouped(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, ",");
    return text;
}

} // namespace stackglass::web
