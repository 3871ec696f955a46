// What the engine tells scripts and the page, as JSON text. docs/command-line.md lists a scene's keys.
// Guest values and addresses are strings, since they may need 64 bits. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "scene/scene.hpp"

namespace stackglass {

/// {machine, step, status, output, ...}. `program` names the files of its lines.
std::string to_json(const Scene& scene, const Program& program, Language language = Language::english);

/// [{severity: "error" | "warning", file, line, column, message, text}], where `text` is the whole of to_text.
std::string to_json(const Diagnostics& diagnostics, Language language);

/// [{key, value, choices, label, reason, overridden}]
std::string to_json(const std::vector<Assumption>& assumptions, Language language);

} // namespace stackglass
