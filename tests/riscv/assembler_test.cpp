// The assembler's bytes against those of GNU as and ld.
#include "native/library/data.hpp"
#include "riscv/assembler/reader.hpp"
#include "riscv/assembler/spellings.hpp"
#include "support/assembly.hpp"
#include "support/operands.hpp"
#include "support/workspace.hpp"

#include <algorithm>
#include <cstring>
#include <gtest/gtest.h>
#include <iterator>
#include <set>
#include <sstream>

namespace stackglass::testing {
namespace {

using riscv::Slot;

class AgainstGnu : public ::testing::TestWithParam<unsigned> {
protected:
    static unsigned xlen() { return GetParam(); }

    static auto setup_for(std::string text) {
        auto setup = setup_of(std::move(text));
        setup.machine = "rv" + std::to_string(xlen());
        setup.assume["environment"] = "linux";
        return setup;
    }

    std::string gnu_as() const {
        return std::string("riscv64-linux-gnu-as -mno-relax -o p.o p.s ") + "-march=rv" + std::to_string(xlen()) +
               extensions + (xlen() == 32 ? " -mabi=ilp32d" : "");
    }

    /// Puts GNU's sections and undefined symbols where ours are.
    static std::string linker_script(const native::Image& image) {
        std::string script = "SECTIONS {\n";
        for (const auto& [name, inputs] :
             std::map<std::string, std::string>{{".text", ".text .text.*"},
                                                {".rodata", ".rodata .rodata.* .srodata .srodata.* .data.rel.ro*"},
                                                {".data", ".data .data.rel .data.rel.local .sdata"},
                                                {".bss", ".bss .sbss"}}) {
            const auto ours = std::ranges::find(image.sections, name, &native::Section::name);
            if (ours != image.sections.end()) script += name + " " + hex(ours->begin) + " : { *(" + inputs + ") }\n";
        }
        script += "/DISCARD/ : { *(.eh_frame) } }\n";
        for (const native::Import& import : image.imports) script += import.name + " = " + hex(import.address) + ";\n";
        for (const char* name : {"stdin", "stdout", "stderr"}) {
            script += std::string(name) + " = " + hex(image.library_data + *native::library_data_offset(name)) + ";\n";
        }
        return script;
    }

    void expect_same_bytes(const std::string& text) const {
        const auto program = assembled(setup_for(text));
        EXPECT_EQ(lines_of(program->warnings), "");
        workspace.write("p.s", text);
        workspace.write("p.ld", linker_script(program->image));
        workspace.shell(gnu_as() +
                        " && riscv64-linux-gnu-ld --no-relax --no-warn-rwx-segments -T p.ld p.o -o p.elf -m elf" +
                        std::to_string(xlen()) + "lriscv");
        for (const native::Section& section : program->image.sections) {
            if (section.bookkeeping || section.kind > SegmentKind::data) continue;
            std::string theirs =
                workspace.shell("riscv64-linux-gnu-objcopy -O binary -j " + section.name + " p.elf p.bin && cat p.bin");
            std::string ours(reinterpret_cast<const char*>(section.bytes.data()), section.bytes.size());
            ours.resize(section.size());
            // GNU as pads the end of a code section to its alignment.
            if (section.kind == SegmentKind::text) theirs.resize(ours.size());
            const Address address = section.begin + (std::ranges::mismatch(ours, theirs).in1 - ours.begin());
            const auto entry = std::ranges::upper_bound(program->code, address, {}, &CodeEntry::address) - 1;
            ASSERT_TRUE(ours == theirs) << section.name << " differs at " << hex(address)
                                        << ", in or after: " << program->files[0].lines[entry->listing.line - 1].text;
        }
    }

    /// Of `lines`, those that GNU as takes after `header`, which is one line.
    std::vector<std::string> accepted_by_gnu(const std::string& header, const std::vector<std::string>& lines) const {
        std::string text = header;
        for (const std::string& line : lines) text += line + '\n';
        workspace.write("p.s", text);
        std::istringstream refusals(workspace.shell(gnu_as() + " 2>&1 | grep Error | cut -d: -f2 || true"));
        const std::set<std::size_t> refused(std::istream_iterator<std::size_t>(refusals), {});
        std::vector<std::string> accepted;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            if (!refused.contains(index + 2)) accepted.push_back(lines[index]);
        }
        return accepted;
    }

