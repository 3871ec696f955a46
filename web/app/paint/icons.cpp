#include "paint/icons.hpp"

namespace stackglass::web {
namespace {

/// Takes points relative to the icon's centre.
struct Pen {
    ImDrawList& list;
    ImVec2 centre;
    float flip;
    Colour colour;

    ImVec2 at(ImVec2 point) const { return centre + ImVec2(point.x * flip, point.y); }

    void line(std::initializer_list<ImVec2> points, float thickness = 1.8F, ImDrawFlags flags = 0) const {
        for (const ImVec2 point : points) list.PathLineTo(at(point));
        list.PathStroke(colour, flags, thickness);
    }

    void curve(ImVec2 from, ImVec2 pull_from, ImVec2 pull_to, ImVec2 to) const {
        list.AddBezierCubic(at(from), at(pull_from), at(pull_to), at(to), colour, 1.8F);
    }

    /// ImGui smooths the edges of clockwise shapes only.
    void triangle(float left, float right, float half_height) const {
        list.AddTriangleFilled(at({left, -half_height * flip}), at({right, 0}), at({left, half_height * flip}), colour);
    }

    void dot(ImVec2 point) const { list.AddCircleFilled(at(point), 2.2F, colour); }
};

} // namespace

void draw_icon(Painter& painter, Icon icon, const Rect& box, Colour colour, bool mirrored) {
    const Pen pen{painter.list(), box.GetCenter(), mirrored ? -1.F : 1.F, colour};
    switch (icon) {
    case Icon::step:
        pen.line({{-6.5F, 0}, {6, 0}}, 2);
        pen.line({{1, -5}, {6, 0}, {1, 5}}, 2);
        break;
    case Icon::over:
        pen.curve({-7, 2}, {-6, -7}, {4, -7}, {6.3F, 0.6F});
        pen.line({{1.8F, 0.2F}, {6.5F, 1.2F}, {7.8F, -3.6F}});
        pen.dot({-0.5F, 4.5F});
        break;
    case Icon::out:
        pen.curve({-4.5F, 1.5F}, {-4.5F, -3}, {-2, -3.5F}, {6, -3.5F});
        pen.line({{2.8F, -7}, {6.3F, -3.5F}, {2.8F, 0}});
        pen.dot({-4.5F, 5.5F});
        break;
    case Icon::resume: pen.triangle(-4, 6.5F, 6.5F); break;
    case Icon::end:
        pen.triangle(-5.5F, 3, 5.5F);
        pen.line({{4.5F, -5.5F}, {4.5F, 5.5F}}, 2);
        break;
    case Icon::stop: painter.fill(centred(box, 11, 11), colour, 2); break;
    case Icon::pointer: pen.triangle(-3.5F, 4.5F, 5); break;
    case Icon::last: pen.line({{-3, -4}, {3.5F, 0}, {-3, 4}}, 1.2F, ImDrawFlags_Closed); break;
    case Icon::branch: pen.line({{-3, -7}, {-3, 0.5F}, {4, 0.5F}}, 1); break;
    }
}

} // namespace stackglass::web
