// The stated limits. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace stackglass::limits {

constexpr std::uint64_t mebibyte = 1 << 20;

constexpr std::uint64_t input_bytes = 16 * mebibyte; ///< All files of a program together; also an inflated link.
constexpr unsigned files = 1000;
constexpr std::uint64_t statements = 1'000'000;  ///< After macros and repetitions are expanded.
constexpr unsigned nesting = 200;                ///< Of expressions, macros, includes and JSON.
constexpr std::uint64_t json_values = 1'000'000; ///< In a link or a lesson.
constexpr unsigned diagnostics = 50;

constexpr std::uint64_t static_bytes = 256 * mebibyte; ///< All sections together, .bss included.
constexpr std::uint64_t heap_bytes = 256 * mebibyte;
constexpr std::uint64_t stack_bytes = 8 * mebibyte;
constexpr std::uint64_t frames = 1 << 20; ///< Deeper calls still run, but get no frame of their own in the picture.
constexpr std::uint64_t output_bytes = 64 * mebibyte;
constexpr std::uint64_t console_input_bytes = 64 * mebibyte;

// Unless --max-steps says otherwise.
constexpr std::uint64_t trace_steps = 10'000'000;
constexpr std::uint64_t lesson_steps = 10'000'000;

constexpr std::uint64_t history_bytes = 208 * mebibyte;
constexpr std::uint64_t analysis_bytes = 16 * mebibyte;

} // namespace stackglass::limits
