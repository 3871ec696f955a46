// Draws shaders/glow.* in the midst of an ImGui draw list.
#pragma once

#include "paint/palette.hpp"
#include "paint/rect.hpp"

namespace stackglass::web {

struct Glow {
    Rect box;
    float radius = 0;
    float spread = 0;
    Colour colour = 0;
};

class GlowShader {
public:
    void add(ImDrawList& list, const Glow& glow);
    /// The WebGL context is gone, and the program with it.
    void forget() { program_ = 0; }

private:
    unsigned program_ = 0;
};

} // namespace stackglass::web
