#include "lesson/check.hpp"

#include "cli/loading.hpp"
#include "cli/streams.hpp"
#include "core/limits.hpp"

namespace stackglass::cli {
namespace {

void override_setup(Setup& setup, const Setup& overrides) {
    if (!overrides.machine.empty()) setup.machine = overrides.machine;
    if (!overrides.entry.empty()) setup.entry = overrides.entry;
    setup.set.insert(setup.set.end(), overrides.set.begin(), overrides.set.end());
    for (const auto& [key, value] : overrides.assume) setup.assume[key] = value;
}

void check_file(const std::string& path, const Options& options) {
    Lesson lesson = accepted(read_lesson(read_file(path)));
    override_setup(lesson.setup, options.setup);
    Diagnostics problems = check_lesson(lesson, path, options.max_steps.value_or(limits::lesson_steps));
    if (!problems.empty()) throw Failure{ExitStatus::refused, std::move(problems)};
    const Message verdict{"cli.lesson_holds", {path, std::to_string(lesson.beats.size())}};
    print(Stream::output, translate(verdict, options.language) + '\n');
}

} // namespace

int check(const Options& options) {
    ExitStatus status = ExitStatus::success;
    for (const std::string& path : options.paths) {
        try {
            check_file(path, options);
        } catch (const Failure& failure) {
            report(failure.diagnostics, options.language);
            status = failure.status;
        }
    }
    return static_cast<int>(status);
}

} // namespace stackglass::cli
