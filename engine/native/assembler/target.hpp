// All that the assembler needs to know of a machine.
#pragma once

#include "listing/spelling.hpp"
#include "native/assembler/expression.hpp"

namespace stackglass::native::assembler {

/// Where the layout has put an instruction.
struct Site {
    Address address = 0;
    std::uint32_t section = 0;
    /// Its size in the previous layout. An instruction never shrinks, so that the layout settles.
    std::uint64_t least_size = 0;
};

struct Encoding {
    std::string bytes;       ///< Of one or more real instructions.
    bool is_pseudo = false;  ///< The statement does not spell what the bytes hold.
    bool may_resize = false; ///< Other addresses could give it another size.
};

/// Mnemonics and directives come in lower case.
class Target {
public:
    enum class Standing : std::uint8_t {
        supported,
        unsupported, ///< A real instruction, of an extension or privilege level that we do not run.
        unknown
    };

    virtual ~Target() = default;

    virtual Standing standing_of(std::string_view mnemonic) const = 0;
    virtual void offer_mnemonics(listing::Suggestion& suggestion) const = 0;
    virtual bool is_register(std::string_view name) const = 0;

    /// Resets whatever the previous file's directives have set.
    virtual void begin_file() = 0;
    /// Returns false if the directive is not the machine's.
    virtual bool read_directive(std::string_view name, Operands& operands, Object& object) = 0;
    /// Returns the number by which `encode` knows the instruction.
    virtual Outcome<std::uint32_t> parse(std::string_view mnemonic, const Statement& statement, Object& object) = 0;
    virtual Outcome<Encoding> encode(std::uint32_t instruction, const Site& site, const Object& object) const = 0;

    /// What every instruction's address is a multiple of.
    virtual unsigned alignment() const = 0;
    virtual std::string no_ops(std::size_t size) const = 0;
    /// Of the instruction that `bytes` starts with.
    virtual unsigned length_of(std::string_view bytes) const = 0;
};

} // namespace stackglass::native::assembler
