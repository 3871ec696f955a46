#include "core/assumptions.hpp"

#include <algorithm>
#include <ranges>

namespace stackglass {
namespace {

std::string comma_separated(auto&& words) {
    std::string text;
    for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
    return text;
}

} // namespace

Assumptions::Assumptions(const Setup& setup) : overrides_(setup.assume) {
    if (!setup.machine.empty()) overrides_.emplace("machine", setup.machine);
    if (!setup.entry.empty()) overrides_.emplace("entry", setup.entry);
}

std::string Assumptions::decide(Assumption guess) {
    if (const auto listed = std::ranges::find(listed_, guess.key, &Assumption::key); listed != listed_.end()) {
        return listed->value;
    }
    if (const auto given = overrides_.extract(guess.key)) {
        if (guess.choices.empty() || std::ranges::contains(guess.choices, given.mapped())) {
            guess.value = given.mapped();
            guess.overridden = true;
        } else {
            errors_.push_back({{"assume.bad_value", {guess.key, given.mapped(), comma_separated(guess.choices)}}});
        }
    }
    return listed_.emplace_back(std::move(guess)).value;
}

Result<std::vector<Assumption>> Assumptions::finish() && {
    for (const std::string& key : overrides_ | std::views::keys) {
        errors_.push_back(
            {{"assume.unknown_key", {key, comma_separated(listed_ | std::views::transform(&Assumption::key))}}});
    }
    if (!errors_.empty()) return std::unexpected(std::move(errors_));
    return std::move(listed_);
}

} // namespace stackglass
