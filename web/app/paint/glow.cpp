#include "paint/glow.hpp"

#include "shader_sources.hpp"

#include <GLES3/gl3.h>

namespace stackglass::web {
namespace {

struct GlowCommand {
    GLuint program;
    Glow glow;
};

void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint link_program() {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, glow_vertex_source);
    attach(program, GL_FRAGMENT_SHADER, glow_fragment_source);
    glLinkProgram(program);
    return program;
}

void clip_to(const Rect& clip) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 corner = ImVec2(clip.Min.x, io.DisplaySize.y - clip.Max.y) * io.DisplayFramebufferScale;
    const ImVec2 size = clip.GetSize() * io.DisplayFramebufferScale;
    glScissor(static_cast<GLint>(corner.x), static_cast<GLint>(corner.y), static_cast<GLsizei>(size.x),
              static_cast<GLsizei>(size.y));
}

void render(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    const auto& [program, glow] = *static_cast<const GlowCommand*>(command->UserCallbackData);
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 centre = glow.box.GetCenter();
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(glow.colour);
    clip_to(command->ClipRect);
    glUseProgram(program);
    glUniform2f(uniform("display"), display.x, display.y);
    glUniform4f(uniform("box"), centre.x, centre.y, glow.box.GetWidth() / 2, glow.box.GetHeight() / 2);
    glUniform1f(uniform("spread"), glow.spread);
    glUniform1f(uniform("radius"), glow.radius);
    glUniform4f(uniform("colour"), colour.x, colour.y, colour.z, colour.w);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace

void GlowShader::add(ImDrawList& list, const Glow& glow) {
    if (program_ == 0) program_ = link_program();
    GlowCommand command{program_, glow};
    list.AddCallback(render, &command, sizeof command);
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr); // NOLINT(performance-no-int-to-ptr)
}

} // namespace stackglass::web
