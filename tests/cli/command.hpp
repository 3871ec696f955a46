// Runs the real command: the one that STACKGLASS_CLI names, or else this build's.
#pragma once

#include "support/workspace.hpp"

#include <cstdlib>
#include <gmock/gmock.h>

namespace stackglass::testing {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

class Command : public ::testing::Test {
protected:
    static std::string quoted(const std::filesystem::path& path) { return "'" + absolute(path).string() + "'"; }
    static std::string native_command() { return quoted(NATIVE_COMMAND); }
    static std::string command() {
        const char* chosen = std::getenv("STACKGLASS_CLI");
        return chosen != nullptr ? quoted(chosen) : native_command();
    }

    /// `arguments` are a shell's words.
    Outcome call(const std::string& arguments, std::string_view input = {}) const {
        folder.write("stdin", input);
        const std::string status = folder.shell(command() + ' ' + arguments + " <stdin >stdout 2>stderr; echo $?");
        return {std::stoi(status), folder.read("stdout"), folder.read("stderr")};
    }

    /// Expects that status, `cause` on standard error, and nothing on standard output.
    void expect_failure(const std::string& arguments, int status, const std::string& cause) const {
        const Outcome outcome = call(arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, ::testing::HasSubstr(cause)) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
    }

    Workspace folder;
};

} // namespace stackglass::testing
