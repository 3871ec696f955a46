#include "native/assembler/report.hpp"

#include "core/limits.hpp"

#include <functional>

namespace stackglass::native::assembler {

std::string excerpt(std::string_view text) {
    std::size_t size = 80;
    if (text.size() <= size) return std::string(text);
    while (size > 0 && (text[size] & 0xc0) == 0x80) --size;
    return std::string(text.substr(0, size)) + "...";
}

Origin Report::narrowed(Origin origin, std::string_view text) const {
    const std::string& code = sources_[origin.file].listing.lines[origin.line].code;
    const std::less_equal<const char*> in_order;
    if (in_order(code.data(), text.data()) && in_order(text.data(), code.data() + code.size())) {
        origin.offset = static_cast<std::uint32_t>(text.data() - code.data());
    }
    return origin;
}

void Report::add(Severity severity, Origin origin, const Problem& problem) {
    unsigned& count = severity == Severity::error ? errors_ : warnings_;
    const std::tuple key{origin.file, origin.line, severity};
    if (count == limits::diagnostics || by_line_.contains(key)) return;
    ++count;
    by_line_[key] = sources_[origin.file].listing.diagnose(problem.message, origin.line,
                                                           narrowed(origin, problem.at).offset, severity);
    abandoned_ = abandoned_ || errors_ == limits::diagnostics;
}

void Report::abandon(Origin origin, const Problem& problem) {
    if (!abandoned_) error(origin, problem);
    abandoned_ = true;
}

Diagnostics Report::diagnostics() const {
    Diagnostics all;
    for (const auto& [place, diagnostic] : by_line_) all.push_back(diagnostic);
    return all;
}

} // namespace stackglass::native::assembler
