#version 300 es
// A soft light outside a rounded box: what a lesson points at, and the shadows of things that float.
precision highp float;

uniform vec4 box;
uniform float spread;
uniform float radius;
uniform vec4 colour;

in vec2 from_centre;
out vec4 fragment;

// Negative inside the box.
float distance_to_box() {
    vec2 past_corner = abs(from_centre) - box.zw + radius;
    return length(max(past_corner, 0.0)) + min(max(past_corner.x, past_corner.y), 0.0) - radius;
}

void main() {
    float gap = distance_to_box();
    float fade = 1.0 - clamp(gap / spread, 0.0, 1.0);
    float outside = smoothstep(-1.0, 0.0, gap);
    fragment = vec4(colour.rgb, colour.a * fade * fade * outside);
}
