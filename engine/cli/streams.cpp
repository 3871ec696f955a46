#include "cli/streams.hpp"

#include "core/limits.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace stackglass::cli {
namespace {

constexpr std::size_t piece_bytes = 1 << 16;

/// Repeats a read or a write while the stream is not ready: a pipe that the caller shares may be non-blocking.
template <typename Transfer>
ssize_t when_ready(Transfer transfer) {
    for (;;) {
        const ssize_t count = transfer();
        if (count >= 0 || (errno != EAGAIN && errno != EINTR)) return count;
        usleep(1000);
    }
}

[[noreturn]] void fail_to_read(const std::string& name) {
    if (errno == ENOENT) fail(ExitStatus::refused, {"cli.no_such_file"}, name);
    if (errno == EISDIR) fail(ExitStatus::refused, {"cli.is_folder"}, name);
    fail(ExitStatus::refused, {"cli.cannot_read", {std::strerror(errno)}}, name);
}

std::string read_piece(int descriptor, const std::string& name) {
    std::string piece(piece_bytes, '\0');
    const ssize_t count = when_ready([&] { return ::read(descriptor, piece.data(), piece.size()); });
    if (count < 0) fail_to_read(name);
    piece.resize(count);
    return piece;
}

std::string read_all(int descriptor, const std::string& name) {
    std::string content;
    for (std::string piece; !(piece = read_piece(descriptor, name)).empty();) {
        content += piece;
        if (content.size() > limits::input_bytes) {
            fail(ExitStatus::refused, {"cli.too_large", {std::to_string(limits::input_bytes / limits::mebibyte)}},
                 name);
        }
    }
    return content;
}

} // namespace

InputFile read_file(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY);
    if (descriptor < 0) fail_to_read(path);
#ifdef __EMSCRIPTEN__
    // Otherwise each read names its position, which a pipe such as /dev/stdin refuses.
    EM_ASM(FS.getStream($0).seekable = false, descriptor);
#endif
    const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor, [](const int* open) { ::close(*open); });
    return {path, read_all(descriptor, path)};
}

Setup read_setup(const Options& options) {
    Setup setup = options.setup;
    for (const std::string& path : options.paths) setup.files.push_back(read_file(path));
    return setup;
}

std::string read_input_piece() {
    return read_piece(STDIN_FILENO, "stdin");
}

std::string read_all_input() {
    return read_all(STDIN_FILENO, "stdin");
}

bool input_is_terminal() {
#ifdef __EMSCRIPTEN__
    // Emscripten's isatty takes standard input for a terminal whatever it is.
    return EM_ASM_INT(return require("node:tty").isatty(0)) != 0;
#else
    return ::isatty(STDIN_FILENO) != 0;
#endif
}

void print(Stream stream, std::string_view text) {
    const int descriptor = stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
    while (!text.empty()) {
        const ssize_t count = when_ready([&] { return ::write(descriptor, text.data(), text.size()); });
        // With standard error gone there is nobody to tell, and the result may still be wanted.
        if (count < 0 && stream == Stream::error) return;
        if (count < 0 && errno == EPIPE) throw Failure{ExitStatus::output};
        if (count < 0) fail(ExitStatus::output, {"cli.cannot_write", {std::strerror(errno)}});
        text.remove_prefix(count);
    }
}

void report(const Diagnostics& diagnostics, Language language) {
    for (const Diagnostic& diagnostic : diagnostics) print(Stream::error, to_text(diagnostic, language) + '\n');
}

} // namespace stackglass::cli
