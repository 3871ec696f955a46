#include "views/cell.hpp"

#include "paint/text.hpp"

namespace stackglass::web {
namespace {

constexpr float box_radius = 5;
constexpr float tag_width = 15;
constexpr float value_padding = 6;

bool is_stale(const Cell& cell) {
    return cell.role == Cell::Role::never_written || cell.role == Cell::Role::left_over;
}

std::string target_text(const Context& context, const Target& target) {
    // A frame is labelled with its function's name, which would read as the address of that function.
    const bool named = !target.label.empty() && target.segment != SegmentKind::stack;
    return named ? target.label : std::string(segment_title(context, target.segment));
}

std::string role_text(const Context& context, const Cell& cell) {
    switch (cell.role) {
    case Cell::Role::return_address: return context.painter.say("view.return_address");
    case Cell::Role::saved_register: return context.painter.say({"view.saved_register", {cell.name}});
    case Cell::Role::never_written: return context.painter.say({"view.never_written", {grouped(cell.place.size)}});
    case Cell::Role::left_over: return context.painter.say("view.left_over");
    case Cell::Role::value: break;
    }
    return {};
}

std::string tooltip_text(const Context& context, const Cell& cell) {
    const Painter& painter = context.painter;
    std::string text = cell.place.space == Place::Space::registers
                           ? cell.name
                           : painter.say({"view.bytes_at", {grouped(cell.place.size), hex(cell.place.index)}});
    const auto add = [&](const std::string& line) { text += line.empty() ? "" : "\n" + line; };
    add(cell.bits ? decimal_text(cell.place, cell.bits) + "  =  " + hex_text(cell.place, cell.bits)
                  : painter.say("view.unknown"));
    add(role_text(context, cell));
    if (cell.target) add(painter.say({"view.points_to", {target_text(context, *cell.target)}}));
    if (cell.read) add(painter.say("view.was_read"));
    if (cell.written) add(painter.say("view.was_written"));
    return text;
}

} // namespace

std::string_view segment_title(const Context& context, SegmentKind kind) {
    if (kind == SegmentKind::heap) return context.painter.say("view.heap_segment");
    if (kind == SegmentKind::stack) return context.painter.say("view.stack_segment");
    return kind == SegmentKind::library ? context.painter.say("view.library_segment") : name_of(kind);
}

std::string value_text(const Context& context, const Cell& cell) {
    return context.settings.hex ? hex_text(cell.place, cell.bits) : natural_text(cell);
}

float value_width(Context& context, const Cell& cell) {
    return context.painter.width(value_text(context, cell), type::code) + 2 * value_padding + tag_width;
}

void draw_access_tag(Context& context, Rect& row, Access access) {
    const Rect tag = centred(cut_left(row, tag_width), tag_width - 1, 15);
    const bool read = access == Access::read;
    context.painter.fill(tag, read ? context.palette.read : context.palette.written, read ? 7 : 3);
    context.painter.text(inset(tag, -2, 0), read ? "R" : "W", type::tag, context.palette.card, Align::centre);
}

void draw_access_box(Context& context, Rect& box, bool read, bool written) {
    const Colour colour = written ? context.palette.written : context.palette.read;
    context.painter.fill(box, read || written ? faded(colour, 0.14F) : context.palette.well, box_radius);
    if (read || written) context.painter.outline(box, colour, box_radius, written ? 1.5F : 1);
    cut_left(box, 3);
    if (read) draw_access_tag(context, box, Access::read);
    if (written) draw_access_tag(context, box, Access::write);
    cut_right(box, value_padding);
}

void draw_value(Context& context, const Cell& cell, const Rect& box) {
    Painter& painter = context.painter;
    const Rect frame = inset(box, 0, 1.5F);
    Rect inside = frame;
    draw_access_box(context, inside, cell.read, cell.written);
    const std::string text = value_text(context, cell);
    Type font = type::code;
    while (font.size > 13 && painter.width(text, font) > inside.GetWidth()) --font.size;
    painter.text(inside, text, font, cell.bits && !is_stale(cell) ? context.palette.text : context.palette.faint,
                 Align::right);
    if (context.highlights.covers(cell.place)) painter.spotlight(frame, box_radius);
    if (Painter::points_at(box)) painter.tooltip(box, tooltip_text(context, cell));
}

void draw_note(Context& context, const Cell& cell, const Rect& box) {
    // The "?" says enough, unless it stands for more than one value's bytes.
    if (cell.role == Cell::Role::never_written && cell.place.size <= sizeof(std::uint64_t)) return;
    if (cell.role != Cell::Role::value) {
        const Colour colour = is_stale(cell) ? context.palette.faint : context.palette.muted;
        context.painter.text(box, role_text(context, cell), type::small, colour);
    } else if (cell.target) {
        context.painter.text(box, "→ " + target_text(context, *cell.target), type::small,
                             context.palette.of(cell.target->segment));
    }
}

int interest_in(const Context& context, const Cell& cell) {
    if (context.highlights.covers(cell.place)) return interest::spotlit;
    if (cell.written) return interest::written;
    return cell.read ? interest::read : 0;
}

void Focus::offer(std::size_t row, int row_interest) {
    if (row_interest > interest) *this = {row_interest, row, row};
    if (row_interest == interest) last = row;
}

void draw_gap(Context& context, const Rect& row, std::uint64_t bytes) {
    context.painter.text(row, context.painter.say({"view.bytes_left_out", {grouped(bytes)}}), type::small,
                         context.palette.faint, Align::centre);
}

} // namespace stackglass::web
