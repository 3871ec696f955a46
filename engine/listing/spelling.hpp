// Finds what a mistyped name was meant to be.
#pragma once

#include <string>
#include <string_view>

namespace stackglass::listing {

class Suggestion {
public:
    explicit Suggestion(std::string_view typed);

    void consider(std::string_view known);
    /// `habit` is what other languages call `known`.
    void consider_synonym(std::string_view habit, std::string_view known);
    /// The first of the closest names; empty if none is within a slip or two of the finger.
    const std::string& best() const { return best_; }

private:
    std::string_view typed_;
    std::string best_;
    std::size_t distance_to_beat_;
};

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

} // namespace stackglass::listing
