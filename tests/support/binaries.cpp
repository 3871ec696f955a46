#include "support/binaries.hpp"

#include "session/session.hpp"

namespace stackglass::testing {

Behaviour behaviour_of(const Setup& setup, const std::string& input, std::uint64_t max_steps) {
    RecordedInput recorded{.closed = true};
    if (!input.empty()) recorded.pieces.push_back(input);
    const auto start = launch(setup, recorded);
    if (!start) return {.complaint = to_text(start.error().front())};
    const Stop stop = start->machine->run({.until_step = max_steps, .until_work = max_steps});
    const std::string output(start->console->output());
    if (stop.reason == StopReason::finished) return {output, stop.exit_status};
    return {output, 0, stop.message.empty() ? "did not end" : translate(stop.message)};
}

std::string CrossWorkspace::make(const std::string& command) const {
    return shell("CC=riscv64-linux-gnu-gcc DUMP=riscv64-linux-gnu-objdump PROGRAMS='" +
                 std::filesystem::absolute("tests/programs").string() + "'; " + command);
}

Behaviour CrossWorkspace::under_qemu(unsigned xlen) const {
    const std::string qemu = "qemu-riscv" + std::to_string(xlen);
    const std::string status = shell(qemu + " --version >version && { " + qemu +
                                     " -L /usr/riscv64-linux-gnu a.out >output </dev/null; echo $?; }");
    return {read("output"), std::stoi(status)};
}

std::vector<SampleProgram> sample_programs() {
    std::vector<SampleProgram> programs;
    for (std::filesystem::path path :
         std::filesystem::directory_iterator(std::filesystem::absolute("tests/programs/c"))) {
        if (path.extension() != ".c") continue;
        SampleProgram& program = programs.emplace_back("'" + path.string() + "'");
        if (exists(path.replace_extension(".in"))) program.input = read_file(path);
        program.expected.output = read_file(path.replace_extension(".out"));
    }
    return programs;
}

} // namespace stackglass::testing
