// fenv.h. Rounding modes and exceptions have RISC-V's numbers, and a fenv_t is the value of its fcsr.
#include "native/library/function.hpp"

namespace stackglass::native {
namespace {

constexpr unsigned flag_bits = 5, all_flags = (1 << flag_bits) - 1;

int fegetround(Call& call) {
    return static_cast<int>(call.float_environment().rounding);
}

int fesetround(Call& call, unsigned mode) {
    if (mode > static_cast<unsigned>(ieee::Rounding::up)) return 1;
    call.float_environment().rounding = static_cast<ieee::Rounding>(mode);
    return 0;
}

unsigned fetestexcept(Call& call, unsigned flags) {
    return call.float_environment().flags & flags;
}

int feclearexcept(Call& call, unsigned flags) {
    call.float_environment().flags &= ~flags;
    return 0;
}

int feraiseexcept(Call& call, unsigned flags) {
    call.float_environment().flags |= flags & all_flags;
    return 0;
}

int fegetexceptflag(Call& call, Pointer saved, unsigned flags) {
    call.store(saved, 4, fetestexcept(call, flags));
    return 0;
}

int fesetexceptflag(Call& call, Pointer saved, unsigned flags) {
    feclearexcept(call, flags);
    return feraiseexcept(call, from_bits<unsigned>(call.load(saved, 4)) & flags);
}

int fegetenv(Call& call, Pointer saved) {
    call.store(saved, 4, fegetround(call) << flag_bits | fetestexcept(call, all_flags));
    return 0;
}

int fesetenv(Call& call, Pointer saved) {
    const bool is_default = extend(saved, call.pointer_size(), true) == ~Bits{0};
    const unsigned word = is_default ? 0 : from_bits<unsigned>(call.load(saved, 4));
    call.float_environment().flags = word & all_flags;
    return fesetround(call, word >> flag_bits);
}

int feholdexcept(Call& call, Pointer saved) {
    fegetenv(call, saved);
    return feclearexcept(call, all_flags);
}

int feupdateenv(Call& call, Pointer saved) {
    const unsigned raised = fetestexcept(call, all_flags);
    fesetenv(call, saved);
    return feraiseexcept(call, raised);
}

constexpr LibraryFunction functions[] = {
    provide<fegetround>("fegetround"),
    provide<fesetround>("fesetround"),
    provide<fetestexcept>("fetestexcept"),
    provide<feclearexcept>("feclearexcept"),
    provide<feraiseexcept>("feraiseexcept"),
    provide<fegetexceptflag>("fegetexceptflag"),
    provide<fesetexceptflag>("fesetexceptflag"),
    provide<fegetenv>("fegetenv"),
    provide<fesetenv>("fesetenv"),
    provide<feholdexcept>("feholdexcept"),
    provide<feupdateenv>("feupdateenv"),
};

} // namespace

std::span<const LibraryFunction> fenv_functions() {
    return functions;
}

} // namespace stackglass::native
