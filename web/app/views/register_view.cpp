#include "views/register_view.hpp"

#include "views/cell.hpp"

namespace stackglass::web {
namespace {

constexpr float name_width = 34;
constexpr float narrowest_column = 150;
constexpr float narrowest_value = 108;
constexpr float narrowest_note = 56;

void draw_register(Context& context, const Cell& cell, Rect box, float widest_value) {
    context.painter.text(cut_left(box, name_width), cell.name, cell.name.size() > 4 ? type::small_code : type::code,
                         context.palette.name);
    const bool has_notes = box.GetWidth() > widest_value + narrowest_note;
    draw_value(context, cell, cut_left(box, has_notes ? widest_value : box.GetWidth()));
    cut_left(box, 6);
    draw_note(context, cell, box);
}

void draw_fold(Context& context, const Rect& row, std::size_t count) {
    const Touch touch = context.painter.touch("registers.fold", row);
    bool& open = context.settings.all_registers;
    const Message label{open ? "view.hide_registers" : "view.show_registers", {std::to_string(count)}};
    context.painter.text(row, context.painter.say(label), type::small,
                         touch.hovered ? context.palette.accent : context.palette.faint);
    if (touch.clicked) context.requests.action = [&open] { open = !open; };
}

void draw_base_switch(Context& context, Rect& tools) {
    bool& hex = context.settings.hex;
    const bool has_room = tools.GetWidth() > 100;
    if (context.painter.link("hex", tools, context.painter.say("view.hex"), hex))
        context.requests.action = [&hex] { hex = !hex; };
    if (has_room && context.painter.link("decimal", tools, context.painter.say("view.decimal"), !hex))
        context.requests.action = [&hex] { hex = false; };
}

} // namespace

RegisterView::Sorted RegisterView::sort(const Context& context) {
    Sorted sorted;
    for (const RegisterGroup& group : context.scene.registers) {
        for (std::size_t index = 0; index < group.cells.size(); ++index) {
            const Cell& cell = group.cells[index];
            if (cell.written || context.highlights.covers(cell.place)) touched_.insert(cell.name);
            if (cell.read && cell.bits != 0) touched_.insert(cell.name);
            (group.used[index] || touched_.contains(cell.name) ? sorted.used : sorted.others).push_back(&cell);
        }
    }
    return sorted;
}

void RegisterView::draw(Context& context, const Rect& box) {
    Card card(context, box, context.painter.say("view.registers"));
    draw_base_switch(context, card.tools);

    const auto [used, others] = sort(context);
    const auto columns = static_cast<std::size_t>(std::max(1.F, (box.GetWidth() - pane_padding) / narrowest_column));
    const auto rows_of = [&](const auto& cells) { return (cells.size() + columns - 1) / columns; };
    const std::size_t fold_row = rows_of(used);
    const std::size_t rows =
        fold_row + (others.empty() ? 0 : 1) + (context.settings.all_registers ? rows_of(others) : 0);

    float widest_value = narrowest_value;
    for (const Cell* cell : used) widest_value = std::max(widest_value, value_width(context, *cell));
    Focus focus;
    for (std::size_t index = 0; index < used.size(); ++index)
        focus.offer(index / columns, interest_in(context, *used[index]));
    if (context.moved && focus.interest != 0) scroller_.reveal(focus.first, focus.last);

    scroller_.draw(context.painter, card.body, rows, [&](std::size_t row, Rect strip) {
        cut_left(strip, pane_padding);
        if (row == fold_row) return draw_fold(context, strip, others.size());
        const auto& cells = row < fold_row ? used : others;
        const std::size_t first = (row < fold_row ? row : row - fold_row - 1) * columns;
        const float width = strip.GetWidth() / static_cast<float>(columns);
        for (std::size_t index = first; index < std::min(first + columns, cells.size()); ++index) {
            Rect column = cut_left(strip, width);
            cut_right(column, pane_padding - 2);
            draw_register(context, *cells[index], column, widest_value);
        }
    });
}

} // namespace stackglass::web
