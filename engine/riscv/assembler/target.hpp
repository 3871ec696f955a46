// RISC-V, as the machine-independent assembler sees it.
#pragma once

#include "riscv/assembler/expansion.hpp"

#include <deque>

namespace stackglass::riscv {

class AssemblerTarget final : public native::assembler::Target {
public:
    using Object = native::assembler::Object;
    using Operands = native::assembler::Operands;
    template <typename T>
    using Outcome = native::assembler::Outcome<T>;

    AssemblerTarget(unsigned xlen, Environment environment) : xlen_(xlen), environment_(environment) {}

    Standing standing_of(std::string_view mnemonic) const override;
    void offer_mnemonics(listing::Suggestion& suggestion) const override { riscv::offer_mnemonics(suggestion); }
    bool is_register(std::string_view name) const override { return register_named(name).has_value(); }

    void begin_file() override;
    bool read_directive(std::string_view name, Operands& operands, Object& object) override;
    Outcome<std::uint32_t> parse(std::string_view mnemonic, const native::assembler::Statement& statement,
                                 Object& object) override;
    Outcome<native::assembler::Encoding> encode(std::uint32_t instruction, const native::assembler::Site& site,
                                                const Object& object) const override;

    unsigned alignment() const override { return 2; }
    std::string no_ops(std::size_t size) const override;
    unsigned length_of(std::string_view bytes) const override { return riscv::length_of(bytes[0]); }

private:
    struct Options {
        bool compressing = false;
        bool pic = false;
    };

    void read_option(std::string_view option);
    bool applies(const Spelling& spelling) const;
    Outcome<Resolution> resolve(const Written& written, const native::assembler::Site& site,
                                const Object& object) const;
    Outcome<std::int64_t> distance_of_pair(const Written& low, const Object& object) const;

    unsigned xlen_;
    Environment environment_;
    Options options_;
    std::vector<Options> pushed_options_;
    std::deque<Written> instructions_;
    std::deque<std::vector<Spelling>> insn_spellings_;
};

/// Whether an ISA string such as "rv64i2p1_m2p0_c2p0" or "rv32gc" has the one-letter extension.
bool has_extension(std::string_view architecture, char letter);

/// The ISA string of `.attribute arch, "..."`; empty for any other attribute.
std::string_view architecture_in(std::string_view attribute);

} // namespace stackglass::riscv
