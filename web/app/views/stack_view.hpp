// The stack from its highest address down, divided into frames.
#pragma once

#include "paint/scroller.hpp"
#include "views/view.hpp"

namespace stackglass::web {

class StackView {
public:
    void draw(Context& context, const Rect& box);

private:
    Scroller scroller_{"stack", row_height};
};

} // namespace stackglass::web
