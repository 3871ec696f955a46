// A point in a run that keeps its meaning when step numbers move, as they do when a compiler or the library changes.
#pragma once

#include "core/program.hpp"

#include <optional>

namespace stackglass {

/// An instruction, named as the user would: the first of a line or, where there is no such line, by its address.
struct Anchor {
    std::string file; ///< Empty for the first listing.
    std::uint32_t line = 0;
    std::optional<Address> address;

    bool operator==(const Anchor&) const = default;
};

/// `offset` steps after the machine arrives at `anchor` for the `visit`th time.
struct Moment {
    Anchor anchor;
    std::uint64_t visit = 1; ///< 0 stands for the start of the run, whatever the anchor.
    std::uint64_t offset = 0;

    bool operator==(const Moment&) const = default;
};

/// The file that Anchor::file names; past the end of Program::files if there is none.
std::size_t index_of_file(const Program& program, const std::string& name);
/// The anchor of the line that holds `entry`.
Anchor anchor_of(const Program& program, const CodeEntry& entry);
std::optional<Address> address_of(const Program& program, const Anchor& anchor);

} // namespace stackglass
