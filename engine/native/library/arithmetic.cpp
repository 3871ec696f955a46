// What a compiler calls for an integer operation that the processor lacks: "Routines for integer arithmetic" in the GCC
// Internals manual. In the names, si is 32 bits, di 64 and ti 128.
#include "native/library/function.hpp"

namespace stackglass::native {
namespace {

template <typename T>
constexpr unsigned width = 8 * DataModel{}.size_of(type_of<T>);

/// The value's own bits, without an extended sign.
template <typename T>
Bits pattern_of(T value) {
    return extend(to_bits(value), width<T> / 8, false);
}

template <typename T>
T multiply(Call&, T a, T b) {
    return from_bits<T>(to_bits(a) * to_bits(b));
}

template <typename T>
T negate(Call&, T a) {
    return from_bits<T>(-to_bits(a));
}

/// Division by zero, and of the least integer by -1, end as RISC-V's own instructions do.
template <typename T>
T divide(Call&, T a, T b) {
    if (to_bits(b) == 0) return from_bits<T>(~Bits{0});
    if (is_signed(type_of<T>) && to_bits(b) == ~Bits{0}) return from_bits<T>(-to_bits(a));
    return a / b;
}

template <typename T>
T modulo(Call& call, T a, T b) {
    return from_bits<T>(to_bits(a) - to_bits(divide(call, a, b)) * to_bits(b));
}

template <typename T>
T divide_with_remainder(Call& call, T a, T b, Pointer remainder) {
    if (remainder != 0) call.store(remainder, width<T> / 8, to_bits(modulo(call, a, b)));
    return divide(call, a, b);
}

template <typename T>
T shift_left(Call&, T a, unsigned count) {
    return from_bits<T>(to_bits(a) << count % width<T>);
}

template <typename T>
T shift_right(Call&, T a, unsigned count) {
    return a >> count % width<T>;
}

/// 0, 1 or 2.
template <typename T>
int compare(Call&, T a, T b) {
    return int{a.value >= b.value} + int{a.value > b.value};
}

// For -ftrapv, and for clang's __builtin_mul_overflow.

template <typename T>
T checked(Call& call, __int128 result) {
    if (extend(result, width<T> / 8, true) != to_bits(result)) Call::fail({"math.trapped_overflow", {call.spelling()}});
    return from_bits<T>(result);
}

template <typename T>
T checked_add(Call& call, T a, T b) {
    return checked<T>(call, __int128{a} + b);
}

template <typename T>
T checked_subtract(Call& call, T a, T b) {
    return checked<T>(call, __int128{a} - b);
}

template <typename T>
T checked_multiply(Call& call, T a, T b) {
    return checked<T>(call, __int128{a} * b);
}

template <typename T>
T checked_negate(Call& call, T a) {
    return checked<T>(call, -__int128{a});
}

template <typename T>
T checked_abs(Call& call, T a) {
    return a < 0 ? checked_negate(call, a) : a;
}

template <typename T>
T multiply_with_overflow(Call& call, T a, T b, Pointer overflowed) {
    const auto product = to_bits(__int128{a} * b);
    call.store(overflowed, 4, Bits{extend(product, width<T> / 8, true) != product});
    return from_bits<T>(product);
}

// Bits.

template <typename T>
int leading_zeros(Call&, T a) {
    return __builtin_clzg(pattern_of(a), 128) - static_cast<int>(128 - width<T>);
}

template <typename T>
int trailing_zeros(Call&, T a) {
    return __builtin_ctzg(pattern_of(a), static_cast<int>(width<T>));
}

template <typename T>
int first_set(Call& call, T a) {
    return a == 0 ? 0 : trailing_zeros(call, a) + 1;
}

template <typename T>
int redundant_sign_bits(Call& call, T a) {
    return leading_zeros<T>(call, a < 0 ? ~a : +a) - 1;
}

template <typename T>
int population(Call&, T a) {
    return __builtin_popcountg(pattern_of(a));
}

template <typename T>
int parity(Call& call, T a) {
    return population(call, a) % 2;
}

template <typename T>
T swap_bytes(Call&, T a) {
    return from_bits<T>(std::byteswap(static_cast<std::uint64_t>(a)) >> (64 - width<T>));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are templates and types.
#define PROVIDE_SI_DI(name, count, function, key)                                                                      \
    provide<function<int>>("__" name "si" count, key), provide<function<LongLong>>("__" name "di" count, key)
#define PROVIDE_SIGNED(name, count, function, key)                                                                     \
    PROVIDE_SI_DI(name, count, function, key), provide<function<Int128>>("__" name "ti" count, key)
#define PROVIDE_UNSIGNED(name, count, function, key)                                                                   \
    provide<function<unsigned>>("__" name "si" count, key),                                                            \
        provide<function<UnsignedLongLong>>("__" name "di" count, key),                                                \
        provide<function<UnsignedInt128>>("__" name "ti" count, key)
// NOLINTEND(bugprone-macro-parentheses)

constexpr LibraryFunction functions[] = {
    PROVIDE_SIGNED("mul", "3", multiply, "math.multiply"),
    PROVIDE_SIGNED("div", "3", divide, "math.divide"),
    PROVIDE_UNSIGNED("udiv", "3", divide, "math.divide"),
    PROVIDE_SIGNED("mod", "3", modulo, "math.modulo"),
    PROVIDE_UNSIGNED("umod", "3", modulo, "math.modulo"),
    PROVIDE_SIGNED("divmod", "4", divide_with_remainder, "math.divide"),
    PROVIDE_UNSIGNED("udivmod", "4", divide_with_remainder, "math.divide"),
    PROVIDE_SIGNED("neg", "2", negate, "math.helper"),
    PROVIDE_SIGNED("ashl", "3", shift_left, "math.shift_left"),
    PROVIDE_SIGNED("ashr", "3", shift_right, "math.shift_right"),
    PROVIDE_UNSIGNED("lshr", "3", shift_right, "math.shift_right"),
    provide<compare<LongLong>>("__cmpdi2", "math.helper"),
    provide<compare<Int128>>("__cmpti2", "math.helper"),
    provide<compare<UnsignedLongLong>>("__ucmpdi2", "math.helper"),
    provide<compare<UnsignedInt128>>("__ucmpti2", "math.helper"),

    PROVIDE_SI_DI("addv", "3", checked_add, "math.add"),
    PROVIDE_SI_DI("subv", "3", checked_subtract, "math.subtract"),
    PROVIDE_SI_DI("mulv", "3", checked_multiply, "math.multiply"),
    PROVIDE_SI_DI("negv", "2", checked_negate, "math.helper"),
    PROVIDE_SI_DI("absv", "2", checked_abs, "math.helper"),
    PROVIDE_SI_DI("mulo", "4", multiply_with_overflow, "math.multiply"),

    PROVIDE_UNSIGNED("clz", "2", leading_zeros, "math.leading_zeros"),
    PROVIDE_UNSIGNED("ctz", "2", trailing_zeros, "math.trailing_zeros"),
    PROVIDE_UNSIGNED("ffs", "2", first_set, "math.helper"),
    PROVIDE_SIGNED("clrsb", "2", redundant_sign_bits, "math.helper"),
    PROVIDE_UNSIGNED("popcount", "2", population, "math.population"),
    PROVIDE_UNSIGNED("parity", "2", parity, "math.helper"),
    PROVIDE_SI_DI("bswap", "2", swap_bytes, "math.helper"),
};

} // namespace

std::span<const LibraryFunction> arithmetic_functions() {
    return functions;
}

} // namespace stackglass::native