    Workspace workspace;
    std::string extensions = "g";
};

class SeededLines {
public:
    explicit SeededLines(unsigned xlen) : xlen_(xlen) {}

    std::vector<std::string> of_every_spelling(unsigned copies) {
        std::set<std::string> mnemonics{"lr.w.aq", "sc.w.rl", "amoadd.w.aqrl", "amomaxu.d.aq"};
        for (const riscv::Definition& definition : riscv::definitions()) mnemonics.emplace(definition.name);
#define PSEUDO(name, ...) mnemonics.emplace(name);
#include "riscv/assembler/pseudo_instructions.def"
        std::vector<std::string> lines;
        for (const std::string& mnemonic : mnemonics) {
            for (const riscv::Spelling& spelling : riscv::spellings_of(mnemonic, xlen_)) {
                // The order of the table's slots is each linker's own.
                if (spelling.slots.find_first_of("GHT") != std::string::npos) continue;
                for (unsigned copy = 0; copy < copies; ++copy) lines.push_back(line(mnemonic, spelling));
            }
        }
        return lines;
    }

private:
    std::string line(const std::string& mnemonic, const riscv::Spelling& spelling) {
        std::string text = "1: " + mnemonic;
        for (std::size_t index = 0; index < spelling.slots.size(); ++index) {
            const auto slot = static_cast<Slot>(spelling.slots[index]);
            if (slot == Slot::rounding && random_.below(2) == 0) break;
            text += (index == 0 ? " " : slot == Slot::base ? "" : ", ") + operand(slot);
        }
        return text;
    }

    std::string one_of(std::initializer_list<const char*> words) { return words.begin()[random_.below(words.size())]; }
    std::string number(unsigned width) { return std::to_string(static_cast<std::int64_t>(random_.integer(width))); }

    /// Mostly those that compressed instructions can name, and often the same one again.
    std::string register_name(unsigned first) {
        const unsigned pick = random_.below(8);
        if (pick > 2)
            last_register_ = pick == 3 ? random_.below(3) : pick == 4 ? random_.below(32) : 8 + random_.below(8);
        return std::string(riscv::register_name(first + last_register_));
    }

    std::string operand(Slot slot) {
        switch (slot) {
        case Slot::integer_register: return register_name(0);
        case Slot::float_register: return register_name(32);
        case Slot::base: return '(' + (random_.below(3) == 0 ? "sp" : register_name(0)) + ')';
        case Slot::zero_offset: return one_of({"", "0"});
        case Slot::offset: return random_.below(2) == 0 ? std::to_string(4 * random_.below(40)) : number(12);
        case Slot::number:
            return random_.below(4) == 0 ? std::to_string(16 * random_.below(8))
                                         : number(random_.below(2) == 0 ? 6 : 13);
        case Slot::value: return number(xlen_ - 1 + random_.below(2));
        case Slot::constant:
        case Slot::small_constant: return number(31);
        case Slot::address: return "variable+" + number(16);
        case Slot::csr: return one_of({"fcsr", "frm", "fflags", "cycle", "0x340"});
        case Slot::rounding: return one_of({"rne", "rtz", "rdn", "rup", "rmm", "dyn"});
        case Slot::fence_set: return one_of({"r", "w", "rw", "io", "iorw"});
        default: return one_of({"1b", "1f"});
        }
    }

