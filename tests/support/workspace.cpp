#include "support/workspace.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace stackglass::testing {

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

Workspace::Workspace() {
    std::string pattern = std::filesystem::temp_directory_path() / "stackglass-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
    path_ = pattern;
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void Workspace::write(const std::string& name, std::string_view content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
}

std::string Workspace::shell(const std::string& command) const {
    const std::string line = "cd '" + path_.string() + "' && PATH=/usr/bin:$PATH && (" + command + "\n) >.out 2>.err";
    // NOLINTNEXTLINE(bugprone-command-processor): the judges are shell commands.
    if (std::system(line.c_str()) != 0) throw std::runtime_error("failed: " + command + "\n" + read(".err"));
    return read(".out");
}

} // namespace stackglass::testing
