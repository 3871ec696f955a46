#pragma once

#include <cstdint>

namespace stackglass::native {

/// The first multiple of `alignment` at or after `value`.
constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace stackglass::native