    unsigned xlen_;
    Operands random_{xlen_};
    unsigned last_register_ = 8;
};

TEST_P(AgainstGnu, EverySpellingWithSeededOperands) {
    std::set<std::string> compared;
    for (const std::string option : {"norvc", "rvc"}) {
        const std::string header = ".data; variable: .word 1; .text; .option " + option + '\n';
        std::string text = header;
        std::vector<std::string> lines = SeededLines(xlen()).of_every_spelling(24);
        lines.insert(lines.end(), {"1: c.addi4spn s1, sp, 1020", "1: c.addi16sp sp, -512", "1: nop"});
        for (const std::string& line : accepted_by_gnu(header, lines)) {
            // These do nothing, and GNU as compresses them differently.
            if (line.starts_with("1: li zero") || (line.starts_with("1: add ") && line.ends_with(" 0"))) continue;
            // GNU as cuts a wide constant down where we refuse it.
            if (refusal_of(setup_for(header + line + "\n1:")).contains("32-bit register")) continue;
            text += line + '\n';
            compared.insert(line.substr(3, line.find(' ', 3) - 3));
        }
        expect_same_bytes(text);
    }
    for (const riscv::Definition& definition : riscv::definitions()) {
        EXPECT_TRUE(!definition.exists_on(xlen()) || compared.contains(std::string(definition.name)))
            << definition.name;
    }
}

TEST_P(AgainstGnu, RefusesTheImmediatesThatItRefuses) {
    std::vector<std::string> lines;
    for (const char* start :
         {"addi a0, a1, ", "slli a0, a1, ", "csrrwi a0, frm, ", "c.addi a0, ", "c.addi16sp sp, ", "c.lui a0, "}) {
        for (const int value : {-2049, -2048, -513, -512, -33, -32, 1, 31, 32, 63, 64, 496, 512, 2047, 2048}) {
            lines.push_back(start + std::to_string(value));
        }
    }
    const std::string header = ".text; .option rvc\n";
    const std::vector<std::string> accepted = accepted_by_gnu(header, lines);
    for (const std::string& line : lines) {
        if (line == "c.lui a0, -32") continue; // We take a negative upper immediate, as RARS does.
        EXPECT_EQ(refusal_of(setup_for(header + line)).empty(), std::ranges::contains(accepted, line)) << line;
    }
}

TEST_P(AgainstGnu, DirectivesMacrosAndExpressions) {
    expect_same_bytes(read_file("tests/programs/riscv/assembler/directives.s"));
}

TEST_P(AgainstGnu, BranchesAroundTheEdgesOfTheirReach) {
    for (const std::string option : {"norvc", "rvc"}) {
        std::string text = ".text\n.option " + option + '\n';
        // Where a forward branch reaches only if it is itself short, GNU as keeps it long, so those gaps are left out.
        for (const int gap : {240, 254, 256, 2036, 2046, 2048, 4084, 4094, 4096}) {
            for (const std::string jump : {"beqz a0, ", "bltu t0, t1, ", "j "}) {
                const std::string space = "\n.space " + std::to_string(gap) + '\n';
                text += jump + "1f" + space + "1: nop" + space + jump + "1b\n";
            }
        }
        expect_same_bytes(text);
    }
}

TEST_P(AgainstGnu, CompilerListings) {
    extensions = "gc";
    const std::string width = xlen() == 32 ? "-march=rv32gc -mabi=ilp32d" : "";
    workspace.shell("mkdir gnu && : > gnu/stubs-ilp32d.h");
    const std::vector<std::string> levels{"-O0", "-O1 -g", "-O2 -mcmodel=medany -mexplicit-relocs", "-Os"};
    std::size_t turn = xlen() / 32;
    for (const char* name : {"bst_traversal", "float_bits_union", "grade_report_qsort", "tiny_stack_machine"}) {
        SCOPED_TRACE(name);
        workspace.write("p.c", read_file(std::string("tests/programs/c/") + name + ".c"));
        // Without merging, the linker leaves literals where the assembler put them.
        expect_same_bytes(workspace.shell("riscv64-linux-gnu-gcc -I. -fno-pic -fno-merge-constants -S p.c -o - " +
                                          width + ' ' + levels[turn++ % levels.size()]));
    }
}

TEST_P(AgainstGnu, LinesOfObjdump) {
    workspace.write("p.s",
                    "1: addi sp, sp, -48; beqz a0, 1b; jal 2f; li a5, 7; lui a0, 0x12; slli a0, a0, 3; fmv.d fa0, fa1\n"
                    ".option rvc; 2: j 1b; bnez a5, 2b; addi sp, sp, -48; sw a0, 4(sp); mv a0, a1; ret\n");
    std::istringstream dump(
        workspace.shell(gnu_as() + " && riscv64-linux-gnu-objdump -d p.o | grep -P '^ +[0-9a-f]+:'"));
    unsigned count = 0;
    for (std::string address, bits, text; dump >> address >> bits && std::getline(dump, text); ++count) {
        const auto bytes = riscv::assemble_instruction(text, std::stoul(address, nullptr, 16), bits.size() / 2, xlen());
        ASSERT_TRUE(bytes) << text << translate(bytes.error());
        std::uint32_t ours = 0;
        std::memcpy(&ours, bytes->data(), bytes->size());
        EXPECT_EQ(ours, std::stoul(bits, nullptr, 16)) << text;
    }
    EXPECT_EQ(count, 13U);
}

INSTANTIATE_TEST_SUITE_P(BothWidths, AgainstGnu, ::testing::Values(32U, 64U));

} // namespace
} // namespace stackglass::testing
