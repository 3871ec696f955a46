#include "native/assembler/operands.hpp"

#include <charconv>
#include <utf8.h>

namespace stackglass::native::assembler {
namespace {

using namespace std::string_view_literals;

/// Takes up to `most` digits from `text`.
std::optional<std::uint32_t> take_digits(std::string_view& text, std::size_t most, int base) {
    std::uint32_t value = 0;
    const std::string_view digits = text.substr(0, most);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc() ? std::optional(value) : std::nullopt;
}

/// `text` starts after the backslash.
void take_escape(std::string_view& text, std::string& bytes) {
    if (const auto octal = take_digits(text, 3, 8)) return bytes.push_back(static_cast<char>(*octal));
    const char letter = text[0];
    text.remove_prefix(1);
    if (const auto byte = letter == 'x' ? take_digits(text, 8, 16) : std::nullopt) {
        bytes += static_cast<char>(*byte);
    } else if (const auto unit = letter == 'u' ? take_digits(text, 4, 16) : std::nullopt) {
        utf8::append(*unit >= 0xd800 && *unit < 0xe000 ? U'\ufffd' : static_cast<char32_t>(*unit), bytes);
    } else {
        const std::size_t known = "abefnrtv"sv.find(letter);
        bytes += known == std::string_view::npos ? letter : "\a\b\x1b\f\n\r\t\v"[known];
    }
}

void take_unit(std::string_view& text, std::string& bytes) {
    const char first = text[0];
    text.remove_prefix(1);
    if (first == '\\' && !text.empty()) return take_escape(text, bytes);
    bytes += first;
}

} // namespace

std::string_view Operands::peek_token() const {
    return at_end() || !peek_word().empty() ? peek_word() : rest_.substr(0, literal_size(rest_));
}

std::string_view Operands::take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_ = listing::trimmed(rest_.substr(taken.size()));
    return taken;
}

bool Operands::accept(std::string_view text) {
    return rest_.starts_with(text) && !take(text.size()).empty();
}

void Operands::expect(std::string_view text) {
    if (!accept(text)) fail({"assembler.expected", {std::string(text)}});
}

bool Operands::next_operand() {
    accept(",");
    return !at_end();
}

void Operands::expect_end() {
    if (next_operand()) fail({"assembler.left_over", {excerpt(rest_)}});
}

std::string Operands::take_string() {
    std::string bytes;
    if (!rest_.starts_with('"')) {
        fail({"assembler.expected_string"});
        return bytes;
    }
    std::string_view text = rest_.substr(1);
    while (!text.empty() && text[0] != '"') take_unit(text, bytes);
    if (text.empty()) fail({"assembler.unclosed_string"});
    take(rest_.size() - text.size() + 1);
    return bytes;
}

std::int64_t Operands::take_character() {
    std::string_view text = rest_.substr(1);
    std::string bytes;
    if (!text.empty()) take_unit(text, bytes);
    if (bytes.size() != 1 || (!text.empty() && is_name_character(text[0]))) {
        fail({"assembler.bad_character"});
        return 0;
    }
    take(rest_.size() - text.size() + (text.starts_with('\'') ? 1 : 0));
    return static_cast<unsigned char>(bytes[0]);
}

void Operands::fail(Message message, std::string_view at) {
    if (!problem_) problem_ = {std::move(message), at};
    rest_.remove_prefix(rest_.size());
}

} // namespace stackglass::native::assembler
