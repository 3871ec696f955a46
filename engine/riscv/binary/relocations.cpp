// Relocations, from the "RISC-V ELF psABI specification".
#include "native/loader/loader.hpp"
#include "riscv/binary/instruction_set.hpp"
#include "riscv/instruction.hpp"

#include <algorithm>
#include <elf.h>
#include <utility>

namespace stackglass::riscv {
namespace {

using native::ObjectRelocation;

class Linker {
public:
    Linker(native::Loader& loader, unsigned xlen, std::uint64_t got_entries)
        : loader_(loader), xlen_(xlen), got_(loader.append(".got", got_entries * xlen / 8, true)) {}

    bool apply(const ObjectRelocation& relocation) {
        const std::string_view type = relocation.type.substr(relocation.type.starts_with(prefix) ? prefix.size() : 0);
        const Address place = relocation.address;
        if (type == "RELAX" || type == "ALIGN" || type == "NONE") return true;
        if (type.starts_with("PCREL_LO12")) return complete_pair(relocation);
        if (type == "BRANCH" || type == "JAL" || type == "RVC_BRANCH" || type == "RVC_JUMP") return aim(relocation);
        if (!relocation.value) return false;

        const Address value = *relocation.value;
        if (type == "CALL" || type == "CALL_PLT")
            return set_upper(place, value - place) && set_lower(place + 4, value - place);
        if (type == "PCREL_HI20") return begin_pair(place, value);
        if (type == "GOT_HI20") return begin_pair(place, add_got_entry(value));
        if (type == "HI20") return set_upper(place, value);
        if (type == "LO12_I" || type == "LO12_S") return set_lower(place, value);
        if (type == "32" || type == "64") return loader_.write_number(place, value, type == "32" ? 4 : 8);
        if (type == "ADD32" || type == "SUB32") return add_to_word(place, type == "ADD32" ? value : -value);
        return false;
    }

private:
    static constexpr std::string_view prefix = "R_RISCV_";

    std::uint32_t bits_at(Address place) const {
        return loader_.read_number(place, 4).value_or(loader_.read_number(place, 2).value_or(0));
    }

    bool set_immediate(Address place, std::int64_t value) {
        const std::uint32_t bits = bits_at(place);
        const Definition* definition = identify(bits, xlen_);
        if (!definition) return false;
        const auto operand = std::ranges::find(definition->operands(), unsigned{Operand::immediate}, &Operand::slots);
        return operand != definition->operands().end() && operand->accepts(value, xlen_) &&
               loader_.write_number(place, (bits & ~operand->place(-1)) | operand->place(value), definition->length);
    }

    /// The lower part is signed, so the upper one is rounded to nearest.
    bool set_upper(Address place, std::uint64_t value) { return set_immediate(place, (value + 0x800) >> 12 & 0xfffff); }
    bool set_lower(Address place, std::uint64_t value) {
        return set_immediate(place, static_cast<std::int64_t>(value << 52) >> 52);
    }

    /// GNU as has already aimed a branch to a local label, which objdump may not have shown.
    bool aim(const ObjectRelocation& relocation) {
        if (relocation.value) return set_immediate(relocation.address, *relocation.value - relocation.address);
        const auto instruction = decode(bits_at(relocation.address), xlen_);
        return relocation.symbol.starts_with(".L") && instruction && instruction->immediate != 0;
    }

    bool begin_pair(Address place, Address value) {
        const auto instruction = decode(bits_at(place), xlen_);
        if (!instruction) return false;
        distances_[place] = latest_[instruction->rd] = value - place;
        return set_upper(place, value - place);
    }

    /// Its symbol labels the auipc. But GNU as calls all such labels ".L0", so then the register has to tell.
    bool complete_pair(const ObjectRelocation& relocation) {
        if (relocation.symbol != ".L0" && relocation.value && distances_.contains(*relocation.value)) {
            return set_lower(relocation.address, distances_[*relocation.value]);
        }
        const auto instruction = decode(bits_at(relocation.address), xlen_);
        return instruction && latest_.contains(instruction->rs1) &&
               set_lower(relocation.address, latest_[instruction->rs1]);
    }

    Address add_got_entry(Address value) {
        loader_.write_number(got_, value, xlen_ / 8);
        return std::exchange(got_, got_ + xlen_ / 8);
    }

    /// A word that is missing stays so.
    bool add_to_word(Address place, std::uint64_t value) {
        const auto word = loader_.read_number(place, 4);
        return !word || loader_.write_number(place, *word + value, 4);
    }

    native::Loader& loader_;
    unsigned xlen_;
    Address got_;
    std::map<Address, std::uint64_t> distances_; ///< By the address of the auipc.
    std::map<unsigned, std::uint64_t> latest_;   ///< The same, by its register.
};

} // namespace

std::string_view InstructionSet::dynamic_relocation_name(unsigned type) const {
    switch (type) {
    case R_RISCV_NONE: return "R_RISCV_NONE";
    case R_RISCV_32: return "R_RISCV_32";
    case R_RISCV_64: return "R_RISCV_64";
    case R_RISCV_RELATIVE: return "R_RISCV_RELATIVE";
    case R_RISCV_COPY: return "R_RISCV_COPY";
    case R_RISCV_JUMP_SLOT: return "R_RISCV_JUMP_SLOT";
    default: return {};
    }
}

std::vector<ObjectRelocation> InstructionSet::relocate(std::span<const ObjectRelocation> relocations,
                                                       native::Loader& loader) const {
    const auto needs_entry = [](const ObjectRelocation& each) { return each.type.ends_with("GOT_HI20"); };
    Linker linker(loader, xlen(), std::ranges::count_if(relocations, needs_entry));
    std::vector<ObjectRelocation> failed;
    for (const ObjectRelocation& relocation : relocations) {
        if (!linker.apply(relocation)) failed.push_back(relocation);
    }
    return failed;
}

} // namespace stackglass::riscv
