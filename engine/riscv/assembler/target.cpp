#include "riscv/assembler/target.hpp"

#include "riscv/assembler/insn.hpp"

namespace stackglass::riscv {

using namespace native::assembler;

namespace {

/// A smaller number is the distance of a target, as simulators and textbooks mean it.
constexpr std::int64_t least_target_address = 0x10000;

/// How far into the operands a spelling came before it failed.
std::size_t progress_of(const Problem& problem, std::string_view operands) {
    return problem.at.data() ? static_cast<std::size_t>(problem.at.data() - operands.data()) : operands.size();
}

std::int64_t distance_to(std::int64_t value, Address from, unsigned xlen) {
    const std::uint64_t distance = static_cast<std::uint64_t>(value) - from;
    return xlen == 32 ? static_cast<std::int32_t>(distance) : static_cast<std::int64_t>(distance);
}

/// These messages end by showing how the instruction is written.
Problem with_example(Problem problem, std::string example) {
    if (problem.message.key.starts_with("riscv_assembler.")) {
        problem.message.arguments.resize(2);
        problem.message.arguments.push_back(std::move(example));
    }
    return problem;
}

} // namespace

Target::Standing AssemblerTarget::standing_of(std::string_view mnemonic) const {
    if (mnemonic.starts_with('.')) return mnemonic == ".insn" ? Standing::supported : Standing::unknown;
    if (!spellings_of(mnemonic, xlen_).empty()) return Standing::supported;
    return is_unsupported(mnemonic) ? Standing::unsupported : Standing::unknown;
}

void AssemblerTarget::begin_file() {
    options_ = {};
    pushed_options_.clear();
}

bool AssemblerTarget::read_directive(std::string_view name, Operands& operands, Object&) {
    if (name != ".option" && name != ".attribute" && name != ".register_size") return false;
    const std::string_view text = operands.take(operands.rest().size());
    if (name == ".option") read_option(text);
    if (name == ".attribute" && !architecture_in(text).empty())
        options_.compressing = has_extension(architecture_in(text), 'c');
    return true;
}

/// Linker relaxation is never done, so the options about it change nothing.
void AssemblerTarget::read_option(std::string_view option) {
    if (option == "rvc" || option == "norvc") options_.compressing = option == "rvc";
    if (option == "pic" || option == "nopic") options_.pic = option == "pic";
    if (option == "push") pushed_options_.push_back(options_);
    if (option == "pop" && !pushed_options_.empty()) {
        options_ = pushed_options_.back();
        pushed_options_.pop_back();
    }
    Operands changes(option);
    if (!changes.accept("arch")) return;
    while (changes.next_operand()) {
        const std::string_view change = listing::trimmed(changes.take(changes.rest().find(',')));
        if (change == "+c" || change == "-c") options_.compressing = change == "+c";
        if (change.starts_with("rv")) options_.compressing = has_extension(change, 'c');
    }
}

bool AssemblerTarget::applies(const Spelling& spelling) const {
    switch (spelling.condition) {
    case Spelling::Condition::rv32: return xlen_ == 32;
    case Spelling::Condition::rv64: return xlen_ == 64;
    case Spelling::Condition::pic: return options_.pic;
    case Spelling::Condition::compressing: return options_.compressing;
    case Spelling::Condition::rars: return environment_ == Environment::rars;
    case Spelling::Condition::rars_or_venus:
        return environment_ == Environment::rars || environment_ == Environment::venus;
    default: return true;
    }
}

Outcome<std::uint32_t> AssemblerTarget::parse(std::string_view mnemonic, const Statement& statement, Object& object) {
    Operands start(statement.operands);
    start.accept(","); // To the simulators a comma is a space, even after the mnemonic.
    const std::span<const Spelling> spellings = mnemonic == ".insn"
                                                    ? insn_spellings_.emplace_back(read_insn_format(start, object))
                                                    : spellings_of(mnemonic, xlen_);
    std::optional<Problem> furthest;
    const Spelling* closest = nullptr;
    for (const Spelling& spelling : spellings) {
        if (!applies(spelling)) continue;
        Operands operands = start;
        Written written = match(spelling, operands, object, statement.origin);
        if (!operands.problem()) {
            written.compressing = options_.compressing;
            instructions_.push_back(written);
            return instructions_.size() - 1;
        }
        if (!furthest ||
            progress_of(*operands.problem(), statement.operands) > progress_of(*furthest, statement.operands)) {
            furthest = operands.problem();
            closest = &spelling;
        }
    }
    return std::unexpected(with_example(std::move(*furthest), example_of(mnemonic, *closest)));
}

Outcome<Encoding> AssemblerTarget::encode(std::uint32_t instruction, const Site& site, const Object& object) const {
    const Written& written = instructions_[instruction];
    const Outcome<Resolution> resolution = resolve(written, site, object);
    if (!resolution)
        return std::unexpected(Problem{resolution.error().message, written.texts[*written.expression_index]});
    return expand(written, *resolution, site.least_size, xlen_, environment_);
}

Outcome<Resolution> AssemblerTarget::resolve(const Written& written, const Site& site, const Object& object) const {
    if (written.relocation == Relocation::pc_low) {
        return distance_of_pair(written, object).transform([](std::int64_t distance) {
            return Resolution{low_part(distance)};
        });
    }
    const Outcome<Value> value = object.symbols.evaluate(written.expression);
    if (!value) return std::unexpected(value.error());
    Resolution resolution{value->number, distance_to(value->number, site.address, xlen_)};
    if (written.relocation == Relocation::high) resolution.value = high_part(value->number);
    if (written.relocation == Relocation::low) resolution.value = low_part(value->number);
    if (written.relocation == Relocation::pc_high) resolution.value = high_part(resolution.distance);
    if (written.spelling->slots.find_first_of("tjc") == std::string::npos) return resolution;

    const bool is_offset =
        value->labels == 0 && value->number < least_target_address && written.spelling->steps.size() == 1;
    if (is_offset) resolution.distance = value->number;
    const SymbolEntry* label = written.compressing ? object.symbols.base_label(written.expression) : nullptr;
    resolution.is_near =
        !label || (label->position.section == site.section && label->binding != SymbolEntry::Binding::weak);
    return resolution;
}

/// %pcrel_lo names the label of the instruction that has the %pcrel_hi.
Outcome<std::int64_t> AssemblerTarget::distance_of_pair(const Written& low, const Object& object) const {
    const std::unexpected unpaired(Problem{{"riscv_assembler.unpaired_low"}});
    const SymbolEntry* label = object.symbols.base_label(low.expression);
    if (!label) return unpaired;
    const std::vector<Fragment>& fragments = object.sections[label->position.section].fragments;
    if (label->position.fragment >= fragments.size()) return unpaired;
    const Fragment& fragment = fragments[label->position.fragment];
    if (fragment.kind != Fragment::Kind::instruction) return unpaired;
    const Written& high = instructions_[fragment.index];
    if (high.relocation != Relocation::pc_high) return unpaired;
    return object.symbols.evaluate(high.expression).transform([&](Value value) {
        return distance_to(value.number, fragment.address, xlen_);
    });
}

std::string AssemblerTarget::no_ops(std::size_t size) const {
    using namespace std::string_view_literals;
    std::string bytes(size % 2, '\0');
    if (size % 4 >= 2) bytes += "\x01\x00"sv;
    while (bytes.size() < size) bytes += "\x13\x00\x00\x00"sv;
    return bytes;
}

bool has_extension(std::string_view architecture, char letter) {
    const std::string_view letters = architecture.substr(0, architecture.find_first_of("zxs"));
    if (letter == 'c' && architecture.contains("zca")) return true;
    return letters.contains(letter) || (letters.contains('g') && std::string_view("imafd").contains(letter));
}

std::string_view architecture_in(std::string_view attribute) {
    Operands operands(attribute);
    const std::string_view tag = operands.take_word();
    operands.next_operand();
    return tag == "arch" || tag == "5" || tag == "Tag_RISCV_arch" ? unquoted(operands.rest()) : "";
}

} // namespace stackglass::riscv
