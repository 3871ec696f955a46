// Reads numbers from text with one byte of look-ahead, for both strtol and its kin and scanf.
#pragma once

#include "native/library/call.hpp"
#include "native/library/decimal.hpp"

namespace stackglass::native {

class TextSource {
public:
    static constexpr int end = -1;

    virtual ~TextSource() = default;

    /// The next byte, or `end`, also when the field is used up.
    int peek() { return taken_ == field_end_ ? end : look(); }
    /// Takes the byte that `peek` has just returned.
    void advance() {
        step();
        ++taken_;
    }
    /// Takes the next byte if it is this one, or this letter in either case.
    bool accept(char lower_case);
    void skip_space();

    std::uint64_t taken() const { return taken_; }
    std::uint64_t left_in_field() const { return field_end_ - taken_; }
    /// Hides all but the next `width` bytes.
    void limit_field(std::uint64_t width) { field_end_ = width == unlimited ? unlimited : taken_ + width; }

private:
    virtual int look() = 0;
    virtual void step() {}

    std::uint64_t taken_ = 0;
    std::uint64_t field_end_ = unlimited;
};

/// A string in guest memory. It reports what was read when it is destroyed.
class GuestText final : public TextSource {
public:
    GuestText(Call& call, Address begin) : call_(call), begin_(begin) {}
    ~GuestText() override { call_.note_read({.kind = ValueKind::character, .index = begin_, .size = seen_}); }

private:
    int look() override;

    Call& call_;
    Address begin_;
    std::uint64_t seen_ = 0;
};

class HostText final : public TextSource {
public:
    explicit HostText(std::string_view text) : text_(text) {}

private:
    int look() override { return taken() < text_.size() ? static_cast<unsigned char>(text_[taken()]) : end; }

    std::string_view text_;
};

struct ParsedInteger {
    std::uint64_t magnitude = 0;
    bool negative = false;
    bool overflowed = false;
    /// The source's count at the end of the last digit; 0 if there was none. After "0x" more has been taken.
    std::uint64_t end = 0;

    struct Fitted {
        std::uint64_t value;
        bool out_of_range;
    };
    /// As strtol or strtoul gives it for a type of `size` bytes.
    Fitted fit(unsigned size, bool is_signed) const;
};

/// A base of 0 is taken from the prefix.
ParsedInteger parse_integer(TextSource& source, unsigned base);

struct ParsedFloat : Packed {
    /// The source's count at the end of the number; 0 if there was none.
    std::uint64_t end = 0;
    /// "0x" without a dot or a digit, or half of "infinity": strtod accepts their beginnings, but scanf refuses them.
    bool cut_short = false;
};

ParsedFloat parse_float(TextSource& source, ieee::Format format);

} // namespace stackglass::native
