#include "core/diagnostic.hpp"

#include <algorithm>

namespace stackglass {

std::string to_text(const Diagnostic& diagnostic, Language language) {
    std::string text = diagnostic.file.empty() ? "stackglass" : diagnostic.file;
    if (diagnostic.line != 0) {
        text += ':' + std::to_string(diagnostic.line) + ':' + std::to_string(std::max(diagnostic.column, 1U));
    }
    text += diagnostic.severity == Severity::error ? ": error: " : ": warning: ";
    return text + translate(diagnostic.message, language);
}

} // namespace stackglass
