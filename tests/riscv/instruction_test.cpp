#include "riscv/instruction.hpp"
#include "support/workspace.hpp"

#include <algorithm>
#include <cstring>
#include <gmock/gmock.h>
#include <random>
#include <sstream>

namespace stackglass::riscv {
namespace {

using ::testing::HasSubstr;

std::vector<std::uint32_t> all_compressed() {
    std::vector<std::uint32_t> encodings;
    for (std::uint32_t bits = 0; bits <= 0xffff; ++bits) {
        if (length_of(bits) == 2) encodings.push_back(bits);
    }
    return encodings;
}

/// Each row with random operands, and each of those again with one bit wrong.
std::vector<std::uint32_t> sampled_words() {
    std::mt19937 random(1);
    std::vector<std::uint32_t> encodings;
    for (const Definition& row : definitions()) {
        for (unsigned sample = 0; row.length == 4 && sample < 120; ++sample) {
            std::uint32_t sparse = random();
            if (sample % 2) sparse &= random();
            encodings.push_back(row.match | (sparse & ~row.mask));
            const std::uint32_t wrong = encodings.back() ^ 4U << sample % 30;
            // Five low ones would announce a longer instruction.
            if ((wrong & 0x1f) != 0x1f) encodings.push_back(wrong);
        }
    }
    return encodings;
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    return text;
}

class Width : public ::testing::TestWithParam<unsigned> {
protected:
    const unsigned xlen = GetParam();
    const std::string bits_name = std::to_string(xlen);
    testing::Workspace workspace;

    std::vector<std::string> objdump(const std::vector<std::uint32_t>& encodings) {
        std::string bytes;
        for (const std::uint32_t& bits : encodings) bytes.append(reinterpret_cast<const char*>(&bits), length_of(bits));
        workspace.write("code", bytes);
        std::istringstream dump(
            workspace.shell("riscv64-linux-gnu-objdump -Dz -b binary -M no-aliases -m riscv:rv" + bits_name +
                            " --adjust-vma=0x200000 code | grep -P '^ +[0-9a-f]+:' | cut -f3- | cut -d'#' -f1"));
        std::vector<std::string> lines;
        for (std::string line; std::getline(dump, line);) lines.push_back(without_spaces(line));
        return lines;
    }

    /// Where binutils 2.40 and the manual part ways, and the privileged instructions, which are not ours.
    bool is_known_difference(std::uint32_t bits, const std::string& ours, const std::string& theirs) const {
        const auto instruction = decode(bits, xlen);
        if (!instruction) {
            const auto wider = decode(bits, 64);
            const bool shifts_too_far =
                xlen == 32 && wider && wider->immediate >= 32 && theirs.contains("i") && theirs.contains(",0x");
            const bool is_privileged = (bits & 0x707f) == 0x73;
            return shifts_too_far || is_privileged || theirs == "c.unimp" || theirs == "c.addi16spsp,0" ||
                   theirs.ends_with("unknown");
        }
        const auto operands = definition_of(instruction->opcode).operands();
        const bool names_other_csr = std::ranges::contains(operands, Operand::Kind::csr, &Operand::kind) &&
                                     (ours.contains(",0x") || theirs.contains(",0x"));
        const bool rounds_exact = !operands.empty() && operands.back().kind == Operand::Kind::rounding &&
                                  operands.back().if_omitted == 0 && instruction->rounding != 0;
        const bool is_empty_fence = instruction->opcode == Opcode::fence && theirs.contains("unknown");
        return names_other_csr || rounds_exact || is_empty_fence ||
               (ours.ends_with(",0x0") && theirs.substr(6, 2) == "64");
    }

