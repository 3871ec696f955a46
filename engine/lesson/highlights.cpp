// From what a beat points at to what views emphasise.
#include "lesson/lesson.hpp"
#include "session/session.hpp"

#include <algorithm>

namespace stackglass {
namespace {

// Each returns why the target is not there, or an empty message.

Message add_place(Highlights& highlights, const BeatTarget& target, Session& session) {
    auto value = session.evaluate(target.name);
    if (!value) return value.error();
    if (!value->is_place) return {"lesson.not_a_place", {target.name}};
    if (target.size != 0 && value->place.space == Place::Space::memory) value->place.size = target.size;
    highlights.places.push_back(value->place);
    return {};
}

Message add_segment(Highlights& highlights, const BeatTarget& target, const Scene& scene) {
    const auto found = std::ranges::find(scene.segments, target.name, [](const auto& it) { return name_of(it.kind); });
    if (found == scene.segments.end()) return {"lesson.no_segment", {target.name}};
    highlights.segments.push_back(found->kind);
    return {};
}

/// Of a recursive function, the innermost call.
Message add_frame(Highlights& highlights, const BeatTarget& target, const Scene& scene) {
    const auto found = std::ranges::find(scene.frames.rbegin(), scene.frames.rend(), target.name, &Frame::function);
    if (found == scene.frames.rend()) return {"lesson.no_frame", {target.name}};
    highlights.frames.push_back(found->depth);
    return {};
}

Message add_lines(Highlights& highlights, const BeatTarget& target, const Program& program) {
    const auto index = static_cast<std::uint32_t>(index_of_file(program, target.name));
    if (index == program.files.size()) return {"lesson.no_file", {target.name}};
    const TextFile& file = program.files[index];
    if (target.first > target.last || target.last > file.lines.size()) {
        return {"lesson.no_lines", {file.name, std::to_string(target.first), std::to_string(target.last)}};
    }
    for (std::uint32_t line = target.first; line <= target.last; ++line) highlights.lines.push_back({index, line});
    return {};
}

Message add(Highlights& highlights, const BeatTarget& target, Session& session) {
    switch (target.kind) {
    case BeatTarget::Kind::watch: return add_place(highlights, target, session);
    case BeatTarget::Kind::segment: return add_segment(highlights, target, session.scene());
    case BeatTarget::Kind::frame: return add_frame(highlights, target, session.scene());
    case BeatTarget::Kind::lines: return add_lines(highlights, target, session.program());
    case BeatTarget::Kind::output: highlights.output = true;
    }
    return {};
}

} // namespace

bool Highlights::covers(const Place& place) const {
    return std::ranges::any_of(places, [&](const Place& own) {
        if (own.space != place.space) return false;
        if (own.space == Place::Space::registers) return own.index == place.index;
        return AddressRange{own.index, own.index + own.size}.overlaps({place.index, place.index + place.size});
    });
}

std::expected<Highlights, Message> resolve(std::span<const BeatTarget> targets, Session& session) {
    Highlights highlights;
    for (const BeatTarget& target : targets) {
        if (Message problem = add(highlights, target, session); !problem.empty()) return std::unexpected(problem);
    }
    return highlights;
}

} // namespace stackglass
