// The marks in a beat's text: `code`, which is taken literally, and **bold**, which may hold code.
#include "lesson/lesson.hpp"

namespace stackglass {
namespace {

struct Piece {
    enum class Kind : std::uint8_t { text, code, bold_mark };

    Kind kind;
    std::string_view text;
};

Piece next_piece(std::string_view text) {
    if (text.starts_with("**")) return {Piece::Kind::bold_mark, text.substr(0, 2)};
    const std::size_t closing = text.starts_with('`') ? text.find('`', 1) : std::string_view::npos;
    if (closing != std::string_view::npos) return {Piece::Kind::code, text.substr(0, closing + 1)};
    return {Piece::Kind::text, text.substr(0, text.find_first_of("`*", 1))};
}

std::vector<Piece> pieces_of(std::string_view text) {
    std::vector<Piece> pieces;
    std::optional<std::size_t> open_mark;
    for (; !text.empty(); text.remove_prefix(pieces.back().text.size())) {
        pieces.push_back(next_piece(text));
        if (pieces.back().kind != Piece::Kind::bold_mark) continue;
        open_mark = open_mark ? std::nullopt : std::optional(pieces.size() - 1);
    }
    if (open_mark) pieces[*open_mark].kind = Piece::Kind::text;
    return pieces;
}

} // namespace

std::vector<TextSpan> spans_of(std::string_view text) {
    std::vector<TextSpan> spans;
    bool bold = false;
    for (const Piece& piece : pieces_of(text)) {
        if (piece.kind == Piece::Kind::bold_mark) {
            bold = !bold;
            continue;
        }
        const bool code = piece.kind == Piece::Kind::code;
        if (spans.empty() || spans.back().code != code || spans.back().bold != bold) spans.push_back({"", code, bold});
        spans.back().text += code ? piece.text.substr(1, piece.text.size() - 2) : piece.text;
    }
    return spans;
}

} // namespace stackglass