    void expect_printed_as_objdump_does(const std::vector<std::uint32_t>& encodings) {
        const std::vector<std::string> expected = objdump(encodings);
        ASSERT_EQ(expected.size(), encodings.size());
        std::uint64_t address = 0x200000;
        std::size_t excused = 0;
        for (std::size_t index = 0; index < encodings.size(); address += length_of(encodings[index++])) {
            const std::string ours = without_spaces(print(encodings[index], address, xlen));
            if (ours == expected[index]) continue;
            ASSERT_TRUE(is_known_difference(encodings[index], ours, expected[index]))
                << hex(encodings[index]) << ": " << ours << " against " << expected[index];
            ++excused;
        }
        EXPECT_LT(excused, encodings.size() / 10);
    }
};

TEST_P(Width, NoTwoRowsShareAnEncoding) {
    for (const Definition& row : definitions()) {
        EXPECT_EQ(row.match & ~row.mask, 0U) << row.name;
        for (const Definition& other : definitions()) {
            if (&row == &other || row.length != 4) continue;
            EXPECT_NE((row.match ^ other.match) & row.mask & other.mask, 0U) << row.name << " and " << other.name;
        }
    }
    for (const std::uint32_t bits : all_compressed()) {
        ASSERT_LE(std::ranges::count_if(definitions(), [&](const Definition& row) { return row.matches(bits, xlen); }),
                  1)
            << hex(bits);
    }
}

TEST_P(Width, EncodingUndoesDecoding) {
    for (const std::uint32_t bits : sampled_words()) {
        if (const auto instruction = decode(bits, xlen)) ASSERT_EQ(encode(*instruction, xlen).value(), bits);
    }
    for (const std::uint32_t bits : all_compressed()) {
        const Definition* row = identify(bits, xlen);
        if (!row) continue;
        ASSERT_EQ(encode(*row, operand_values(*row, bits), xlen).value(), bits);
        Instruction expanded = decode(encode(*decode(bits, xlen), xlen).value(), xlen).value();
        expanded.length = 2;
        ASSERT_EQ(expanded, decode(bits, xlen)) << hex(bits);
    }
}

TEST_P(Width, PrintsEveryCompressedEncodingAsObjdumpDoes) {
    expect_printed_as_objdump_does(all_compressed());
}

TEST_P(Width, PrintsSampledWordsAsObjdumpDoes) {
    expect_printed_as_objdump_does(sampled_words());
}

TEST_P(Width, CompressesAsGnuAsDoes) {
    std::vector<Instruction> instructions;
    std::string source;
    const auto add = [&](Instruction instruction) {
        const auto bits = encode(instruction, xlen);
        // GNU as compresses jumps only when they are written as j, jr and ret.
        if (!bits || instruction.opcode == Opcode::jal || instruction.opcode == Opcode::jalr) return;
        if (instruction.opcode == Opcode::beq || instruction.opcode == Opcode::bne) return;
        instructions.push_back(*decode(*bits, xlen));
        source += print(*bits, 0, xlen) + "\n";
    };
    for (const std::uint32_t bits : all_compressed()) {
        auto instruction = decode(bits, xlen);
        if (!instruction) continue;
        add(*instruction);
        std::swap(instruction->rs1, instruction->rs2);
        if (bits % 7 == 0) add(*instruction);
    }
    workspace.write("code.s", source);
    workspace.shell("riscv64-linux-gnu-as -march=rv" + bits_name +
                    "gc code.s && riscv64-linux-gnu-objcopy -O binary a.out code");
    const std::string code = workspace.read("code") + std::string(2, '\0');
    for (std::size_t at = 0; const Instruction& instruction : instructions) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &code.at(at), length_of(code.at(at)));
        const auto ours = compress(instruction, xlen);
        ASSERT_EQ(ours ? *ours : encode(instruction, xlen).value(), bits)
            << print(encode(instruction, xlen).value(), 0, xlen);
        at += length_of(bits);
    }
}

INSTANTIATE_TEST_SUITE_P(Instruction, Width, ::testing::Values(32U, 64U));

std::string complaint(std::string_view name, const std::vector<std::int64_t>& values, unsigned xlen = 32) {
    return translate(encode(find_definition(name).value(), values, xlen).error().message);
}

TEST(Instruction, SaysWhatWouldFit) {
    EXPECT_THAT(complaint("addi", {1, 1, 2048}), HasSubstr("-2048 to 2047"));
    EXPECT_THAT(complaint("addi", {1, 1, std::int64_t{1} << 32}), HasSubstr("-2048 to 2047"));
    EXPECT_THAT(complaint("slli", {1, 1, 32}), HasSubstr("0 to 31"));
    EXPECT_THAT(complaint("beq", {1, 1, 4096}), HasSubstr("-4096 to 4094"));
    EXPECT_THAT(complaint("beq", {1, 1, 3}), HasSubstr("multiple of 2"));
    EXPECT_THAT(complaint("lui", {1, -1}), HasSubstr("0xfffff"));
    EXPECT_THAT(complaint("ld", {1, 0, 2}), HasSubstr("only on RV64"));
    EXPECT_THAT(complaint("fadd.s", {32, 10, 33}), HasSubstr("floating-point register"));
    EXPECT_THAT(complaint("c.lw", {5, 0, 8}), HasSubstr("x8 to x15"));
    EXPECT_THAT(complaint("c.lwsp", {5, 0, 8}), HasSubstr("needs sp"));
}

TEST(Instruction, FindsNames) {
    EXPECT_EQ(find_definition("lr.w.aq").value().match, 0x1400202fU);
    EXPECT_FALSE(find_definition("add.aq"));
    EXPECT_EQ(register_number("fp"), register_number("x8"));
    EXPECT_EQ(register_number("f10"), register_number("fa0"));
    for (const char* name : {"", "x", "x32", "x01", "x-1", "pc", "f"}) EXPECT_FALSE(register_number(name)) << name;
}

} // namespace
} // namespace stackglass::riscv
