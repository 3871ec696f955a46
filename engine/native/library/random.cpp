// rand, random and drand48, with glibc's sequences.
#include "native/library/random.hpp"

#include "native/library/function.hpp"

#include <algorithm>

namespace stackglass::native {
namespace {

constexpr unsigned state_bits = 48;
/// Outside the 32-bit numbers that a simulator's streams have.
constexpr std::uint64_t rand48_stream = unlimited;

std::uint32_t advance(RandomState& state) {
    constexpr std::size_t separation = 3;
    const std::size_t degree = state.words.size();
    const std::uint32_t sum = state.words[(state.position + separation) % degree] += state.words[state.position];
    state.position = (state.position + 1) % degree;
    return sum >> 1;
}

void srand(Call& call, unsigned seed) {
    constexpr std::int64_t modulus = 2147483647;
    RandomState& state = call.library().random = {.seeded = 1};
    std::int64_t word = seed == 0 ? 1 : static_cast<std::int32_t>(seed);
    for (std::uint32_t& each : state.words) {
        each = word;
        word = (word * 16807 % modulus + modulus) % modulus;
    }
    const std::size_t discarded = 10 * state.words.size();
    for (std::size_t count = 0; count < discarded; ++count) advance(state);
    call.add_work(2 * discarded);
}

int rand(Call& call) {
    if (call.library().random.seeded == 0) srand(call, 1);
    return static_cast<int>(advance(call.library().random));
}

int rand_r(Call& call, Pointer seed) {
    auto state = static_cast<std::uint32_t>(call.load(seed, 4));
    std::uint32_t result = 0;
    for (const unsigned bits : {11U, 10U, 10U}) {
        state = state * 1103515245 + 12345;
        result = result << bits ^ (state >> 16) % (1U << bits);
    }
    call.store(seed, 4, state);
    return static_cast<int>(result);
}

void srand48(Call& call, Long seed) {
    seed_random_stream(call, rand48_stream, std::uint64_t{static_cast<std::uint32_t>(seed)} << 16 | 0x330e);
}

std::uint64_t next_rand48(Call& call, unsigned bits) {
    RandomStream* stream = find_random_stream(call, rand48_stream);
    return next_bits(stream != nullptr ? *stream : seed_random_stream(call, rand48_stream, 0), bits);
}

constexpr LibraryFunction functions[] = {
    provide<srand>("srand", "library.seeded"),
    provide<srand>("srandom", "library.seeded"),
    provide<rand>("rand"),
    provide<rand>("random"),
    provide<rand_r>("rand_r"),
    provide<srand48>("srand48", "library.seeded"),
    provide<+[](Call& call) { return static_cast<double>(next_rand48(call, state_bits)) * 0x1p-48; }>("drand48"),
    provide<+[](Call& call) { return static_cast<int>(next_rand48(call, 31)); }>("lrand48"),
    provide<+[](Call& call) { return Long(static_cast<std::int32_t>(next_rand48(call, 32))); }>("mrand48"),
};

} // namespace

std::span<const LibraryFunction> random_functions() {
    return functions;
}

RandomStream* find_random_stream(Call& call, std::uint64_t number) {
    std::vector<RandomStream>& streams = call.library().random_streams;
    const auto found = std::ranges::find(streams, number, &RandomStream::number);
    return found == streams.end() ? nullptr : &*found;
}

RandomStream& seed_random_stream(Call& call, std::uint64_t number, std::uint64_t state) {
    constexpr std::size_t most_streams = 256;
    if (RandomStream* stream = find_random_stream(call, number)) return *stream = {number, state};
    std::vector<RandomStream>& streams = call.library().random_streams;
    if (streams.size() == most_streams) {
        Call::fail({"library.too_many_streams", {call.spelling(), std::to_string(most_streams)}}, StopReason::limit);
    }
    return streams.emplace_back(number, state);
}

std::uint64_t next_bits(RandomStream& stream, unsigned count) {
    stream.state = (stream.state * congruential_multiplier + 11) % (std::uint64_t{1} << state_bits);
    return stream.state >> (state_bits - count);
}

} // namespace stackglass::native
