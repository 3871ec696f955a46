#include "riscv/assembler/spellings.hpp"

#include "native/assembler/operands.hpp"

#include <algorithm>
#include <map>

namespace stackglass::riscv {
namespace {

using namespace std::string_view_literals;
using native::assembler::Operands;
using Condition = Spelling::Condition;
using Method = Spelling::Method;
using Source = Argument::Source;

struct Row {
    std::string_view name, slots, steps;
    Method method;
    Condition condition;
};

constexpr Row rows[] = {
#define PSEUDO(name, slots, steps, method, condition) {name, slots, steps, Method::method, Condition::condition},
#include "riscv/assembler/pseudo_instructions.def"
};

Slot slot_of(const Definition& definition, const Operand& operand) {
    switch (operand.kind) {
    case Operand::Kind::integer_register: return Slot::integer_register;
    case Operand::Kind::float_register: return Slot::float_register;
    case Operand::Kind::offset: return Slot::offset;
    case Operand::Kind::base: return Slot::base;
    case Operand::Kind::csr: return Slot::csr;
    case Operand::Kind::rounding: return Slot::rounding;
    case Operand::Kind::fence_set: return Slot::fence_set;
    case Operand::Kind::target:
        if (definition.opcode != Opcode::jal) return Slot::branch_target;
        return definition.name == "c.j" ? Slot::jump_target : Slot::call_target;
    default: return Slot::number;
    }
}

Argument argument_of(std::string_view word) {
    constexpr std::pair<std::string_view, Source> parts[] = {
        {"%hi", Source::high}, {"%lo", Source::low}, {"%pchi", Source::pc_high}, {"%pclo", Source::pc_low}};
    for (const auto& [name, source] : parts) {
        if (word == name) return {source};
    }
    if (word.starts_with('$')) return {Source::operand, word[1] - '0'};
    if (const auto number = register_number(word)) return {Source::literal, static_cast<std::int32_t>(*number)};
    return {Source::literal, std::stoi(std::string(word), nullptr, 0)};
}

/// `load` is the mnemonic for which the word "load" stands.
Spelling spelling_of(const Row& row, std::string_view load) {
    Spelling spelling{std::string(row.slots), {}, row.method, row.condition};
    for (Operands text(row.steps); !text.at_end(); text.accept(";")) {
        const std::string_view name = text.take_word();
        Step& step = spelling.steps.emplace_back(*find_definition(name == "load" ? load : name));
        while (!text.at_end() && !text.rest().starts_with(';')) {
            step.arguments.push_back(argument_of(text.take(text.rest().find_first_of(" ;"))));
        }
    }
    return spelling;
}

/// `lw t0, name`, `sw t0, name, t1`, RARS's forms of these with a number for an address, and Ripes's `lw t0 4 sp`.
void add_address_forms(const Definition& definition, std::vector<Spelling>& spellings) {
    const std::string data = spellings.front().slots.substr(0, 1);
    const auto add = [&](const std::string& slots, std::string_view steps) {
        spellings.push_back(spelling_of({{}, data + slots, steps, Method::uncompressed}, definition.name));
    };
    add("s", "load $0 $1 zero");
    add("sx", "load $0 $1 $2");
    if (data == "x" && definition.operands()[0].slots == Operand::rd) {
        add("a", "auipc $0 %pchi; load $0 %pclo $0");
        add("k", "lui $0 %hi; load $0 %lo $0");
    }
    add("ax", "auipc $2 %pchi; load $0 %pclo $2");
    add("kx", "lui $2 %hi; load $0 %lo $2");
}

using Table = std::map<std::string, std::vector<Spelling>, std::less<>>;

Table build_table(std::string_view pointer_load) {
    Table table;
    for (const Definition& definition : definitions()) {
        for (const std::string_view suffix : std::span(ordering_suffixes).first(definition.form->ordered ? 4 : 1)) {
            const std::string name = std::string(definition.name).append(suffix);
            table[name].push_back(riscv::spelling_of(*find_definition(name)));
        }
        std::vector<Spelling>& spellings = table[std::string(definition.name)];
        if (spellings[0].slots.ends_with("ob") && definition.length == 4 && definition.opcode != Opcode::jalr) {
            add_address_forms(definition, spellings);
        }
    }
    for (const Row& row : rows) table[std::string(row.name)].push_back(spelling_of(row, pointer_load));
    return table;
}

const Table& table_for(unsigned xlen) {
    if (xlen == 32) {
        static const Table narrow = build_table("lw");
        return narrow;
    }
    static const Table wide = build_table("ld");
    return wide;
}

std::string_view sample_of(Slot slot) {
    switch (slot) {
    case Slot::integer_register:
    case Slot::any_register: return "a";
    case Slot::float_register: return "fa";
    case Slot::base: return "(sp)";
    case Slot::csr: return "fcsr";
    case Slot::fence_set: return "rw";
    default: return "tjcaGH"sv.contains(static_cast<char>(slot)) ? "label" : "8";
    }
}

} // namespace

std::span<const Spelling> spellings_of(std::string_view mnemonic, unsigned xlen) {
    const auto found = table_for(xlen).find(mnemonic);
    return found == table_for(xlen).end() ? std::span<const Spelling>() : found->second;
}

void offer_mnemonics(listing::Suggestion& suggestion) {
    constexpr std::pair<std::string_view, std::string_view> habits[] = {
        {"syscall", "ecall"}, {"subi", "addi"}, {"inc", "addi"}, {"dec", "addi"}, {"return", "ret"},
        {"addiu", "addi"},    {"jmp", "j"},     {"goto", "j"},   {"mod", "rem"}};
    for (const auto& [habit, meant] : habits) suggestion.consider_synonym(habit, meant);
    // Of equally close names the first wins, so the commonest come first.
    for (const std::string_view name : {"add", "addi", "mv", "li", "lw", "sw", "la", "j", "ret"})
        suggestion.consider(name);
    for (const Definition& definition : definitions()) suggestion.consider(definition.name);
    for (const Row& row : rows) suggestion.consider(row.name);
}

Spelling spelling_of(const Definition& definition) {
    Spelling spelling{.steps = {{definition}}};
    for (const Operand& operand : definition.operands()) {
        if (operand.kind == Operand::Kind::base && !spelling.slots.ends_with('o')) spelling.slots += 'z';
        spelling.steps[0].arguments.push_back({Source::operand, static_cast<std::int32_t>(spelling.slots.size())});
        spelling.slots += static_cast<char>(slot_of(definition, operand));
    }
    return spelling;
}

bool is_unsupported(std::string_view mnemonic) {
    constexpr std::string_view names =
        " mret sret uret dret mnret wfi andn orn xnor clz clzw ctz ctzw cpop cpopw max maxu min minu rol rolw ror rori"
        " roriw rorw orc.b rev8 brev8 zip unzip pack packh packw xperm4 xperm8 clmul clmulh clmulr bclr bclri bext"
        " bexti binv binvi bset bseti flh fsh flq fsq c.lbu c.lhu c.lh c.sb c.sh c.not c.mul la.tls.gd lpad ";
    constexpr std::array families{"sfence."sv,  "sinval."sv, "hfence."sv, "hinval."sv, "hlv"sv,    "hsv."sv,
                                  "sh1add"sv,   "sh2add"sv,  "sh3add"sv,  "czero."sv,  "cbo."sv,   "prefetch."sv,
                                  "cm."sv,      "th."sv,     "aes"sv,     "sha256"sv,  "sha512"sv, "sm3p"sv,
                                  "sm4"sv,      "amocas."sv, "wrs."sv,    "ntl."sv,    "mop."sv,   "vset"sv,
                                  "fli."sv,     "fminm."sv,  "fmaxm."sv,  "fround"sv,  "fleq."sv,  "fltq."sv,
                                  "fcvtmod."sv, "fmvh."sv,   "fmvp."sv,   "c.zext."sv, "c.sext."sv};
    const std::string parts = std::string(mnemonic) + '.';
    const bool is_vector = mnemonic.starts_with('v') && mnemonic.contains('.');
    const bool has_other_size =
        (mnemonic.starts_with('f') || mnemonic.starts_with("amo")) &&
        (parts.contains(".h.") || parts.contains(".q.") || parts.contains(".b.") || parts.contains(".bf16."));
    return is_vector || has_other_size || mnemonic.ends_with(".uw") ||
           names.contains(' ' + std::string(mnemonic) + ' ') ||
           std::ranges::any_of(families, [&](std::string_view family) { return mnemonic.starts_with(family); });
}

std::string example_of(std::string_view mnemonic, const Spelling& spelling) {
    std::string text(mnemonic);
    char next_register = '0';
    for (const char letter : spelling.slots) {
        const auto slot = static_cast<Slot>(letter);
        if (slot == Slot::rounding || slot == Slot::zero_offset) continue;
        if (slot != Slot::base || spelling.slots.contains('z')) text += text == mnemonic ? " " : ", ";
        text += sample_of(slot);
        if (text.ends_with('a')) text += next_register++;
    }
    return text;
}

} // namespace stackglass::riscv
