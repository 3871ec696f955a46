// Colours one line of a listing or a source file by its shape. The only words it knows are the scene's registers and
// the keywords that C, Java and C# share.
#pragma once

#include "views/view.hpp"

namespace stackglass::web {

enum class Syntax : std::uint8_t { source, instruction, directive };

/// `text` is printable. Returns its width.
float draw_code(Context& context, const Rect& row, std::string_view text, Syntax syntax, Type font, float opacity = 1);

} // namespace stackglass::web
