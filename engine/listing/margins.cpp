#include "listing/margins.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace stackglass::listing {
namespace {

using namespace std::string_view_literals;

std::string_view content(const Line& line) {
    return trimmed(line.code);
}

void blank_start(Line& line, std::size_t size) {
    std::fill_n(line.code.begin() + (content(line).data() - line.code.data()), size, ' ');
}

bool is_fence(const Line& line) {
    return content(line).starts_with("```") || content(line).starts_with("~~~");
}

/// Blocks that an article marks as the program's output or as a shell session.
bool opens_transcript(const Line& fence) {
    constexpr std::array languages{"output"sv, "console"sv, "log"sv};
    return std::ranges::contains(languages, trimmed(content(fence).substr(3)));
}

/// With whole fenced blocks, what lies outside them is prose. A lone fence was only caught in the selection.
void clear_fences(std::vector<Line>& lines) {
    const auto fences = std::ranges::count_if(lines, is_fence);
    const bool blocks = fences != 0 && fences % 2 == 0;
    bool inside = false;
    bool transcript = false;
    for (Line& line : lines) {
        const bool fence = is_fence(line);
        if (fence) {
            inside = !inside;
            transcript = fences > 2 && opens_transcript(line);
        }
        if (fence || (blocks && (!inside || transcript))) line = {};
    }
}

/// "$ cat a.s", "kim@lab:~/os$ ", "[kim@lab os]$ ", "kim@mac os % ", "PS C:\os> ", "C:\os>"
bool is_prompt(std::string_view text) {
    if (text.starts_with("(base) ")) text.remove_prefix("(base) "sv.size());
    if (text == "$" || text.starts_with("$ ") || text.starts_with("% ")) return true;
    if (text.starts_with("\u279c") || text.starts_with("\u276f")) return true;
    if (text.starts_with("PS ")) text.remove_prefix(3);
    if (text.size() > 3 && text.substr(1, 2) == ":\\") return text.contains('>');
    const std::string_view user(text.begin(), std::ranges::find_if(text, [](char c) { return c <= ' ' || c == '"'; }));
    const std::size_t at = user.find('@');
    if (at == 0 || at == std::string_view::npos || user.ends_with(':') || user.find_first_of("#;/$") < at) return false;
    return user.ends_with('$') || user.ends_with('#') || text.contains("]$") || text.contains("]# ") ||
           text.contains(" % ") || text.ends_with(" %");
}

/// What code viewers put beside a listing.
bool is_viewer_caption(std::string_view text) {
    constexpr std::array captions{"Colored by Color Scripter"sv,
                                  "Colored by Color Scripter\tcs"sv,
                                  "cs"sv,
                                  "Copy code"sv,
                                  "Copy"sv,
                                  "\ubcf5\uc0ac"sv,
                                  "\ucf54\ub4dc \ubcf5\uc0ac"sv};
    return std::ranges::contains(captions, text);
}

struct LineNumber {
    std::uint32_t value = 0;
    std::size_t size = 0; ///< With its punctuation.
};

/// "7", "07:", "7.", "7)", "7 |" or "[07]"
std::optional<LineNumber> line_number(std::string_view text) {
    LineNumber number;
    const char* digits = text.data() + (text.starts_with('[') ? 1 : 0);
    const auto [end, error] = std::from_chars(digits, text.data() + text.size(), number.value);
    if (error != std::errc()) return std::nullopt;
    std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
    if (trimmed(rest).starts_with('|')) rest.remove_prefix(rest.find('|'));
    const bool ends_here = rest.size() == 1 || (rest.size() > 1 && rest[1] <= ' ');
    if (!rest.empty() && (":|]"sv.contains(rest[0]) || (ends_here && ".)"sv.contains(rest[0])))) rest.remove_prefix(1);
    number.size = text.size() - rest.size();
    return number;
}

/// A column numbers nearly every line, counting by one from above 0. Offsets, addresses and local labels do not.
bool has_number_column(const std::vector<Line>& lines) {
    std::size_t filled = 0;
    std::size_t counted = 0;
    std::uint32_t previous = 0;
    std::size_t distance = 0;
    for (const Line& line : lines) {
        ++distance;
        if (content(line).empty()) continue;
        ++filled;
        const auto number = line_number(content(line));
        if (!number) continue;
        if (number->value == 0) return false;
        if (previous == 0 || number->value == previous + 1 || number->value == previous + distance) ++counted;
        previous = number->value;
        distance = 0;
    }
    return counted >= 2 && counted * 5 >= filled * 4;
}

/// A table of numbers and code is copied as lines that hold only 1, 2, 3, ..., above the code or between its lines.
void clear_lone_numbers(std::vector<Line>& lines) {
    std::vector<Line*> numbered;
    for (Line& line : lines) {
        if (content(line) == std::to_string(numbered.size() + 1)) numbered.push_back(&line);
    }
    if (numbered.size() < 3) return;
    for (Line* line : numbered) *line = {};
}

void clear_number_column(std::vector<Line>& lines) {
    if (!has_number_column(lines)) return;
    for (Line& line : lines) {
        if (const auto number = line_number(content(line))) blank_start(line, number->size);
    }
}

/// A listing that is wholly inside a comment or a quotation is the program itself.
void clear_margin_of(std::string_view mark, std::vector<Line>& lines) {
    const auto is_frame = [](std::string_view text) {
        return text.empty() || text == "/*" || text == "/**" || text == "*/";
    };
    const auto is_marked = [&](const Line& line) { return is_frame(content(line)) || content(line).starts_with(mark); };
    if (!std::ranges::all_of(lines, is_marked)) return;
    for (Line& line : lines) blank_start(line, is_frame(content(line)) ? content(line).size() : mark.size());
}

} // namespace

void clear_margins(std::vector<Line>& lines) {
    clear_fences(lines);
    for (Line& line : lines) {
        if (is_prompt(content(line)) || is_viewer_caption(content(line))) line = {};
    }
    clear_lone_numbers(lines);
    clear_number_column(lines);
    for (const std::string_view mark : {">", "//", "*"}) clear_margin_of(mark, lines);
}

} // namespace stackglass::listing
