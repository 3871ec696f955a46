// A cursor over a statement's operands. It remembers its first failure, so a parser checks once, at its end.
#pragma once

#include "native/assembler/report.hpp"

#include <optional>

namespace stackglass::native::assembler {

class Operands {
public:
    explicit Operands(std::string_view text) : text_(text), rest_(listing::trimmed(text)) {}

    /// What is left, from its first character that is not blank. Empty after a failure.
    std::string_view rest() const { return rest_; }
    bool at_end() const { return rest_.empty(); }
    bool follows_blank() const { return rest_.data() != text_.data() && is_blank(*(rest_.data() - 1)); }
    std::string_view peek_word() const { return leading_word(rest_); }
    /// The next word, or else the next character: what a message shows.
    std::string_view peek_token() const;

    std::string_view take(std::size_t size);
    std::string_view take_word() { return take(peek_word().size()); }
    bool accept(std::string_view text);
    void expect(std::string_view text);
    /// Passes a comma, which simulators let one leave out. Returns whether another operand follows.
    bool next_operand();
    void expect_end();

    /// A quoted string, with its escapes resolved.
    std::string take_string();
    /// 'a', '\n', or GNU's 'a without a closing quote.
    std::int64_t take_character();

    void fail(Message message, std::string_view at);
    void fail(Message message) { fail(std::move(message), rest_); }
    const std::optional<Problem>& problem() const { return problem_; }

private:
    std::string_view text_;
    std::string_view rest_;
    std::optional<Problem> problem_;
};

} // namespace stackglass::native::assembler
