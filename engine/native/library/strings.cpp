// string.h and strings.h. Each function reads no further than it must, so a loop along a string takes linear time.
#include "native/library/data.hpp"
#include "native/library/function.hpp"

#include <algorithm>
#include <bitset>

namespace stackglass::native {
namespace {

struct Found {
    std::uint64_t index;
    int byte; ///< -1 if the limit came first.
};

/// The first of `limit` bytes that `wanted` accepts.
template <typename Wanted>
Found scan(Call& call, Address address, std::uint64_t limit, Wanted wanted) {
    Found found{0, -1};
    while (found.index < limit && found.byte < 0) {
        const std::string_view window = call.window(address + found.index);
        const auto end = window.begin() + std::min<std::uint64_t>(window.size(), limit - found.index);
        const auto at = std::find_if(window.begin(), end, [&](unsigned char byte) { return wanted(byte); });
        found.index += at - window.begin();
        if (at != end) found.byte = static_cast<unsigned char>(*at);
    }
    call.add_work(found.index / 2);
    call.note_read({.kind = ValueKind::character, .index = address, .size = std::min(found.index + 1, limit)});
    return found;
}

// Lengths and copies.

Size strlen(Call& call, String text) {
    return call.string_length(text);
}

Size strnlen(Call& call, String text, Size limit) {
    return call.string_length(text, limit);
}

Pointer memcpy(Call& call, Pointer target, Pointer source, Size size) {
    call.copy(target, source, size);
    return target;
}

Pointer mempcpy(Call& call, Pointer target, Pointer source, Size size) {
    return memcpy(call, target, source, size) + size;
}

Pointer memccpy(Call& call, Pointer target, Pointer source, Character last, Size size) {
    const Found found = scan(call, source, size, [&](int byte) { return byte == (last & 0xff); });
    call.copy(target, source, found.byte < 0 ? size.value : found.index + 1);
    return found.byte < 0 ? 0 : target + found.index + 1;
}

void bcopy(Call& call, Pointer source, Pointer target, Size size) {
    call.copy(target, source, size);
}

Pointer memset(Call& call, Pointer target, int value, Size size) {
    call.fill(target, size, value);
    return target;
}

void bzero(Call& call, Pointer target, Size size) {
    call.fill(target, size, 0);
}

Pointer stpcpy(Call& call, Pointer target, String source) {
    const std::string text = call.read_string(source);
    call.write_string(target, text);
    return target + text.size();
}

Pointer strcpy(Call& call, Pointer target, String source) {
    stpcpy(call, target, source);
    return target;
}

Pointer stpncpy(Call& call, Pointer target, String source, Size size) {
    const std::string text = call.read_string(source, size);
    call.write(target, text);
    call.fill(target + text.size(), size - text.size(), 0);
    return target + text.size();
}

Pointer strncpy(Call& call, Pointer target, String source, Size size) {
    stpncpy(call, target, source, size);
    return target;
}

Size strlcpy(Call& call, Pointer target, String source, Size size) {
    const std::string text = call.read_string(source);
    if (size != 0) call.write_string(target, text.substr(0, std::min<std::uint64_t>(text.size(), size - 1)));
    return text.size();
}

Size strlcat(Call& call, String target, String source, Size size) {
    const std::uint64_t length = call.string_length(target, size);
    return length + strlcpy(call, target + length, source, size - length);
}

Pointer strncat(Call& call, String target, String source, Size limit) {
    const Address end = target + call.string_length(target);
    call.write_string(end, call.read_string(source, limit));
    return target.value;
}

Pointer strcat(Call& call, String target, String source) {
    return strncat(call, target, source, unlimited);
}

// Comparisons.

enum class Comparing : std::uint8_t { bytes, text, text_ignoring_case };

/// The difference of the first bytes that differ, which is what glibc returns.
template <Comparing Mode, typename Operand>
int compare(Call& call, Operand first, Operand second, Size limit) {
    const auto fold = [](int byte) { return Mode == Comparing::text_ignoring_case ? to_lower(byte) : byte; };
    std::string_view window;
    Address next = second;
    int difference = 0;
    scan(call, first, limit, [&](int byte) {
        if (window.empty()) window = call.window(next);
        difference = fold(byte) - fold(static_cast<unsigned char>(window.front()));
        window.remove_prefix(1);
        ++next;
        return difference != 0 || (Mode != Comparing::bytes && byte == 0);
    });
    call.note_read({.kind = ValueKind::character, .index = second, .size = next - second});
    if (difference == 0) call.explain("library.compared_equal");
    if (difference != 0) call.explain(difference < 0 ? "library.compared_less" : "library.compared_greater");
    return difference;
}

template <Comparing Mode>
int compare_whole(Call& call, String first, String second) {
    return compare<Mode>(call, first, second, unlimited);
}

// Searches.

Pointer memchr(Call& call, Pointer bytes, Character wanted, Size size) {
    const Found found = scan(call, bytes, size, [&](int byte) { return byte == (wanted & 0xff); });
    return found.byte < 0 ? 0 : bytes + found.index;
}

Pointer rawmemchr(Call& call, Pointer bytes, Character wanted) {
    return memchr(call, bytes, wanted, unlimited);
}

Pointer memrchr(Call& call, Pointer bytes, Character wanted, Size size) {
    std::uint64_t end = size;
    while (end != 0 && call.window(bytes + end - 1).front() != static_cast<char>(wanted)) --end;
    const std::uint64_t first_read = end == 0 ? 0 : end - 1;
    call.add_work(size - first_read);
    call.note_read(Place::of_memory(bytes + first_read, size - first_read));
    return end == 0 ? 0 : bytes + first_read;
}

Found find_or_end(Call& call, Address text, int wanted) {
    return scan(call, text, unlimited, [&](int byte) { return byte == 0 || byte == (wanted & 0xff); });
}

Pointer strchr(Call& call, String text, Character wanted) {
    const Found found = find_or_end(call, text, wanted);
    return found.byte == (wanted & 0xff) ? text + found.index : 0;
}

Pointer strchrnul(Call& call, String text, Character wanted) {
    return text + find_or_end(call, text, wanted).index;
}

Pointer strrchr(Call& call, String text, Character wanted) {
    const std::size_t index = (call.read_string(text) + '\0').rfind(static_cast<char>(wanted));
    return index == std::string::npos ? 0 : text + index;
}

/// Knuth, Morris and Pratt's search, which reads each byte once.
Address search(Call& call, Address text, std::uint64_t limit, std::string pattern, Comparing mode) {
    if (pattern.empty()) return text;
    const auto fold = [&](int byte) {
        return static_cast<char>(mode == Comparing::text_ignoring_case ? to_lower(byte) : byte);
    };
    std::ranges::transform(pattern, pattern.begin(), fold);
    std::vector<std::size_t> border(pattern.size());
    const auto advance = [&](std::size_t matched, char byte) {
        while (matched != 0 && pattern[matched] != byte) matched = border[matched - 1];
        return matched + (pattern[matched] == byte ? 1 : 0);
    };
    for (std::size_t at = 1; at < pattern.size(); ++at) border[at] = advance(border[at - 1], pattern[at]);
    std::size_t matched = 0;
    const Found found = scan(call, text, limit, [&](int byte) {
        matched = advance(matched, fold(byte));
        return matched == pattern.size() || (mode != Comparing::bytes && byte == 0);
    });
    return matched == pattern.size() ? text + found.index + 1 - matched : 0;
}

template <Comparing Mode>
Pointer find_text(Call& call, String text, String pattern) {
    return search(call, text, unlimited, call.read_string(pattern), Mode);
}

Pointer memmem(Call& call, Pointer bytes, Size size, Pointer pattern, Size pattern_size) {
    return search(call, bytes, size, call.read(pattern, pattern_size), Comparing::bytes);
}

using ByteSet = std::bitset<256>;

ByteSet set_at(Call& call, Address text) {
    ByteSet set;
    for (const unsigned char byte : call.read_string(text)) set.set(byte);
    return set;
}

/// The first byte that is in `set`, or the terminator.
Found find_in(Call& call, Address text, const ByteSet& set) {
    return scan(call, text, unlimited, [&](int byte) { return byte == 0 || set[byte]; });
}

Size strspn(Call& call, String text, String accepted) {
    return find_in(call, text, ~set_at(call, accepted)).index;
}

Size strcspn(Call& call, String text, String rejected) {
    return find_in(call, text, set_at(call, rejected)).index;
}

Pointer strpbrk(Call& call, String text, String wanted) {
    const Found found = find_in(call, text, set_at(call, wanted));
    return found.byte == 0 ? 0 : text + found.index;
}

// Tokens.

struct Token {
    Address begin; ///< 0 if there is none.
    Address rest;
    bool is_last;
};

Token cut_token(Call& call, Address begin, const ByteSet& delimiters) {
    const Found end = find_in(call, begin, delimiters);
    if (call.observed()) {
        std::string text(std::min<std::uint64_t>(end.index, page_size), '\0');
        call.process().memory.peek(begin, std::as_writable_bytes(std::span(text)));
        call.explain("library.token", {quote(text)});
    }
    if (end.byte == 0) return {begin, begin + end.index, true};
    call.write_string(begin + end.index, "");
    return {begin, begin + end.index + 1, false};
}

Token next_token(Call& call, Address text, Address delimiter_text) {
    const ByteSet delimiters = set_at(call, delimiter_text);
    const Found first = find_in(call, text, ~delimiters);
    return first.byte == 0 ? Token{0, text + first.index, true} : cut_token(call, text + first.index, delimiters);
}

Pointer strtok(Call& call, String text, String delimiters) {
    Address& saved = call.library().next_token;
    const Token token = next_token(call, text != 0 ? text.value : saved, delimiters);
    saved = token.rest;
    return token.begin;
}

Pointer strtok_r(Call& call, String text, String delimiters, Pointer saved) {
    const Token token = next_token(call, text != 0 ? text.value : call.load_pointer(saved), delimiters);
    call.store_pointer(saved, token.rest);
    return token.begin;
}

Pointer strsep(Call& call, Pointer position, String delimiters) {
    const Address text = call.load_pointer(position);
    if (text == 0) return 0;
    const Token token = cut_token(call, text, set_at(call, delimiters));
    call.store_pointer(position, token.is_last ? 0 : token.rest);
    return text;
}

Pointer strerror(Call& call, int number) {
    const Address data = call.image().library_data;
    if (const auto offset = error_text_offset(number)) return data + *offset;
    call.write_string(data + data_offset::scratch_text, error_text(number));
    return data + data_offset::scratch_text;
}

template <typename Integer>
int find_first_set(Call&, Integer value) {
    return value == 0 ? 0 : std::countr_zero(static_cast<std::uint64_t>(value)) + 1;
}

constexpr LibraryFunction functions[] = {
    provide<strlen>("strlen", "library.length"),
    provide<strnlen>("strnlen"),
    provide<memcpy>("memcpy", "library.copied_bytes"),
    provide<memcpy>("memmove", "library.copied_bytes"),
    provide<mempcpy>("mempcpy", "library.copied_bytes"),
    provide<memccpy>("memccpy"),
    provide<bcopy>("bcopy"),
    provide<memset>("memset", "library.filled"),
    provide<bzero>("bzero"),
    provide<bzero>("explicit_bzero"),
    provide<strcpy>("strcpy", "library.copied_text"),
    provide<stpcpy>("stpcpy", "library.copied_text"),
    provide<strncpy>("strncpy", "library.copied_padded"),
    provide<stpncpy>("stpncpy", "library.copied_padded"),
    provide<strlcpy>("strlcpy"),
    provide<strlcpy>("strxfrm"),
    provide<strlcat>("strlcat"),
    provide<strcat>("strcat", "library.appended"),
    provide<strncat>("strncat", "library.appended"),
    provide_checked<memcpy>("__memcpy_chk", "library.copied_bytes"),
    provide_checked<memcpy>("__memmove_chk", "library.copied_bytes"),
    provide_checked<mempcpy>("__mempcpy_chk", "library.copied_bytes"),
    provide_checked<memset>("__memset_chk", "library.filled"),
    provide_checked<bzero>("__explicit_bzero_chk"),
    provide_checked<strcpy>("__strcpy_chk", "library.copied_text"),
    provide_checked<stpcpy>("__stpcpy_chk", "library.copied_text"),
    provide_checked<strncpy>("__strncpy_chk", "library.copied_padded"),
    provide_checked<stpncpy>("__stpncpy_chk", "library.copied_padded"),
    provide_checked<strcat>("__strcat_chk", "library.appended"),
    provide_checked<strncat>("__strncat_chk", "library.appended"),
    provide<compare<Comparing::bytes, Pointer>>("memcmp"),
    provide<compare<Comparing::bytes, Pointer>>("bcmp"),
    provide<compare<Comparing::text, String>>("strncmp"),
    provide<compare<Comparing::text_ignoring_case, String>>("strncasecmp"),
    provide<compare_whole<Comparing::text>>("strcmp"),
    provide<compare_whole<Comparing::text>>("strcoll"),
    provide<compare_whole<Comparing::text_ignoring_case>>("strcasecmp"),
    provide<memchr>("memchr"),
    provide<rawmemchr>("rawmemchr"),
    provide<memrchr>("memrchr"),
    provide<strchr>("strchr"),
    provide<strchr>("index"),
    provide<strchrnul>("strchrnul"),
    provide<strrchr>("strrchr"),
    provide<strrchr>("rindex"),
    provide<find_text<Comparing::text>>("strstr"),
    provide<find_text<Comparing::text_ignoring_case>>("strcasestr"),
    provide<memmem>("memmem"),
    provide<strspn>("strspn"),
    provide<strcspn>("strcspn"),
    provide<strpbrk>("strpbrk"),
    provide<strtok>("strtok"),
    provide<strtok_r>("strtok_r"),
    provide<strsep>("strsep"),
    provide<strerror>("strerror"),
    provide<find_first_set<int>>("ffs"),
    provide<find_first_set<Long>>("ffsl"),
    provide<find_first_set<LongLong>>("ffsll"),
};

} // namespace

std::span<const LibraryFunction> string_functions() {
    return functions;
}

} // namespace stackglass::native
