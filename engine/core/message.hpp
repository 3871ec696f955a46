// Text for users, kept as a key and its arguments so that it can be shown in either language.
// The sentences are in assets/strings/<language>/*.json, where {0}, {1}, ... stand for the arguments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stackglass {

enum class Language : std::uint8_t { english, korean };

struct Message {
    std::string key;
    std::vector<std::string> arguments;

    bool empty() const { return key.empty(); }
    bool operator==(const Message&) const = default;
};

/// The sentence under `key`, arguments not filled in. It lives as long as the program does.
const std::string& sentence(std::string_view key, Language language);

std::string translate(const Message& message, Language language = Language::english);

/// "0x" and lower-case digits, without padding.
std::string hex(std::uint64_t value);

} // namespace stackglass
