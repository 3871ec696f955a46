// Collects what is wrong with the input, so that the user sees several mistakes at a time.
#pragma once

#include "native/assembler/statement.hpp"

#include <span>

namespace stackglass::native::assembler {

struct Problem {
    Message message;
    std::string_view at; ///< The text at fault; empty for the whole statement.
};

template <typename T>
using Outcome = std::expected<T, Problem>;

/// The user's text as a message's argument, cut short if it is long.
std::string excerpt(std::string_view text);

class Report {
public:
    explicit Report(std::span<const Source> sources) : sources_(sources) {}

    /// `origin`, moved to `text` if that is a part of its line.
    Origin narrowed(Origin origin, std::string_view text) const;

    void add(Severity severity, Origin origin, const Problem& problem);
    void error(Origin origin, const Problem& problem) { add(Severity::error, origin, problem); }
    void warn(Origin origin, const Problem& problem) { add(Severity::warning, origin, problem); }
    /// An error after which reading stops: a limit is passed, or the rest would only give more of the same.
    void abandon(Origin origin, const Problem& problem);

    bool has_errors() const { return errors_ != 0; }
    bool abandoned() const { return abandoned_; }
    /// In the order of the text.
    Diagnostics diagnostics() const;

private:
    std::span<const Source> sources_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Severity>, Diagnostic> by_line_;
    unsigned errors_ = 0;
    unsigned warnings_ = 0;
    bool abandoned_ = false;
};

} // namespace stackglass::native::assembler
