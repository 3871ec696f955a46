// The ecalls of RARS, Venus and Ripes, under the names that each gives them. RARS's values have 32 bits on RV64 too.
#include "core/limits.hpp"
#include "native/library/allocation.hpp"
#include "native/library/data.hpp"
#include "native/library/format.hpp"
#include "native/library/random.hpp"
#include "native/library/streams.hpp"
#include "native/library/system.hpp"
#include "native/library/time.hpp"
#include "riscv/convention.hpp"
#include "riscv/ecalls.hpp"
#include "riscv/java_numbers.hpp"

#include <algorithm>
#include <utf8.h>

namespace stackglass::riscv {
namespace {

using namespace native;

EcallConvention& registers_of(Call& call) {
    return static_cast<EcallConvention&>(call.convention());
}

// Printing.

void print(Call& call, std::string_view text) {
    call.print(Stream::output, text);
}

void print_integer(Call& call, const Conversion& conversion, std::string_view prefix, std::uint64_t value) {
    FormattedText text(unlimited);
    text.append(prefix);
    append_field(text, conversion, format_magnitude(conversion, value));
    print(call, text.kept());
}

template <typename Integer>
void print_decimal(Call& call, Integer value) {
    print(call, std::to_string(value + 0));
}

template <typename Floating>
void print_floating(Call& call, Floating value) {
    print(call, java_text(value));
}

void print_string(Call& call, String text) {
    print(call, call.read_string(text));
}

void print_character(Call& call, Character character) {
    print(call, std::string(1, static_cast<char>(character)));
}

template <char Letter>
void print_word_in_hex(Call& call, unsigned value) {
    print_integer(call, {.letter = Letter, .precision = 8}, "0x", value);
}

void rars_print_binary(Call& call, unsigned value) {
    print_integer(call, {.letter = 'b', .precision = 32}, "", value);
}

/// Ripes pads to as many digits as a register has bytes.
void ripes_print_hex(Call& call, UnsignedLong value) {
    print_integer(call, {.letter = 'x', .precision = call.pointer_size()}, "0x", value);
}

void ripes_print_binary(Call& call, UnsignedLong value) {
    print_integer(call, {.letter = 'b', .precision = 8 * call.pointer_size()}, "0b", value);
}

/// The bits come in a0, and Qt prints them as %g does, but for a NaN's sign.
void ripes_print_float(Call& call, unsigned bits) {
    ieee::Environment environment;
    const Bits value = ieee::convert(ieee::binary32, ieee::binary64, bits, environment);
    const Conversion conversion{.letter = 'g'};
    FormattedText text(unlimited);
    append_field(text, conversion, format_float(conversion, ieee::binary64, value));
    print(call, text.kept());
}

// RARS's reading, which goes by lines.

/// Without its ending. Nothing at the end of input.
std::optional<std::string> take_line(Call& call) {
    std::string line = InputText(call).take_until(unlimited, '\n');
    if (line.empty()) return std::nullopt;
    if (line.ends_with('\n')) line.pop_back();
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

[[noreturn]] void refuse_end_of_input(const Call& call) {
    Call::fail({"ecall.input_ended", {std::string(call.name())}});
}

template <typename Number>
Number read_number(Call& call) {
    const auto line = take_line(call);
    if (!line) refuse_end_of_input(call);
    if (const auto number = parse_java<Number>(java_trim(*line))) return *number;
    Call::fail({std::is_integral_v<Number> ? "ecall.bad_integer" : "ecall.bad_number",
                {std::string(call.name()), quote(*line)}});
}

/// Like fgets, but what does not fit is dropped.
void store_line(Call& call, Address buffer, int size, const std::string& line) {
    if (size > 0) call.write_string(buffer, (line + '\n').substr(0, size - 1));
}

void read_string(Call& call, Pointer buffer, int size) {
    store_line(call, buffer, size, take_line(call).value_or(""));
}

/// RARS's window takes one key, and its command line takes a line for each character. Both kinds of input work here:
/// a character that is alone on its line takes the line's ending with it.
Character read_character(Call& call) {
    const std::string_view before = call.process().console->input().substr(0, call.process().cursor.input);
    const std::string_view ahead = call.peek_input();
    if (ahead.empty()) refuse_end_of_input(call);
    auto rest = ahead.begin();
    std::uint32_t character = static_cast<unsigned char>(*rest++);
    const auto length = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(character)));
    if (length > 1 && utf8::is_valid(ahead.substr(0, length))) character = utf8::next(--rest, ahead.end());
    if (character != '\n' && (before.empty() || before.ends_with('\n'))) {
        for (const std::string_view ending : {"\r\n", "\n"}) {
            if (!std::string_view(rest, ahead.end()).starts_with(ending)) continue;
            rest += std::ssize(ending);
            break;
        }
    }
    call.consume_input(rest - ahead.begin());
    return static_cast<int>(character);
}

// RARS's dialogs, held on the console.

enum DialogStatus : std::int8_t { accepted = 0, unparsed = -1, cancelled = -2, left_empty = -3, too_long = -4 };

/// A call that waits prints nothing, so until it has an answer the question is the message of its stop.
std::optional<std::string> ask(Call& call, Address question) {
    constexpr std::size_t longest_question = 500;
    const std::string text = call.read_string(question);
    print(call, text + '\n');
    try {
        return take_line(call);
    } catch (Stop& stop) {
        if (stop.reason == StopReason::input)
            stop.message = {"ecall.question", {utf8::replace_invalid(text.substr(0, longest_question))}};
        throw;
    }
}

DialogStatus status_of(const std::optional<std::string>& answer, DialogStatus otherwise) {
    return !answer ? cancelled : answer->empty() ? left_empty : otherwise;
}

int confirm_dialog(Call& call, String question) {
    constexpr int yes = 0, no = 1, cancel = 2;
    const std::string answer = ask(call, question).value_or("");
    const int first = java_trim(answer).empty() ? 0 : to_lower(java_trim(answer).front());
    return first == 'y' ? yes : first == 'n' ? no : cancel;
}

template <typename Number>
Number input_dialog(Call& call, String question) {
    const auto answer = ask(call, question);
    const auto number = parse_java<Number>(java_trim(answer.value_or("")));
    registers_of(call).also_return(reg::a1, status_of(answer, number ? accepted : unparsed), 4);
    // RARS documents fa0, and puts this one in f0.
    if constexpr (std::is_same_v<Number, float>)
        registers_of(call).also_return(reg::f0, to_bits(number.value_or(0)), 4);
    return number.value_or(0);
}

void input_string_dialog(Call& call, String question, Pointer buffer, int size) {
    const auto answer = ask(call, question);
    const bool fits = answer && std::ssize(*answer) < size;
    if (answer && !answer->empty()) store_line(call, buffer, size, *answer);
    registers_of(call).also_return(reg::a1, status_of(answer, fits ? accepted : too_long), 4);
}

void show_message(Call& call, Address message, const std::string& rest) {
    print(call, call.read_string(message) + rest + '\n');
}

void message_dialog(Call& call, String message) {
    show_message(call, message, "");
}

void int_message_dialog(Call& call, String message, int value) {
    show_message(call, message, std::to_string(value));
}

void float_message_dialog(Call& call, String message) {
    show_message(call, message, java_text(from_bits<float>(registers_of(call).read(call, reg::fa0 + 1))));
}

void double_message_dialog(Call& call, String message, double value) {
    show_message(call, message, java_text(value));
}

void string_message_dialog(Call& call, String message, String rest) {
    show_message(call, message, call.read_string(rest));
}

// RARS's random numbers, which are java.util.Random's.

RandomStream& seed_stream(Call& call, std::uint64_t number, std::uint64_t seed) {
    return seed_random_stream(call, number, seed ^ congruential_multiplier);
}

/// Streams that were never seeded cannot be told apart, so they share one.
RandomStream& stream_numbered(Call& call, unsigned number) {
    constexpr std::uint64_t shared = std::uint64_t{1} << 32;
    for (const std::uint64_t each : {std::uint64_t{number}, shared}) {
        if (RandomStream* stream = find_random_stream(call, each)) return *stream;
    }
    return seed_stream(call, shared, wall_nanoseconds(call));
}

void random_seed(Call& call, unsigned number, int seed) {
    seed_stream(call, number, seed);
}

int random_int(Call& call, unsigned number) {
    return static_cast<int>(next_bits(stream_numbered(call, number), 32));
}

int random_int_range(Call& call, unsigned number, int bound) {
    constexpr std::uint64_t values = std::uint64_t{1} << 31;
    if (bound <= 0) Call::fail({"ecall.bad_bound", {call.spelling()}});
    RandomStream& stream = stream_numbered(call, number);
    std::uint64_t bits = next_bits(stream, 31);
    if (std::has_single_bit(static_cast<unsigned>(bound))) return static_cast<int>(bits * bound / values);
    while (bits >= values - values % bound) bits = next_bits(stream, 31);
    return static_cast<int>(bits % bound);
}

float random_float(Call& call, unsigned number) {
    return static_cast<float>(next_bits(stream_numbered(call, number), 24)) * 0x1p-24F;
}

double random_double(Call& call, unsigned number) {
    RandomStream& stream = stream_numbered(call, number);
    const std::uint64_t high = next_bits(stream, 26);
    return static_cast<double>(high << 27 | next_bits(stream, 27)) * 0x1p-53;
}

// Memory.

Address grow_heap(Call& call, std::int64_t size) {
    if (const auto area = move_top(call, size)) return *area;
    Call::fail({"ecall.heap_full", {call.spelling(), std::to_string(limits::heap_bytes / limits::mebibyte)}},
               StopReason::limit);
}

Pointer rars_sbrk(Call& call, int size) {
    if (size < 0) Call::fail({"ecall.negative_size", {call.spelling()}});
    return grow_heap(call, (std::int64_t{size} + 3) / 4 * 4);
}

/// A negative size leaves a0 as it is.
Pointer venus_sbrk(Call& call, Long size) {
    return size < 0 ? registers_of(call).read(call, reg::a0) : grow_heap(call, size);
}

int ripes_brk(Call& call, Pointer wanted) {
    const Address top = call.library().heap.top();
    return wanted <= top || move_top(call, static_cast<std::int64_t>(wanted - top)) ? 0 : -1;
}

Pointer venus_malloc(Call& call, int size) {
    return size <= 0 ? 0 : allocate(call, {static_cast<std::uint64_t>(size)});
}

Pointer venus_calloc(Call& call, int count, int size) {
    const std::int64_t total = std::int64_t{count} * size;
    return total <= 0 ? 0 : allocate_zeroed(call, total);
}

Pointer venus_realloc(Call& call, Pointer block, unsigned size) {
    return block == 0 && size == 0 ? 0 : reallocate(call, block, size);
}

int venus_count_blocks(Call& call) {
    const Heap& heap = call.library().heap;
    int count = 0;
    for (std::size_t index = 0; index < heap.size(); ++index)
        count += heap[index].freed || heap[index].from_break ? 0 : 1;
    call.add_work(4 * heap.size());
    return count;
}

// The rest.

void exit_with_zero(Call& call) {
    exit_at_once(call, 0);
}

/// The low half goes to a0 and the high half to a1.
int split(Call& call, std::uint64_t value) {
    registers_of(call).also_return(reg::a1, value >> 32, 4);
    return static_cast<int>(value);
}

int time_in_milliseconds(Call& call) {
    return split(call, wall_nanoseconds(call) / nanoseconds_per_millisecond);
}

int cycles(Call& call) {
    return split(call, call.process().steps);
}

void sleep_milliseconds(Call& call, int milliseconds) {
    sleep_for(call, std::max(milliseconds, 0) * nanoseconds_per_millisecond);
}

int read_bytes(Call& call, int descriptor, Pointer buffer, int size) {
    return size < 0 ? -1 : std::max<int>(read_descriptor(call, descriptor, buffer, size), -1);
}

int write_bytes(Call& call, int descriptor, Pointer buffer, int size) {
    return size < 0 ? -1 : std::max<int>(write_descriptor(call, descriptor, buffer, size), -1);
}

int venus_write(Call& call, int descriptor, Pointer buffer, int count, int size) {
    const std::int64_t total = std::int64_t{count} * size;
    return total < 0 || write_descriptor(call, descriptor, buffer, total) < 0 ? -1 : count;
}

int venus_atoi(Call& call, String text) {
    return parse_java<int>(call.read_string(text)).value_or(0);
}

int venus_feof(Call& call, int descriptor) {
    return descriptor == standard_input && call.peek_input().empty() ? 1 : 0;
}

template <int Result>
int answer(Call&, int) {
    return Result;
}

void open_file(Call& call, String) {
    refuse_file(call);
}

void working_folder(Call& call) {
    refuse_file(call);
}

void play_note(Call& call) {
    Call::fail({"ecall.no_sound", {std::string(call.name())}});
}

struct Ecall {
    std::uint64_t number;
    LibraryFunction function;
};

constexpr Ecall rars_and_ripes_calls[] = {
    {4, provide<print_string>("PrintString")},
    {10, provide<exit_with_zero>("Exit")},
    {11, provide<print_character>("PrintChar")},
    {17, provide<working_folder>("GetCWD")},
    {30, provide<time_in_milliseconds>("Time", "ecall.time")},
    {57, provide<+[](Call&, int) {}>("Close")},
    {62, provide<answer<-1>>("LSeek")},
    {63, provide<read_bytes>("Read")},
    {64, provide<write_bytes>("Write")},
    {93, provide<exit_at_once>("Exit2")},
    {1024, provide<open_file>("Open")},
};

constexpr Ecall rars_calls[] = {
    {1, provide<print_decimal<int>>("PrintInt")},
    {2, provide<print_floating<float>>("PrintFloat")},
    {3, provide<print_floating<double>>("PrintDouble")},
    {5, provide<read_number<int>>("ReadInt")},
    {6, provide<read_number<float>>("ReadFloat")},
    {7, provide<read_number<double>>("ReadDouble")},
    {8, provide<read_string>("ReadString")},
    {9, provide<rars_sbrk>("Sbrk")},
    {12, provide<read_character>("ReadChar")},
    {31, provide<play_note>("MidiOut")},
    {32, provide<sleep_milliseconds>("Sleep")},
    {33, provide<play_note>("MidiOutSync")},
    {34, provide<print_word_in_hex<'x'>>("PrintIntHex")},
    {35, provide<rars_print_binary>("PrintIntBinary")},
    {36, provide<print_decimal<unsigned>>("PrintIntUnsigned")},
    {40, provide<random_seed>("RandSeed", "library.seeded")},
    {41, provide<random_int>("RandInt")},
    {42, provide<random_int_range>("RandIntRange")},
    {43, provide<random_float>("RandFloat")},
    {44, provide<random_double>("RandDouble")},
    {50, provide<confirm_dialog>("ConfirmDialog")},
    {51, provide<input_dialog<int>>("InputDialogInt")},
    {52, provide<input_dialog<float>>("InputDialogFloat")},
    {53, provide<input_dialog<double>>("InputDialogDouble")},
    {54, provide<input_string_dialog>("InputDialogString")},
    {55, provide<message_dialog>("MessageDialog")},
    {56, provide<int_message_dialog>("MessageDialogInt")},
    {58, provide<double_message_dialog>("MessageDialogDouble")},
    {59, provide<string_message_dialog>("MessageDialogString")},
    {60, provide<float_message_dialog>("MessageDialogFloat")},
};

constexpr Ecall ripes_calls[] = {
    {1, provide<print_decimal<Long>>("PrintInt")},
    {2, provide<ripes_print_float>("PrintFloat")},
    {31, provide<cycles>("Cycles", "ecall.cycles")},
    {34, provide<ripes_print_hex>("PrintIntHex")},
    {35, provide<ripes_print_binary>("PrintIntBinary")},
    {36, provide<print_decimal<UnsignedLong>>("PrintIntUnsigned")},
    {80, provide<answer<0>>("FStat")},
    {214, provide<ripes_brk>("brk")},
};

constexpr Ecall venus_calls[] = {
    {1, provide<print_decimal<Long>>("print_int")},
    {4, provide<print_string>("print_string")},
    {5, provide<venus_atoi>("atoi")},
    {9, provide<venus_sbrk>("sbrk")},
    {10, provide<exit_with_zero>("exit")},
    {11, provide<print_character>("print_character")},
    {13, provide<open_file>("openFile")},
    {14, provide<read_bytes>("readFile")},
    {15, provide<venus_write>("writeFile")},
    {16, provide<answer<0>>("closeFile")},
    {17, provide<exit_at_once>("exit2")},
    {18, provide<answer<0>>("fflush")},
    {19, provide<venus_feof>("feof")},
    {20, provide<answer<0>>("ferror")},
    {34, provide<print_word_in_hex<'X'>>("printHex")},
};

constexpr Ecall venus_library_calls[] = {
    {1, provide<venus_malloc>("malloc")},
    {2, provide<venus_calloc>("calloc")},
    {3, provide<venus_realloc>("realloc")},
    {4, provide<+[](Call& call, Pointer block) { release(call, block); }>("free")},
    {5, provide<venus_count_blocks>("num_alloc_blocks")},
};

const LibraryFunction* find(std::uint64_t number, std::initializer_list<std::span<const Ecall>> tables) {
    for (const std::span<const Ecall> table : tables) {
        const auto found = std::ranges::find(table, number, &Ecall::number);
        if (found != table.end()) return &found->function;
    }
    return nullptr;
}

} // namespace

const LibraryFunction* find_rars_call(std::uint64_t number) {
    return find(number, {rars_calls, rars_and_ripes_calls});
}

const LibraryFunction* find_ripes_call(std::uint64_t number) {
    return find(number, {ripes_calls, rars_and_ripes_calls});
}

const LibraryFunction* find_venus_call(std::uint64_t number) {
    return find(number, {venus_calls});
}

const LibraryFunction* find_venus_library_call(std::uint64_t number) {
    return find(number, {venus_library_calls});
}

} // namespace stackglass::riscv
