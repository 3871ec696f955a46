// The world outside a run: its input, its output and the clock. One Console serves every copy of a machine; each
// copy holds only a ConsoleCursor, so a replay reads the same input again and does not repeat its output.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stackglass {

struct ConsoleCursor {
    std::uint64_t input = 0;      ///< Bytes consumed.
    std::uint64_t input_seen = 0; ///< Bytes looked at, the end of input counting as one.
    std::uint64_t output = 0;     ///< Bytes written, to both streams.

    bool operator==(const ConsoleCursor&) const = default;
};

/// All that a run took from outside. A link stores it.
struct RecordedInput {
    std::vector<std::string> pieces; ///< As they arrived: the read system call returns at most one.
    bool closed = false;
    std::optional<std::int64_t> start_time; ///< Milliseconds since 1970, noted when the guest first asks.

    bool operator==(const RecordedInput&) const = default;
};

enum class Stream : std::uint8_t { output, error };

class Console {
public:
    struct Span {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    explicit Console(const RecordedInput& recorded = {});

    // For the guest.

    /// The rest of the current piece of input, not consumed: advance `cursor.input` for that. Empty at the end of
    /// input. Nothing if the guest has to wait.
    std::optional<std::string_view> peek(ConsoleCursor& cursor) const;
    /// False, with nothing written, if the text would pass the output limit. Call it only when the step can no longer
    /// fail.
    [[nodiscard]] bool write(ConsoleCursor& cursor, Stream stream, std::string_view text);
    std::int64_t start_time();

    // For the host.

    void give(std::string_view text);
    void close() { closed_ = true; }
    /// Forgets the output after `cursor`, and the pieces of input that it has not looked at.
    void cut(const ConsoleCursor& cursor);
    RecordedInput recorded() const;

    std::string_view input() const { return input_; }
    /// Both streams in the order written, up to the furthest step run so far.
    std::string_view output() const { return output_; }
    /// The parts of output() that went to standard error, in order.
    const std::vector<Span>& error_spans() const { return error_spans_; }

private:
    std::string input_;
    std::vector<std::size_t> piece_ends_;
    bool closed_ = false;
    std::optional<std::int64_t> start_time_;
    std::string output_;
    std::vector<Span> error_spans_;
};

} // namespace stackglass
