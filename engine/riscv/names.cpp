// What assembly text calls registers, CSRs, rounding modes and fence sets.
#include "riscv/instruction.hpp"
#include "riscv/registers.hpp"

#include <algorithm>
#include <charconv>

namespace stackglass::riscv {
namespace {

// clang-format off
constexpr std::array<std::string_view, reg::pc + 1> register_names{
    "zero", "ra",  "sp",  "gp",  "tp",  "t0",  "t1",  "t2",  "s0",  "s1",  "a0",   "a1",   "a2",  "a3",  "a4",   "a5",
    "a6",   "a7",  "s2",  "s3",  "s4",  "s5",  "s6",  "s7",  "s8",  "s9",  "s10",  "s11",  "t3",  "t4",  "t5",   "t6",
    "ft0",  "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0",  "fa1",  "fa2", "fa3", "fa4",  "fa5",
    "fa6",  "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
    "fcsr", "pc"};
// clang-format on

struct Csr {
    std::string_view name;
    unsigned number;
};

constexpr Csr csrs[] = {
    {"ustatus", 0x000},  {"fflags", 0x001},   {"frm", 0x002},      {"fcsr", 0x003},    {"uie", 0x004},
    {"utvec", 0x005},    {"uscratch", 0x040}, {"uepc", 0x041},     {"ucause", 0x042},  {"utval", 0x043},
    {"uip", 0x044},      {"mstatus", 0x300},  {"misa", 0x301},     {"mie", 0x304},     {"mtvec", 0x305},
    {"mscratch", 0x340}, {"mepc", 0x341},     {"mcause", 0x342},   {"mtval", 0x343},   {"mip", 0x344},
    {"mcycle", 0xb00},   {"minstret", 0xb02}, {"cycle", 0xc00},    {"time", 0xc01},    {"instret", 0xc02},
    {"cycleh", 0xc80},   {"timeh", 0xc81},    {"instreth", 0xc82}, {"mhartid", 0xf14},
};

constexpr std::array<std::string_view, 8> rounding_names{"rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"};

std::optional<unsigned> index_in(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (name.empty() || found == names.end()) return std::nullopt;
    return found - names.begin();
}

/// x0 to x31 and f0 to f31.
std::optional<unsigned> numbered_register(std::string_view name) {
    if (!name.starts_with('x') && !name.starts_with('f')) return std::nullopt;
    unsigned number = 0;
    std::from_chars(name.data() + 1, name.data() + name.size(), number);
    if (number >= reg::f0 || name.substr(1) != std::to_string(number)) return std::nullopt;
    return name.starts_with('f') ? reg::f0 + number : number;
}

} // namespace

std::string_view register_name(unsigned number) {
    return register_names.at(number);
}

std::optional<unsigned> register_number(std::string_view name) {
    if (name == "fp") return reg::s0;
    return index_in(std::span(register_names).first(reg::fcsr), name).or_else([&] { return numbered_register(name); });
}

std::string_view csr_name(unsigned number) {
    const auto* found = std::ranges::find(csrs, number, &Csr::number);
    return found == std::end(csrs) ? "" : found->name;
}

std::optional<unsigned> csr_number(std::string_view name) {
    const auto* found = std::ranges::find(csrs, name, &Csr::name);
    return found == std::end(csrs) ? std::nullopt : std::optional(found->number);
}

std::string_view rounding_name(unsigned number) {
    return number < rounding_names.size() ? rounding_names[number] : "";
}

std::optional<unsigned> rounding_number(std::string_view name) {
    return index_in(rounding_names, name);
}

std::string fence_set_name(unsigned number) {
    std::string name;
    for (unsigned bit = 0; bit < 4; ++bit) {
        if (number & 8U >> bit) name += "iorw"[bit];
    }
    return name.empty() ? "0" : name;
}

std::optional<unsigned> fence_set_number(std::string_view name) {
    for (unsigned number = 0; number < 16; ++number) {
        if (fence_set_name(number) == name) return number;
    }
    return std::nullopt;
}

} // namespace stackglass::riscv
