// Layout by cutting: each function takes a strip off one side of a rectangle, and returns the strip.
#pragma once

#include <algorithm>
#include <imgui_internal.h>

namespace stackglass::web {

using Rect = ImRect;

inline Rect cut_left(Rect& rect, float width) {
    const Rect strip(rect.Min, {std::min(rect.Min.x + width, rect.Max.x), rect.Max.y});
    rect.Min.x = strip.Max.x;
    return strip;
}

inline Rect cut_right(Rect& rect, float width) {
    const Rect strip({std::max(rect.Max.x - width, rect.Min.x), rect.Min.y}, rect.Max);
    rect.Max.x = strip.Min.x;
    return strip;
}

inline Rect cut_top(Rect& rect, float height) {
    const Rect strip(rect.Min, {rect.Max.x, std::min(rect.Min.y + height, rect.Max.y)});
    rect.Min.y = strip.Max.y;
    return strip;
}

inline Rect cut_bottom(Rect& rect, float height) {
    const Rect strip({rect.Min.x, std::max(rect.Max.y - height, rect.Min.y)}, rect.Max);
    rect.Max.y = strip.Min.y;
    return strip;
}

inline Rect inset(const Rect& rect, float x, float y) {
    return {rect.Min + ImVec2(x, y), rect.Max - ImVec2(x, y)};
}

inline Rect centred(const Rect& rect, float width, float height) {
    return inset(rect, (rect.GetWidth() - width) / 2, (rect.GetHeight() - height) / 2);
}

} // namespace stackglass::web
