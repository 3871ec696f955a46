// The numbers of Linux's asm-generic/unistd.h.
#include "native/library/system.hpp"
#include "riscv/ecalls.hpp"

#include <algorithm>

namespace stackglass::riscv {
namespace {

struct Numbered {
    std::uint64_t number;
    std::string_view name;
};

/// Those from 403 on are RV32's, which take a 64-bit time.
constexpr Numbered calls[] = {
    {23, "dup"},
    {29, "ioctl"},
    {48, "faccessat"},
    {56, "openat"},
    {57, "close"},
    {62, "lseek"},
    {63, "read"},
    {64, "write"},
    {66, "writev"},
    {78, "readlinkat"},
    {79, "newfstatat"},
    {80, "fstat"},
    {93, "exit"},
    {94, "exit_group"},
    {96, "set_tid_address"},
    {98, "futex"},
    {99, "set_robust_list"},
    {101, "nanosleep"},
    {113, "clock_gettime"},
    {115, "clock_nanosleep"},
    {124, "sched_yield"},
    {129, "kill"},
    {131, "tgkill"},
    {134, "rt_sigaction"},
    {135, "rt_sigprocmask"},
    {160, "uname"},
    {169, "gettimeofday"},
    {172, "getpid"},
    {173, "getppid"},
    {174, "getuid"},
    {175, "geteuid"},
    {176, "getgid"},
    {177, "getegid"},
    {178, "gettid"},
    {179, "sysinfo"},
    {214, "brk"},
    {215, "munmap"},
    {216, "mremap"},
    {222, "mmap"},
    {226, "mprotect"},
    {233, "madvise"},
    {258, "riscv_hwprobe"},
    {261, "prlimit64"},
    {278, "getrandom"},
    {291, "statx"},
    {293, "rseq"},
    {403, "clock_gettime"},
    {407, "clock_nanosleep"},
    {422, "futex"},
};

} // namespace

const native::LibraryFunction* find_linux_call(std::uint64_t number) {
    const auto* found = std::ranges::find(calls, number, &Numbered::number);
    return found == std::end(calls) ? nullptr : native::find_system_call(found->name);
}

} // namespace stackglass::riscv
