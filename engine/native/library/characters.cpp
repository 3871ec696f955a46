// ctype.h, and the locale, which is always "C".
#include "native/library/data.hpp"
#include "native/library/function.hpp"

namespace stackglass::native {
namespace {

using namespace character_class;

/// Like glibc's, the result is the class's bit, not 1.
template <std::uint16_t Class>
int is_in(Call&, Character character) {
    return classes_of(character) & Class;
}

template <std::uint64_t Offset>
Pointer variable(Call& call) {
    return call.image().library_data + Offset;
}

template <int (*Change)(int)>
Character change_case(Call&, Character character) {
    return Change(-128 <= character && character < -1 ? character + 256 : character.value);
}

Pointer setlocale(Call& call, int, String) {
    return call.image().library_data + data_offset::locale_name;
}

constexpr LibraryFunction functions[] = {
    provide<is_in<alphanumeric>>("isalnum"),
    provide<is_in<alpha>>("isalpha"),
    provide<is_in<blank>>("isblank"),
    provide<is_in<control>>("iscntrl"),
    provide<is_in<digit>>("isdigit"),
    provide<is_in<graph>>("isgraph"),
    provide<is_in<lower>>("islower"),
    provide<is_in<print>>("isprint"),
    provide<is_in<punctuation>>("ispunct"),
    provide<is_in<space>>("isspace"),
    provide<is_in<upper>>("isupper"),
    provide<is_in<hex_digit>>("isxdigit"),
    provide<+[](Call&, Character character) { return (character & ~0x7f) == 0 ? 1 : 0; }>("isascii"),
    provide<+[](Call&, Character character) { return Character(character & 0x7f); }>("toascii"),
    provide<change_case<to_lower>>("tolower"),
    provide<change_case<to_upper>>("toupper"),
    provide<variable<data_offset::class_table_pointer>>("__ctype_b_loc", "library.class_table"),
    provide<variable<data_offset::lower_table_pointer>>("__ctype_tolower_loc", "library.case_table"),
    provide<variable<data_offset::upper_table_pointer>>("__ctype_toupper_loc", "library.case_table"),
    provide<variable<data_offset::error_number>>("__errno_location", "library.errno"),
    provide<setlocale>("setlocale"),
};

} // namespace

std::span<const LibraryFunction> character_functions() {
    return functions;
}

} // namespace stackglass::native
