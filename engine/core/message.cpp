#include "core/message.hpp"

#include "core/catalogue.hpp"

#include <array>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace stackglass {
namespace {

using Catalogue = std::map<std::string, std::string, std::less<>>;

Catalogue load_catalogue(Language language) {
    Catalogue catalogue;
    for (const std::string_view file : catalogue_files(language)) {
        const auto sentences = nlohmann::json::parse(file);
        for (const auto& [key, text] : sentences.items()) catalogue.emplace(key, text.get<std::string>());
    }
    return catalogue;
}

const Catalogue& catalogue(Language language) {
    if (language == Language::korean) {
        static const Catalogue korean = load_catalogue(language);
        return korean;
    }
    static const Catalogue english = load_catalogue(language);
    return english;
}

} // namespace

const std::string& sentence(std::string_view key, Language language) {
    const auto found = catalogue(language).find(key);
    if (found == catalogue(language).end()) throw std::logic_error("no sentence has the key " + std::string(key));
    return found->second;
}

std::string translate(const Message& message, Language language) {
    if (message.empty()) return {};
    const std::string& pattern = sentence(message.key, language);
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool braces = pattern[at] == '{' && at + 2 < pattern.size() && pattern[at + 2] == '}';
        const auto index = braces ? static_cast<std::size_t>(pattern[at + 1] - '0') : message.arguments.size();
        if (index < message.arguments.size()) {
            text += message.arguments[index];
            at += 2;
        } else {
            text += pattern[at];
        }
    }
    return text;
}

std::string hex(std::uint64_t value) {
    // std::format would bring locales into the page, and with them a fifteenth of its download.
    std::array<char, 16> digits{};
    return "0x" +
           std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr);
}

} // namespace stackglass
