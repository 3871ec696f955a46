#include "views/syntax.hpp"

#include <cctype>

namespace stackglass::web {
namespace {

constexpr std::string_view keywords =
    " bool break case char class const continue default do double else enum extern float for goto if int long new"
    " private public return short signed sizeof static struct switch typedef union unsigned void volatile while ";

bool in_word(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) || std::string_view("_.$@%").contains(byte) ||
           static_cast<unsigned char>(byte) > 127;
}

bool is_register(const Scene& scene, std::string_view word) {
    if (word.starts_with('%')) word.remove_prefix(1);
    return std::ranges::any_of(scene.registers, [&](const RegisterGroup& group) {
        return std::ranges::contains(group.cells, word, &Cell::name);
    });
}

class Lexer {
public:
    struct Token {
        std::string_view text;
        Colour colour;
    };

    Lexer(const Context& context, std::string_view text, Syntax syntax)
        : scene_(context.scene), palette_(context.palette), rest_(text), syntax_(syntax) {}

    bool done() const { return rest_.empty(); }

    Token next() {
        if (rest_.front() == ' ') return take(rest_.find_first_not_of(' '), palette_.text);
        if (rest_.starts_with("/*")) return take(std::min(rest_.find("*/", 2), rest_.size()) + 2, palette_.faint);
        if (starts_comment()) return take(rest_.size(), palette_.faint);
        if (rest_.front() == '"' || rest_.front() == '\'') return take(quoted_length(), palette_.string);
        if (!in_word(rest_.front())) return take(1, palette_.muted);
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, in_word) - rest_.begin());
        return take(length, word_colour(rest_.substr(0, length), rest_.substr(length).starts_with(':')));
    }

private:
    Token take(std::size_t length, Colour colour) {
        const Token token{rest_.substr(0, length), colour};
        rest_.remove_prefix(token.text.size());
        return token;
    }

    bool starts_comment() const {
        if (rest_.starts_with("//")) return true;
        if (syntax_ == Syntax::source) return false;
        return rest_.front() == '#' || (rest_.front() == ';' && !seen_operation_);
    }

    std::size_t quoted_length() const {
        std::size_t at = 1;
        while (at < rest_.size() && rest_[at] != rest_.front()) at += rest_[at] == '\\' ? 2 : 1;
        return at + 1;
    }

    Colour word_colour(std::string_view word, bool before_colon) {
        if (syntax_ != Syntax::source && before_colon) return palette_.label;
        if (std::isdigit(static_cast<unsigned char>(word.front()))) return palette_.number;
        if (syntax_ == Syntax::source)
            return keywords.contains(" " + std::string(word) + " ") ? palette_.keyword : palette_.text;
        if (!std::exchange(seen_operation_, true))
            return syntax_ == Syntax::instruction ? palette_.keyword : palette_.muted;
        return is_register(scene_, word) ? palette_.name : palette_.text;
    }

    const Scene& scene_;
    const Palette& palette_;
    std::string_view rest_;
    Syntax syntax_;
    bool seen_operation_ = false;
};

} // namespace

float draw_code(Context& context, const Rect& row, std::string_view text, Syntax syntax, Type font, float opacity) {
    Rect rest(row.Min, {FLT_MAX, row.Max.y});
    for (Lexer lexer(context, text, syntax); !lexer.done();) {
        const auto token = lexer.next();
        rest.Max.x = rest.Min.x + context.painter.width(token.text, font);
        context.painter.text(rest, token.text, font, faded(token.colour, opacity));
        rest.Min.x = rest.Max.x;
    }
    return rest.Min.x - row.Min.x;
}

} // namespace stackglass::web
