// A scratch folder in which a test runs its outside judges: compilers, assemblers, emulators.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stackglass::testing {

std::string read_file(const std::filesystem::path& path);

class Workspace {
public:
    Workspace();
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    const std::filesystem::path& path() const { return path_; }
    void write(const std::string& name, std::string_view content) const;
    std::string read(const std::string& name) const { return read_file(path_ / name); }

    /// Runs a shell command in the folder, with the system's tools ahead of the project's, and returns its standard
    /// output. Throws unless it ends with status 0, so a missing tool fails the test.
    std::string shell(const std::string& command) const;

private:
    std::filesystem::path path_;
};

} // namespace stackglass::testing
