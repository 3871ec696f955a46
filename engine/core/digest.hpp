// Hashes guest state, so that two machines can be compared whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>

namespace stackglass {

class Digest {
public:
    void add_bytes(std::span<const std::byte> bytes) {
        constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
        const std::string_view view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        value_ = (value_ ^ std::hash<std::string_view>{}(view)) * odd_multiplier + 1;
    }

    template <typename... Values>
        requires(std::has_unique_object_representations_v<Values> && ...)
    void add(const Values&... values) {
        (add_bytes(std::as_bytes(std::span(&values, 1))), ...);
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

} // namespace stackglass
