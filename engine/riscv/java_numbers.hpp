// Numbers as text in Java's manner, since RARS is written in Java.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stackglass::riscv {

/// Float.toString and Double.toString, as specified since Java 19.
template <typename Floating>
std::string java_text(Floating value);

/// Integer.parseInt, Float.parseFloat and Double.parseDouble.
template <typename Number>
std::optional<Number> parse_java(std::string_view text);

std::string_view java_trim(std::string_view text);

} // namespace stackglass::riscv
