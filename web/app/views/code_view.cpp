#include "views/code_view.hpp"

#include "paint/icons.hpp"
#include "paint/text.hpp"
#include "views/syntax.hpp"

namespace stackglass::web {
namespace {

constexpr float line_height = 21;
constexpr float digit_width = 6.9F;
constexpr std::size_t longest_line = 600;
constexpr TabStops listing_tabs{2, 8};
constexpr TabStops source_tabs{4, 4};

std::string digits_of(Address address) {
    return hex(address).substr(2);
}

const TextLine& line_at(const Program& program, LinePosition position) {
    return program.files[position.file].lines[position.line - 1];
}

std::string_view trimmed(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

/// A disassembler starts a line with the address and the bytes, for which the view has columns of its own.
std::string without_margin(std::string_view line, Address address) {
    const std::string label = digits_of(address) + ":";
    const std::size_t start = line.find(label);
    if (start == std::string_view::npos || line.find_first_not_of(" \t0") < start) return std::string(line);
    line = trimmed(line.substr(start + label.size()));
    const std::size_t bytes_end = std::min(line.find('\t'), line.find("  "));
    const bool has_bytes = bytes_end != std::string_view::npos &&
                           line.find_first_not_of("0123456789abcdef ") >= bytes_end &&
                           line.find_first_of("0123456789") < bytes_end;
    return "\t" + std::string(has_bytes ? trimmed(line.substr(bytes_end)) : line);
}

std::string printable_line(const Program& program, const CodeRow& row, bool is_listing) {
    const std::string_view line = std::string_view(line_at(program, row.position).text).substr(0, longest_line);
    if (!is_listing) return printable(line, source_tabs);
    return printable(row.entry ? without_margin(line, row.entry->address) : line, listing_tabs);
}

/// Past the indentation and any label.
std::size_t operation_start(std::string_view line) {
    const std::size_t first = line.find_first_not_of(' ');
    const std::size_t end = line.find_first_of(": ", first);
    return end != std::string_view::npos && line[end] == ':' ? line.find_first_not_of(' ', end + 1) : first;
}

bool has_breakpoint(Context& context, const CodeRow& row) {
    return row.entry && std::ranges::binary_search(context.player.timeline().breakpoints(), row.entry->address);
}

} // namespace

CodeView::CodeView(const Program& program, TextFile::Role role)
    : is_listing_(role == TextFile::Role::listing), rows_(program, role),
      scroller_(is_listing_ ? "listing" : "source", line_height) {
    for (const TextFile& file : program.files) {
        if (file.role != role) continue;
        file_name_ += (file_name_.empty() ? "" : ", ") + printable(file.name);
        line_digits_ = std::max(line_digits_, std::to_string(file.lines.size()).size());
    }
    const auto last = std::ranges::find_if(program.code.rbegin(), program.code.rend(),
                                           [](const CodeEntry& each) { return bool(each.listing); });
    if (is_listing_ && last != program.code.rend()) address_digits_ = digits_of(last->address).size();
}

CodeView::Marks CodeView::marks_of(const Context& context) const {
    const auto row_at = [&](Address address) {
        const CodeEntry* const entry = context.program.code_at(address);
        return entry ? rows_.row_of(*entry) : std::nullopt;
    };
    Marks marks{.last = context.scene.last_pc.and_then(row_at)};
    if (context.scene.status == Status::finished) return marks;
    marks.next = row_at(context.scene.pc);
    // Inside a provided function, the user's place is the call.
    const auto& frames = context.scene.frames;
    for (auto frame = frames.rbegin(); !marks.next && frame != frames.rend(); ++frame) marks.next = row_at(frame->pc);
    return marks;
}

void CodeView::reveal(const Context& context, const Marks& marks) {
    std::optional<std::size_t> first;
    std::size_t last = 0;
    for (const LinePosition line : context.highlights.lines) {
        if ((context.program.files[line.file].role == TextFile::Role::listing) != is_listing_) continue;
        first = std::min(first.value_or(rows_.size()), rows_.row_of(line));
        last = std::max(last, rows_.row_of(LinePosition{line.file, line.line + 1}));
    }
    if (first)
        scroller_.reveal(*first, std::max(*first + 1, last) - 1);
    else if (const auto row = marks.next ? marks.next : marks.last)
        scroller_.reveal(rows_.row_of(rows_[*row].position) + 3 > *row ? rows_.row_of(rows_[*row].position) : *row,
                         *row);
}

void CodeView::draw_band(Context& context, const Marks& marks, std::size_t index, const Rect& box) const {
    const Palette& palette = context.palette;
    const CodeRow& row = rows_[index];
    const Colour next = context.scene.status == Status::fault ? palette.error : palette.accent;
    if (marks.next && rows_[*marks.next].position == row.position)
        context.painter.fill(box, faded(next, index == marks.next ? 0.19F : 0.09F));
    else if (index == marks.last)
        context.painter.fill(box, faded(palette.faint, 0.12F));
    if (!std::ranges::contains(context.highlights.lines, row.position)) return;
    context.painter.fill(box, faded(palette.spotlight, 0.11F));
    context.painter.fill({box.Min, {box.Min.x + 3, box.Max.y}}, palette.spotlight);
}

void CodeView::draw_gutter(Context& context, const Marks& marks, std::size_t index, Rect& box) const {
    Painter& painter = context.painter;
    const Palette& palette = context.palette;
    const CodeRow& row = rows_[index];
    Rect gutter = cut_left(box, 34 + digit_width * static_cast<float>(line_digits_));
    const std::string name = std::string(is_listing_ ? "listing." : "source.") + std::to_string(row.position.line) +
                             (row.position.file == 0 ? "" : "." + std::to_string(row.position.file)) +
                             (row.kind == CodeRow::Kind::expansion ? "." + hex(row.entry->address) : "");
    const Touch touch = row.entry ? painter.touch(name, gutter) : Touch{};
    if (touch.clicked)
        context.requests.action = [&player = context.player, &row] {
            player.timeline().toggle_breakpoint(row.entry->address);
        };

    cut_left(gutter, 3);
    const Rect spot = cut_left(gutter, 15);
    const bool set = has_breakpoint(context, row);
    if (set || touch.hovered) painter.dot(spot, 4.5F, faded(palette.error, set ? 1 : 0.35F));
    const Rect mark = cut_right(gutter, 15);
    if (index == marks.next)
        draw_icon(painter, Icon::pointer, mark, context.scene.status == Status::fault ? palette.error : palette.accent);
    else if (index == marks.last)
        draw_icon(painter, Icon::last, mark, palette.muted);
    if (row.kind != CodeRow::Kind::expansion)
        painter.text(gutter, std::to_string(row.position.line), type::small_code, palette.faint, Align::right);
}

void CodeView::draw_text(Context& context, const CodeRow& row, const Rect& box) {
    Painter& painter = context.painter;
    const Clip clip(box);
    Rect at = box;
    at.Min.x -= scroller_.shift();
    const std::string line = printable_line(context.program, row, is_listing_);
    const bool is_instruction = is_listing_ && row.entry && row.kind != CodeRow::Kind::expanded;
    const InstructionText real = is_instruction ? context.program.disassemble(*row.entry) : InstructionText{};
    if (row.kind == CodeRow::Kind::expansion) {
        cut_left(at, painter.width(line.substr(0, operation_start(line)), type::code));
        draw_icon(painter, Icon::branch, cut_left(at, 14), context.palette.faint);
        at.Min.x += draw_code(context, at, printable(real.text, {0, 1}), Syntax::instruction, type::small_code, 0.85F);
    } else {
        const Syntax syntax = row.entry ? Syntax::instruction : Syntax::directive;
        at.Min.x += draw_code(context, at, line, is_listing_ ? syntax : Syntax::source, type::code);
    }
    scroller_.note_overflow(at.Min.x + scroller_.shift() + pane_padding - box.Max.x);

    at.Max.x -= pane_padding;
    if (address_digits_ != 0 && at.GetWidth() > painter.width(real.bytes, type::small_code) + 10)
        painter.text(at, real.bytes, type::small_code, faded(context.palette.faint, 0.85F), Align::right);
}

void CodeView::draw_row(Context& context, const Marks& marks, std::size_t index, Rect box) {
    Painter& painter = context.painter;
    const CodeRow& row = rows_[index];
    if (row.kind == CodeRow::Kind::file) {
        painter.fill(box, context.palette.well);
        painter.text(inset(box, pane_padding, 0), printable(context.program.files[row.position.file].name),
                     type::heading, context.palette.muted);
        return;
    }
    draw_band(context, marks, index, box);
    draw_gutter(context, marks, index, box);
    const Rect address = cut_left(box, digit_width * static_cast<float>(address_digits_) + 2);
    cut_left(box, address_digits_ == 0 ? 0 : 6);
    if (address_digits_ != 0 && row.entry && row.kind != CodeRow::Kind::expanded) {
        painter.text(address, digits_of(row.entry->address), type::small_code, context.palette.muted, Align::right);
        if (Painter::points_at(address)) {
            const InstructionText real = context.program.disassemble(*row.entry);
            painter.tooltip(address,
                            printable(real.text, {0, 1}) + "\n" + hex(row.entry->address) + ":  " + real.bytes);
        }
    }
    draw_text(context, row, box);
}

void CodeView::draw(Context& context, const Rect& box) {
    const Card card(context, box, context.painter.say(is_listing_ ? "view.listing" : "view.source"), file_name_);
    const Marks marks = marks_of(context);
    if (context.moved) reveal(context, marks);
    scroller_.draw(context.painter, card.body, rows_.size(),
                   [&](std::size_t index, const Rect& row) { draw_row(context, marks, index, row); });
}

} // namespace stackglass::web
