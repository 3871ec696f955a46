// The three standard streams, which are all that there is. Output is not buffered.
#pragma once

#include "native/library/number_text.hpp"

namespace stackglass::native {

constexpr int end_of_file = -1;

enum Descriptor : std::uint8_t { standard_input, standard_output, standard_error };

Address file_of(const Call& call, Descriptor descriptor);
/// Abandons the call if `file` is no stream.
Descriptor descriptor_of(const Call& call, Address file);

/// False, with errno set, if the descriptor cannot be written to.
bool write_to(Call& call, int descriptor, std::string_view text);

/// Standard input through stdio, which notes in the FILE that its end was met.
class InputText final : public TextSource {
public:
    explicit InputText(Call& call) : call_(call) {}

    /// Up to `limit` bytes, ending after `delimiter` if that comes first.
    std::string take_until(std::uint64_t limit, std::optional<char> delimiter);

private:
    std::string_view available();
    int look() override;
    void step() override { call_.consume_input(1); }

    Call& call_;
    bool ended_ = false;
};

/// Stops the program at an attempt to open a file.
[[noreturn]] void refuse_file(const Call& call);

} // namespace stackglass::native
