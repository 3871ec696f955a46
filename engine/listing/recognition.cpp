#include "listing/recognition.hpp"

#include "listing/spelling.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace stackglass::listing {
namespace {

/// `words` is a list with a space before and after each.
bool is_among(std::string_view word, std::string_view words) {
    for (std::size_t at = words.find(word); !word.empty() && at != std::string_view::npos;
         at = words.find(word, at + 1)) {
        if (words[at - 1] == ' ' && words[at + word.size()] == ' ') return true;
    }
    return false;
}

/// One of `letters`, then a number of one or two digits.
bool is_numbered(std::string_view word, std::string_view letters) {
    return word.size() >= 2 && word.size() <= 3 && letters.contains(word[0]) &&
           word.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

bool is_riscv_register(std::string_view word) {
    return is_numbered(word, "xatsf") || (word.starts_with('f') && is_numbered(word.substr(1), "ats")) ||
           is_among(word, " zero ra sp gp tp fp ");
}

bool is_x86_register(std::string_view word) {
    if (word.starts_with('%')) word.remove_prefix(1);
    return is_among(
        word, " eax ebx ecx edx esi edi ebp esp rax rbx rcx rdx rsi rdi rbp rsp rip ax bx cx dx ah al xmm0 xmm1 ");
}

/// A line as "operation first, second", past any label, address and bytes.
struct Shape {
    std::string_view operation, first, second;
};

Shape shape_of(std::string_view line) {
    std::array<std::string_view, 3> words;
    for (std::size_t count = 0; count < words.size() && !line.empty();) {
        const auto is_separator = [](char c) { return c == ' ' || c == '\t' || c == ',' || c == '[' || c == ']'; };
        const std::string_view word(line.begin(), std::ranges::find_if(line, is_separator));
        line.remove_prefix(std::min(word.size() + 1, line.size()));
        const bool is_number = word.find_first_not_of("0123456789abcdefx") == std::string_view::npos &&
                               word.find_first_of("0123456789") != std::string_view::npos;
        if (word.empty() || (count == 0 && (is_number || word.ends_with(':')))) continue;
        if (word[0] == '#' && count == 0) break;
        words[count] = count == 0 ? word.substr(word.rfind(':') + 1) : word;
        ++count;
    }
    return {words[0], words[1], words[2]};
}

bool is_arm(const Shape& shape) {
    const bool has_register = is_numbered(shape.first, "wr") || is_numbered(shape.second, "wr");
    const bool has_operation =
        is_among(shape.operation, " ldr str ldp stp adrp ldur stur cbz cbnz bl blr svc b.eq b.ne ");
    return has_operation || has_register ||
           (shape.operation == "mov" && is_numbered(shape.first, "x") && shape.second.starts_with('#'));
}

std::optional<Notation> machine_of(const Shape& shape, std::string_view line) {
    const std::string_view operation = shape.operation;
    if (operation.starts_with('.')) {
        if (is_among(operation, " .maxstack .locals .entrypoint .assembly ")) return Notation::cil;
        if (operation == ".limit") return Notation::jvm;
        return is_among(operation, " .intel_syntax .model ") ? Notation::x86 : Notation::directives;
    }
    if (line.starts_with("il_") || operation.starts_with("ldloc") || operation.starts_with("ldarg") ||
        operation.starts_with("ldc."))
        return Notation::cil;
    if (operation.starts_with("invoke") ||
        operation.substr(std::min<std::size_t>(1, operation.size())).starts_with("load_") ||
        operation.starts_with("iconst_") || is_among(operation, " aload iload istore bipush getstatic iadd ireturn "))
        return Notation::jvm;
    if (is_x86_register(shape.first) || is_x86_register(shape.second) || shape.second == "ptr") return Notation::x86;
    if (shape.first.starts_with('$') && !is_among(operation, " int push pushl pushq ")) return Notation::mips;
    if (is_arm(shape)) return Notation::arm;
    const bool is_call =
        is_among(operation, " ecall ebreak ret nop j jal call tail fence unimp wfi mret ") && shape.second.empty();
    if (is_call || (is_riscv_register(shape.first) && shape.second != "=")) return Notation::riscv;
    return std::nullopt;
}

std::optional<Notation> language_of(std::string_view line) {
    const auto starts = [&](std::initializer_list<std::string_view> starts_of_lines) {
        return std::ranges::any_of(starts_of_lines, [&](std::string_view start) { return line.starts_with(start); });
    };
    if (starts({"public class ", "public static ", "using system", "import ", "def ", "print("}))
        return Notation::other_source;
    const bool is_statement =
        line.ends_with(';') && (line.contains('=') || line.ends_with(");") || starts({"return", "int "}));
    const bool opens_function = line.contains(')') && (line.ends_with('{') || line.ends_with('}'));
    if (starts({"#include <", "#include<"}) || ((is_statement || opens_function) && !line.contains('#')))
        return Notation::c_source;
    return std::nullopt;
}

bool has_c_extension(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return dot != std::string_view::npos && is_among(lower_case(name.substr(dot + 1)), " c cc cpp cxx h hpp ");
}

} // namespace

Notation recognise(const Listing& listing) {
    // The start of a long text tells as much as all of it.
    constexpr unsigned enough = 400;
    std::array<unsigned, static_cast<std::size_t>(Notation::empty)> votes{};
    const auto count = [&](Notation notation) -> unsigned& { return votes[static_cast<std::size_t>(notation)]; };
    for (const Line& each : listing.lines) {
        const std::string line = lower_case(trimmed(each.code).substr(0, 200));
        const Shape shape = shape_of(std::string_view(line).substr(0, line.find(" # ")));
        std::optional<Notation> notation = language_of(line);
        if (!notation && (line.starts_with("//") || line.starts_with(';') || shape.operation.empty())) continue;
        if (!notation) notation = machine_of(shape, line);
        if (++count(notation.value_or(Notation::prose)) == enough && notation < Notation::c_source && notation) break;
    }
    if (count(Notation::c_source) > count(Notation::riscv) && has_c_extension(listing.file.name))
        return Notation::c_source;
    // Other machines have lines that could be RISC-V's ("ret", "add x0, x1, x2"), but not the other way round.
    const std::array foreign{Notation::x86, Notation::arm, Notation::mips, Notation::jvm, Notation::cil};
    const Notation likeliest = *std::ranges::max_element(foreign, {}, count);
    if (3 * count(likeliest) > count(Notation::riscv) && count(likeliest) >= count(Notation::c_source))
        return likeliest;
    for (const Notation notation :
         {Notation::riscv, Notation::other_source, Notation::c_source, Notation::directives, Notation::prose}) {
        if (count(notation) != 0) return notation;
    }
    return Notation::empty;
}

Message advice_for(Notation notation) {
    switch (notation) {
    case Notation::x86: return {"listing.x86"};
    case Notation::arm: return {"listing.arm"};
    case Notation::mips: return {"listing.mips"};
    case Notation::jvm: return {"listing.jvm"};
    case Notation::cil: return {"listing.cil"};
    case Notation::c_source: return {"listing.c_source"};
    case Notation::other_source: return {"listing.other_source"};
    case Notation::prose: return {"listing.prose"};
    default: return {"listing.empty"};
    }
}

} // namespace stackglass::listing
