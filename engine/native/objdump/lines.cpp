#include "native/objdump/lines.hpp"

#include <algorithm>
#include <charconv>

namespace stackglass::native::objdump {
namespace {

using listing::trimmed;

constexpr auto npos = std::string_view::npos;

/// Two digits a byte, in the order written. Empty if `word` is anything else.
std::vector<std::byte> hex_bytes(std::string_view word) {
    const auto value = word.size() % 2 == 0 && !word.starts_with("0x") ? hex_number(word) : std::nullopt;
    std::vector<std::byte> bytes(value && word.size() <= 16 ? word.size() / 2 : 0);
    for (std::size_t shift = 8 * bytes.size(); std::byte& byte : bytes)
        byte = static_cast<std::byte>(*value >> (shift -= 8));
    return bytes;
}

/// "main+0x14" or "main-0x14"
std::pair<std::string, std::int64_t> split_offset(std::string_view text) {
    const std::size_t sign = text.find_last_of("+-");
    const auto offset =
        sign != npos && text.substr(sign + 1).starts_with("0x") ? hex_number(text.substr(sign + 1)) : std::nullopt;
    if (!offset) return {std::string(text), 0};
    return {std::string(text.substr(0, sign)), text[sign] == '-' ? -*offset : *offset};
}

/// "746 <main+0x14>"; gdb's offsets are decimal.
std::optional<Annotation> annotation(std::string_view address, std::string_view bracketed) {
    const auto value = hex_number(trimmed(address));
    const std::size_t close = bracketed.rfind('>');
    if (!value || !bracketed.starts_with('<') || close == npos) return std::nullopt;
    auto [name, offset] = split_offset(trimmed(bracketed.substr(1, close - 1)));
    if (const std::size_t plus = name.find_last_not_of("0123456789"); plus < name.size() - 1 && name[plus] == '+') {
        std::from_chars(name.data() + plus + 1, name.data() + name.size(), offset);
        name.resize(plus);
    }
    return Annotation{*value, std::move(name), offset};
}

/// Splits what follows the bytes into the instruction itself and its annotation.
void read_text(std::string_view text, DumpInstruction& instruction) {
    const std::size_t comment = std::min({text.find_first_of("#;"), text.find("//"), text.size()});
    const std::size_t bracket = text.find('<');
    instruction.text = trimmed(text.substr(0, std::min(comment, bracket)));
    if (bracket == npos) return;
    const std::string_view before = trimmed(text.substr(0, bracket));
    const std::size_t address = before.find_last_of(" \t,#") + 1;
    instruction.annotation = annotation(before.substr(address), text.substr(bracket));
    if (instruction.annotation && bracket < comment) {
        instruction.annotation->is_target = true;
        instruction.text = std::string(before.substr(0, address)) + hex(instruction.annotation->address);
    }
}

/// Groups of one size: bytes, or little-endian words.
std::vector<std::byte> read_encoding(Words& words) {
    std::vector<std::byte> bytes;
    for (const std::size_t digits = words.peek().size(); words.peek().size() == digits; words.next()) {
        const std::vector<std::byte> group = hex_bytes(words.peek());
        if (group.empty()) break;
        bytes.insert(bytes.end(), group.rbegin(), group.rend());
    }
    return bytes;
}

/// The column beside a row of -s can itself look like hexadecimal digits.
bool is_character_column(std::string_view text, std::span<const std::byte> bytes) {
    std::string column;
    for (const std::byte byte : bytes) {
        const auto c = static_cast<char>(byte);
        column += c >= ' ' && c <= '~' ? c : '.';
    }
    return !bytes.empty() && text == trimmed(column);
}

} // namespace

std::string_view Words::next() {
    const std::string_view word = peek();
    rest_ = trimmed(rest_.substr(word.size()));
    return word;
}

std::optional<std::uint64_t> hex_number(std::string_view word) {
    if (word.starts_with("0x")) word.remove_prefix(2);
    std::uint64_t value = 0;
    const char* end = word.data() + word.size();
    const auto parsed = std::from_chars(std::to_address(word.begin()), end, value, 16);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<DumpInstruction> instruction_line(std::string_view text) {
    if (text.starts_with("=>")) text = trimmed(text.substr(2));
    const std::size_t end = std::min(text.find_first_of(": \t"), text.size());
    const auto address = hex_number(text.substr(0, end));
    std::string_view rest = trimmed(text.substr(end));
    if (rest.starts_with('<') && text.starts_with("0x") && rest.contains(">:")) rest.remove_prefix(rest.find(">:") + 1);
    if (!address || !rest.starts_with(':') || rest.size() == 1) return std::nullopt;

    Words words(rest.substr(1));
    DumpInstruction instruction{{.address = *address, .bytes = read_encoding(words)}};
    read_text(words.rest(), instruction);
    return instruction;
}

std::optional<Label> label_line(std::string_view text) {
    Words words(text);
    const std::string_view address = words.next();
    if (!text.ends_with(">:")) return std::nullopt;
    return annotation(address, words.rest()).transform([&](Annotation place) {
        return Label{std::move(place), static_cast<unsigned>(address.size())};
    });
}

std::optional<DumpBytes> contents_line(std::string_view text) {
    constexpr std::size_t group_bytes = 4, row_bytes = 16;
    Words words(text);
    const auto address = words.peek().size() >= 4 ? hex_number(words.next()) : std::nullopt;
    if (!address) return std::nullopt;
    DumpBytes row{.address = *address};
    while (row.bytes.size() < row_bytes && !is_character_column(words.rest(), row.bytes)) {
        const std::string_view word = words.next();
        const std::vector<std::byte> group = hex_bytes(word);
        if (group.size() > group_bytes) break;
        row.bytes.insert(row.bytes.end(), group.begin(), group.end());
        if (group.size() < group_bytes || text.substr(word.data() + word.size() - text.data()).starts_with("   "))
            break;
    }
    return row.bytes.empty() ? std::nullopt : std::optional(std::move(row));
}

std::optional<DumpSection> header_line(std::string_view text) {
    Words words(text);
    const std::string_view index = words.next(), name = words.next(), size = words.next(), address = words.next();
    const bool is_row = index.find_first_not_of("0123456789") == npos && size.size() >= 8 && address.size() >= 8;
    if (!is_row || hex_number(name).has_value() || !hex_number(size) || !hex_number(address)) return std::nullopt;
    return DumpSection{.name = std::string(name),
                       .header = AddressRange{*hex_number(address), *hex_number(address) + *hex_number(size)}};
}

std::optional<TableSymbol> symbol_line(std::string_view text) {
    Words words(text);
    const std::size_t digits = words.peek().size();
    const auto address = hex_number(words.next());
    std::string flags;
    while (!words.peek().empty() && words.peek().find_first_not_of("lgu!wCWIidDFfO") == npos) flags += words.next();
    const std::string_view section = words.next();
    const auto size = words.peek().size() == digits ? hex_number(words.next()) : std::nullopt;
    if (!address || !size || (digits != 8 && digits != 16)) return std::nullopt;
    // A dynamic symbol has its version before its name.
    if (words.peek() != words.rest() &&
        (flags.contains('D') || words.peek() == ".hidden" || words.peek() == ".protected"))
        words.next();

    TableSymbol entry{{{std::string(words.rest()), *address, *size}}, section};
    entry.symbol.from_table = true;
    if (flags.contains('F') || flags.contains('g')) entry.symbol.kind = Symbol::Kind::function;
    if (flags.contains('d')) entry.symbol.name.clear();
    return entry;
}

std::optional<DumpRelocation> relocation_line(std::string_view text) {
    Words words(text);
    std::string_view offset = words.next();
    if (offset.ends_with(':')) offset.remove_suffix(1);
    const auto address = hex_number(offset);
    const std::string_view type = words.next();
    if (!address || !type.starts_with("R_")) return std::nullopt;
    auto [symbol, addend] = split_offset(words.rest());
    return DumpRelocation{std::nullopt, *address, std::string(type), std::move(symbol), addend};
}

} // namespace stackglass::native::objdump
