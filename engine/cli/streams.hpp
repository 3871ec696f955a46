// Files and the standard streams, as bytes. Nothing is buffered, so the two output streams stay in order.
#pragma once

#include "cli/command.hpp"

namespace stackglass::cli {

InputFile read_file(const std::string& path);
/// The options' setup, with its files read.
Setup read_setup(const Options& options);

/// What standard input has ready, waiting if it has nothing; empty at its end.
std::string read_input_piece();
std::string read_all_input();
bool input_is_terminal();

void print(Stream stream, std::string_view text);
void report(const Diagnostics& diagnostics, Language language);

} // namespace stackglass::cli
