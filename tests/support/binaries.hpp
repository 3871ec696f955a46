// Builds executables and dumps with the real tools, and runs them here and under qemu.
#pragma once

#include "core/machine.hpp"
#include "support/workspace.hpp"

#include <ostream>

namespace stackglass::testing {

struct Behaviour {
    std::string output;
    int status = 0;
    std::string complaint; ///< Why it was refused, or why it stopped before its end.

    bool operator==(const Behaviour&) const = default;
    friend std::ostream& operator<<(std::ostream& stream, const Behaviour& each) {
        return stream << "status " << each.status << " " << each.complaint << "\n" << each.output;
    }
};

Behaviour behaviour_of(const Setup& setup, const std::string& input = "", std::uint64_t max_steps = 500'000'000);

inline Setup one_file(std::string content) {
    return {.files = {{"input", std::move(content)}}};
}

/// Its shell commands can use $CC and $DUMP for the cross tools, and find the test programs under $PROGRAMS.
class CrossWorkspace : public Workspace {
public:
    std::string make(const std::string& command) const;
    /// Of a.out.
    Behaviour under_qemu(unsigned xlen = 64) const;
};

/// The programs in tests/programs/c, each with its input and the output that it gives.
struct SampleProgram {
    std::string source;
    std::string input;
    Behaviour expected;
};
std::vector<SampleProgram> sample_programs();

} // namespace stackglass::testing
