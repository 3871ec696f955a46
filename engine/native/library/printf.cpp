// The printf family: where the text goes, and where the arguments come from.
#include "core/limits.hpp"
#include "native/library/allocation.hpp"
#include "native/library/format.hpp"
#include "native/library/function.hpp"
#include "native/library/streams.hpp"

namespace stackglass::native {
namespace {

// In the functions below, `List` is nothing, or the Pointer that is a v*printf's va_list.

int to_descriptor(Call& call, int descriptor, Address format, std::optional<Address> list = {}) {
    FormattedText text(limits::output_bytes + 1);
    const int result = format_arguments(call, format, list, text);
    return write_to(call, descriptor, text.kept()) ? result : -1;
}

int to_buffer(Call& call, Address buffer, std::uint64_t size, Address format, std::optional<Address> list = {}) {
    const std::uint64_t room = size == 0 ? 0 : size - 1;
    FormattedText text(std::min(room, limits::static_bytes));
    const int result = format_arguments(call, format, list, text);
    if (size == 0) return result;
    call.require(buffer, std::min(room, text.length()), Access::write);
    call.write_string(buffer, text.kept());
    if (call.observed()) call.explain("library.formatted", {quote(text.kept()), hex(buffer)});
    return result;
}

int to_new_block(Call& call, Address variable, Address format, std::optional<Address> list = {}) {
    FormattedText text(limits::heap_bytes);
    const int result = format_arguments(call, format, list, text);
    call.require(variable, call.pointer_size(), Access::write);
    const Address block = result < 0 ? 0 : allocate_string(call, text.kept());
    if (block == 0) return -1;
    call.store_pointer(variable, block);
    if (call.observed()) call.explain("library.formatted", {quote(text.kept()), hex(block)});
    return result;
}

template <typename... List>
int printf(Call& call, String format, List... list) {
    return to_descriptor(call, standard_output, format, list.value...);
}

template <typename... List>
int fprintf(Call& call, File file, String format, List... list) {
    return to_descriptor(call, descriptor_of(call, file), format, list.value...);
}

template <typename... List>
int dprintf(Call& call, int descriptor, String format, List... list) {
    return to_descriptor(call, descriptor, format, list.value...);
}

template <typename... List>
int sprintf(Call& call, Pointer buffer, String format, List... list) {
    return to_buffer(call, buffer, unlimited, format, list.value...);
}

template <typename... List>
int snprintf(Call& call, Pointer buffer, Size size, String format, List... list) {
    return to_buffer(call, buffer, size, format, list.value...);
}

template <typename... List>
int asprintf(Call& call, Pointer variable, String format, List... list) {
    return to_new_block(call, variable, format, list.value...);
}

// _FORTIFY_SOURCE's forms take its level as an int.

template <typename... List>
int checked_printf(Call& call, int, String format, List... list) {
    return printf(call, format, list...);
}

template <typename... List>
int checked_fprintf(Call& call, File file, int, String format, List... list) {
    return fprintf(call, file, format, list...);
}

template <typename... List>
int checked_asprintf(Call& call, Pointer variable, int, String format, List... list) {
    return asprintf(call, variable, format, list...);
}

template <typename... List>
int checked_snprintf(Call& call, Pointer buffer, Size size, int, Size capacity, String format, List... list) {
    const int result = snprintf(call, buffer, size, format, list...);
    check_capacity(call, buffer, capacity);
    return result;
}

template <typename... List>
int checked_sprintf(Call& call, Pointer buffer, int level, Size capacity, String format, List... list) {
    return checked_snprintf(call, buffer, unlimited, level, capacity, format, list...);
}

constexpr LibraryFunction functions[] = {
    provide<printf<>>("printf"),
    provide<printf<Pointer>>("vprintf"),
    provide<fprintf<>>("fprintf"),
    provide<fprintf<Pointer>>("vfprintf"),
    provide<dprintf<>>("dprintf"),
    provide<dprintf<Pointer>>("vdprintf"),
    provide<sprintf<>>("sprintf"),
    provide<sprintf<Pointer>>("vsprintf"),
    provide<snprintf<>>("snprintf"),
    provide<snprintf<Pointer>>("vsnprintf"),
    provide<asprintf<>>("asprintf"),
    provide<asprintf<Pointer>>("vasprintf"),
    provide<checked_printf<>>("__printf_chk"),
    provide<checked_printf<Pointer>>("__vprintf_chk"),
    provide<checked_fprintf<>>("__fprintf_chk"),
    provide<checked_fprintf<Pointer>>("__vfprintf_chk"),
    provide<checked_sprintf<>>("__sprintf_chk"),
    provide<checked_sprintf<Pointer>>("__vsprintf_chk"),
    provide<checked_snprintf<>>("__snprintf_chk"),
    provide<checked_snprintf<Pointer>>("__vsnprintf_chk"),
    provide<checked_asprintf<>>("__asprintf_chk"),
    provide<checked_asprintf<Pointer>>("__vasprintf_chk"),
};

} // namespace

std::span<const LibraryFunction> printf_functions() {
    return functions;
}

} // namespace stackglass::native
