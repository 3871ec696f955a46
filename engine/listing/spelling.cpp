#include "listing/spelling.hpp"

#include <algorithm>

namespace stackglass::listing {
namespace {

/// Whether at most `edits` insertions, deletions, replacements or swaps of neighbours turn `a` into `b`.
bool within(std::string_view a, std::string_view b, std::size_t edits) {
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    a.remove_prefix(common);
    b.remove_prefix(common);
    if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
    if (edits-- == 0) return false;
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
    return (swapped && within(a.substr(2), b.substr(2), edits)) || within(a.substr(1), b.substr(1), edits) ||
           within(a.substr(1), b, edits) || within(a, b.substr(1), edits);
}

} // namespace

Suggestion::Suggestion(std::string_view typed) : typed_(typed), distance_to_beat_(typed.size() < 6 ? 2 : 3) {}

void Suggestion::consider(std::string_view known) {
    if (known == typed_ || known.size() > typed_.size() + 2 || typed_.size() > known.size() + 2) return;
    const std::string typed = lower_case(typed_);
    const std::string folded = lower_case(known);
    while (distance_to_beat_ > 0 && within(typed, folded, distance_to_beat_ - 1)) {
        --distance_to_beat_;
        best_ = known;
    }
}

void Suggestion::consider_synonym(std::string_view habit, std::string_view known) {
    if (habit != typed_) return;
    best_ = known;
    distance_to_beat_ = 0;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

} // namespace stackglass::listing
