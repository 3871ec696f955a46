#include "core/console.hpp"

#include "core/limits.hpp"

#include <algorithm>
#include <chrono>

namespace stackglass {

Console::Console(const RecordedInput& recorded) : closed_(recorded.closed), start_time_(recorded.start_time) {
    for (const std::string& piece : recorded.pieces) give(piece);
}

std::optional<std::string_view> Console::peek(ConsoleCursor& cursor) const {
    const auto piece_end = std::ranges::upper_bound(piece_ends_, cursor.input);
    if (piece_end == piece_ends_.end() && !closed_) return std::nullopt;
    cursor.input_seen = std::max(cursor.input_seen, cursor.input + 1);
    if (piece_end == piece_ends_.end()) return std::string_view();
    return input().substr(cursor.input, *piece_end - cursor.input);
}

bool Console::write(ConsoleCursor& cursor, Stream stream, std::string_view text) {
    if (cursor.output + text.size() > limits::output_bytes) return false;
    const bool is_new = cursor.output == output_.size() && !text.empty();
    cursor.output += text.size();
    if (!is_new) return true;
    if (stream == Stream::error) {
        if (error_spans_.empty() || error_spans_.back().end != output_.size()) error_spans_.push_back({output_.size()});
        error_spans_.back().end = cursor.output;
    }
    output_ += text;
    return true;
}

std::int64_t Console::start_time() {
    using namespace std::chrono;
    if (!start_time_) start_time_ = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
    return *start_time_;
}

void Console::give(std::string_view text) {
    if (text.empty()) return;
    input_ += text;
    piece_ends_.push_back(input_.size());
}

void Console::cut(const ConsoleCursor& cursor) {
    if (cursor.input_seen <= input_.size()) {
        closed_ = false;
        auto kept_end = std::ranges::lower_bound(piece_ends_, cursor.input_seen);
        if (cursor.input_seen != 0) ++kept_end;
        piece_ends_.erase(kept_end, piece_ends_.end());
        input_.resize(piece_ends_.empty() ? 0 : piece_ends_.back());
    }
    output_.resize(cursor.output);
    std::erase_if(error_spans_, [&](const Span& span) { return span.begin >= output_.size(); });
    if (!error_spans_.empty()) error_spans_.back().end = std::min(error_spans_.back().end, output_.size());
}

RecordedInput Console::recorded() const {
    RecordedInput recorded{.closed = closed_, .start_time = start_time_};
    std::size_t begin = 0;
    for (const std::size_t end : piece_ends_) {
        recorded.pieces.push_back(input_.substr(begin, end - begin));
        begin = end;
    }
    return recorded;
}

} // namespace stackglass
