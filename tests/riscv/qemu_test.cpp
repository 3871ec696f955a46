// Random instruction sequences, run here and under qemu-user.
//
// One executable holds all the sequences. Each has a slot of memory: a window for its loads and stores, the registers
// that it starts and ends with, and a log of results on the way. The program ends by writing out all the slots.
#include "riscv/instruction.hpp"
#include "riscv/program.hpp"
#include "riscv/registers.hpp"
#include "session/session.hpp"
#include "support/operands.hpp"
#include "support/workspace.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <set>

namespace stackglass::riscv {
namespace {

using Kind = Operand::Kind;
using Code = std::vector<std::uint32_t>;

constexpr unsigned sequence_count = 2500;

// Offsets in a slot. gp points to the middle of the window, which for every other slot is a page boundary.
constexpr int slot_size = 2048, window_size = 128, registers_at = window_size, fcsr_at = registers_at + 64 * 8;
constexpr int log_at = fcsr_at + 8, gp_at = window_size / 2;

// Sequences leave these alone.
constexpr int log_pointer = reg::tp, outer_counter = 31, inner_counter = 30;
constexpr int fflags = 1, frm = 2, fcsr = 3;

bool is_reserved(unsigned number) {
    return number == reg::gp || number == log_pointer || number == outer_counter || number == inner_counter;
}

Code operator+(Code first, const Code& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

int size_of(const Code& code) {
    int size = 0;
    for (const std::uint32_t bits : code) size += static_cast<int>(length_of(bits));
    return size;
}

/// The rows that a sequence can run: all of the width's, but those that leave the program.
std::vector<const Definition*> runnable(unsigned xlen) {
    std::vector<const Definition*> rows;
    for (const Definition& row : definitions())
        if (row.exists_on(xlen) && row.opcode != Opcode::ecall && row.opcode != Opcode::ebreak) rows.push_back(&row);
    return rows;
}

/// An instruction whose operands can still be changed.
struct Draft {
    const Definition* row;
    OperandValues values{};

    std::int64_t* find(Kind kind) {
        const auto operands = row->operands();
        const auto found = std::ranges::find(operands, kind, &Operand::kind);
        return found == operands.end() ? nullptr : &values[found - operands.begin()];
    }
};

class Generator {
public:
    Generator(unsigned xlen, std::uint64_t seed) : xlen_(xlen), operands_(seed), rows_(runnable(xlen)) {}

    /// A sequence runs twice, so its second round starts from the results of its first.
    Code sequence() {
        choose_style();
        Code body;
        for (unsigned count = 4 + below(9); count > 0; --count) body = body + group(true);
        return loop(outer_counter, 2, body);
    }

    /// For the last sequence.
    std::string slot() {
        std::string bytes(slot_size, '\0');
        const auto put = [&](int at, std::uint64_t value) { std::memcpy(&bytes[at], &value, sizeof value); };
        for (int at = 0; at < window_size; at += 8) put(at, below(2) == 0 ? floating() : operands_.integer(64));
        for (int number = 0; number < 64; ++number)
            put(registers_at + 8 * number, number < 32 ? integer() : floating());
        put(fcsr_at, below(2) * below(5) << 5 | (below(3) == 0 ? below(32) : 0));
        return bytes;
    }

private:
    unsigned below(std::size_t bound) { return operands_.below(bound); }
    auto any_of(const auto& choices) { return choices[below(std::size(choices))]; }

    /// Neighbouring rows share their types, so that results stay meaningful. A sequence without a log has few
    /// registers and few kinds of instruction, which gives the runs of dependent ones that a run loop fuses.
    void choose_style() {
        logged_ = below(2) == 0;
        const std::size_t centre = !logged_ && below(2) == 0 ? 20 : below(rows_.size());
        const std::size_t spread = below(4) == 0 ? rows_.size() : 40;
        palette_.clear();
        for (int count = logged_ ? 12 : 5; count > 0; --count)
            palette_.push_back(rows_[(centre + below(spread) + 2 * rows_.size() - spread / 2) % rows_.size()]);
        const std::string_view name = rows_[centre]->name;
        singles_in_ten_ = name.contains(".s") ? 9 : name.contains(".d") ? 1 : 5;
        pool_.clear();
        for (int count = logged_ ? 24 : 4; count > 0; --count)
            pool_.push_back(below(2) == 0 ? below(32) : 8 + below(8));
    }

    std::uint64_t integer() {
        return below(3) == 0 ? static_cast<std::int32_t>(operands_.integer(32)) : operands_.integer(xlen_);
    }

    std::uint64_t floating() {
        if (below(10) >= singles_in_ten_) return operands_.floating(ieee::binary64);
        const std::uint64_t box = below(30) == 0 ? operands_.pattern(32) : 0xffff'ffff;
        return box << 32 | operands_.floating(ieee::binary32);
    }

    std::int64_t candidate(const Operand& operand) {
        const auto any_register = [&] { return below(16) == 0 ? below(32) : any_of(pool_); };
        switch (operand.kind) {
        case Kind::integer_register:
        case Kind::base: return any_register();
        case Kind::float_register: return reg::f0 + any_register();
        case Kind::rounding: return below(2) == 0 ? 7 : below(5);
        case Kind::csr: return fflags + below(3);
        case Kind::target: return 0;
        case Kind::upper: return static_cast<std::int64_t>(operands_.integer(20));
        case Kind::offset: return static_cast<std::int8_t>(operands_.integer(8)) * (1 << below(4));
        default: return static_cast<std::int16_t>(operands_.integer(12) << 4) >> 4;
        }
    }

    Draft draft(const Definition& row) {
        Draft result{&row};
        for (std::size_t index = 0; const Operand& operand : row.operands()) {
            const bool is_register = operand.kind == Kind::integer_register || operand.kind == Kind::base;
            std::int64_t& value = result.values[index++];
            do value = candidate(operand);
            while (!operand.accepts(value, xlen_) || (is_register && is_reserved(value)) ||
                   (operand.kind == Kind::base && value == reg::zero));
        }
        return result;
    }

    Code code(const Draft& draft) {
        const std::uint32_t ordering = draft.row->form->ordered ? below(4) << ordering_shift : 0;
        return {encode(*draft.row, std::span(draft.values).first(draft.row->form->count), xlen_).value() | ordering};
    }

    Code code(Opcode opcode, const OperandValues& values) { return code({&definition_of(opcode), values}); }
    Code point(std::int64_t base, std::int64_t offset) { return code(Opcode::addi, {base, reg::gp, offset}); }

    Code loop(int counter, int rounds, const Code& body) {
        const Code round = body + code(Opcode::addi, {counter, counter, -1});
        return code(Opcode::addi, {counter, 0, rounds}) + round + code(Opcode::bne, {counter, 0, -size_of(round)});
    }

    /// One instruction of the palette, with what it needs around it. Only an outer group holds others.
    Code group(bool outer) {
        if (outer && below(20) == 0) return loop(inner_counter, 2, group(false) + group(false));
        Draft chosen = draft(*any_of(palette_));
        if (chosen.find(Kind::target) || chosen.row->opcode == Opcode::jalr)
            return transfer(chosen, outer && below(4) != 0 ? group(false) : Code{});
        if (chosen.row->form->ordered) return atomic(chosen);
        if (chosen.find(Kind::base)) return access(chosen);
        return chosen.find(Kind::csr) ? code(chosen) + make_rounding_valid() + log(chosen) : code(chosen) + log(chosen);
    }

    Code transfer(Draft jump, const Code& skipped) {
        const int distance = jump.row->length + size_of(skipped);
        if (std::int64_t* target = jump.find(Kind::target)) {
            *target = distance;
            return code(jump) + skipped;
        }
        // jalr drops the lowest bit of its target.
        const std::int64_t base = jump.find(Kind::base) ? *jump.find(Kind::base) : jump.values[0];
        const std::int64_t offset = jump.find(Kind::offset) ? *jump.find(Kind::offset) : 0;
        return code(Opcode::auipc, {base, 0}) + code(Opcode::addi, {base, base, 8 + distance - offset + below(2)}) +
               code(jump) + skipped;
    }

    int in_window(unsigned alignment) { return static_cast<int>(below(window_size - 7) & -alignment) - gp_at; }

    Code access(Draft chosen) {
        const int address = in_window(below(3) == 0 ? 1 : 8);
        return point(*chosen.find(Kind::base), address - *chosen.find(Kind::offset)) + code(chosen) + log(chosen);
    }

    /// An sc may follow an lr of the same address, of another, or none. A reservation never outlives its group,
    /// since the manual lets a store to it break it or not.
    Code atomic(Draft chosen) {
        const bool is_word = chosen.row->name.ends_with(".w");
        const int address = in_window(is_word ? 4 : 8);
        Code first = point(*chosen.find(Kind::base), address) + code(chosen) + log(chosen);
        if (!chosen.row->name.starts_with("lr")) return first;
        Draft store = draft(definition_of(is_word ? Opcode::sc_w : Opcode::sc_d));
        const int target = below(4) == 0 ? address ^ ~63 : address;
        return first + point(*store.find(Kind::base), target) + code(store) + log(store);
    }

    Code make_rounding_valid() {
        if (below(2) == 0) return code(Opcode::csrrwi, {any_free_register(), frm, below(5)});
        return code(Opcode::csrrci, {any_free_register(), frm, 4});
    }

    std::int64_t any_free_register() { return draft(definition_of(Opcode::lui)).values[0]; }

    /// Records the result, so that later ones cannot hide it, and after a floating operation its flags.
    Code log(const Draft& done) {
        const auto operands = done.row->operands();
        if (!logged_ || operands.empty() || (operands[0].slots & Operand::rd) == 0) return {};
        const Opcode store = done.values[0] >= reg::f0 ? Opcode::fsd : xlen_ == 64 ? Opcode::sd : Opcode::sw;
        Code result = code(store, {done.values[0], 0, log_pointer});
        if (done.row->name.starts_with('f')) {
            const std::int64_t flags = any_free_register();
            result = result + code(below(4) == 0 ? Opcode::csrrs : Opcode::csrrw, {flags, fflags, 0}) +
                     code(Opcode::sw, {flags, 8, log_pointer});
        }
        return result + code(Opcode::addi, {log_pointer, log_pointer, 16});
    }

    unsigned xlen_;
    testing::Operands operands_;
    std::vector<const Definition*> rows_, palette_;
    std::vector<unsigned> pool_;
    bool logged_ = false;
    unsigned singles_in_ten_ = 0;
};

/// Loads or stores every register that sequences use.
std::string transfer_registers(std::string_view integer_access, std::string_view float_access) {
    std::string text;
    for (unsigned number = 1; number < 64; ++number) {
        if (is_reserved(number)) continue;
        text += std::format("{} {}, {}(gp)\n", number < reg::f0 ? integer_access : float_access, register_name(number),
                            registers_at - gp_at + 8 * number);
    }
    return text;
}

std::string assembly(const std::vector<Code>& sequences, unsigned xlen) {
    std::string text = ".option norelax\n.globl _start\n_start:\nlla gp, slots + " + std::to_string(gp_at) + "\n";
    for (const Code& sequence : sequences) {
        text += "1: auipc x31, %pcrel_hi(enter)\njalr x31, %pcrel_lo(1b)(x31)\n";
        for (const std::uint32_t bits : sequence) text += std::format(".insn {}, {:#x}\n", length_of(bits), bits);
        text += "1: auipc x31, %pcrel_hi(leave)\njalr x31, %pcrel_lo(1b)(x31)\n";
    }
    text += std::format("li a0, 1\nlla a1, slots\nli a2, {}\nli a7, 64\necall\nli a0, 0\nli a7, 93\necall\n",
                        sequences.size() * slot_size);
    text += std::format("enter:\nlw tp, {}(gp)\ncsrw {}, tp\naddi tp, gp, {}\n{}jr x31\n", fcsr_at - gp_at, fcsr,
                        log_at - gp_at, transfer_registers(xlen == 64 ? "ld" : "lw", "fld"));
    text += std::format("leave:\n{}csrr tp, {}\nsw tp, {}(gp)\nli tp, {}\nadd gp, gp, tp\njr x31\n",
                        transfer_registers(xlen == 64 ? "sd" : "sw", "fsd"), fcsr, fcsr_at - gp_at, slot_size);
    return text + std::format(".data\n.balign 4096\n.zero {}\nslots: .incbin \"slots\"\n", 4096 - gp_at);
}

/// Every sequence, and what qemu made of them.
class Trial {
public:
    explicit Trial(unsigned xlen) : xlen_(xlen) {
        Generator generator(xlen, ::testing::UnitTest::GetInstance()->random_seed() * GTEST_FLAG_GET(shuffle) + xlen);
        std::string slots;
        for (unsigned index = 0; index < sequence_count; ++index) {
            sequences_.push_back(generator.sequence());
            slots += generator.slot();
        }
        const testing::Workspace workspace;
        workspace.write("slots", slots);
        workspace.write("all.s", assembly(sequences_, xlen));
        workspace.shell(std::format("riscv64-linux-gnu-as -march=rv{0}gc all.s -o all.o && "
                                    "riscv64-linux-gnu-ld -m elf{0}lriscv all.o -o all && qemu-riscv{0} all >expected",
                                    xlen));
        setup_.files = {{"all", workspace.read("all")}};
        expected_ = workspace.read("expected");
    }

    /// Runs the program with `advance` until it stops for good, and compares every slot. Returns the digest.
    std::uint64_t check(auto advance) const {
        const Result<Launch> started = launch(setup_);
        if (!started) throw std::runtime_error(to_text(started.error().front()));
        const Launch& run = *started;
        Stop stop;
        while (!stop.blocks()) stop = advance(run);
        EXPECT_EQ(stop.reason, StopReason::finished) << translate(stop.message);
        const std::string_view actual = run.console->output();
        EXPECT_EQ(actual.size(), sequence_count * slot_size);
        const std::size_t at = std::ranges::mismatch(actual, expected_).in1 - actual.begin();
        if (at < actual.size()) ADD_FAILURE() << difference(actual, at & ~7);
        return run.machine->digest();
    }

private:
    std::string difference(std::string_view actual, std::size_t at) const {
        const auto word = [at](std::string_view bytes) {
            std::uint64_t value = 0;
            std::memcpy(&value, &bytes[at], sizeof value);
            return value;
        };
        const int offset = at % slot_size;
        const bool is_register = offset >= registers_at && offset < log_at;
        std::string text = std::format("Sequence {}, offset {} ({}): {:#x}, but qemu has {:#x}\n", at / slot_size,
                                       offset, is_register ? register_name((offset - registers_at) / 8) : "memory",
                                       word(actual), word(expected_));
        for (const std::uint32_t bits : sequences_[at / slot_size]) text += print(bits, 0, xlen_) + "\n";
        return text;
    }

    unsigned xlen_;
    std::vector<Code> sequences_;
    Setup setup_;
    std::string expected_;
};

class RandomSequences : public ::testing::TestWithParam<unsigned> {};

// With --gtest_shuffle, the seed is gtest's, so --gtest_repeat tries ever new sequences.
TEST_P(RandomSequences, EndAsUnderQemuHoweverTheyAreRun) {
    const unsigned xlen = GetParam();
    const Trial trial(xlen);

    const std::uint64_t whole = trial.check([](const Launch& run) { return run.machine->run({}); });

    testing::Operands lengths(xlen);
    const std::uint64_t sliced = trial.check([&](const Launch& run) {
        return run.machine->run({.until_step = run.machine->steps() + 1 + lengths.below(200)});
    });
    EXPECT_EQ(sliced, whole);

    StepEffects effects;
    std::set<const Definition*> executed;
    std::vector<bool> visited;
    const std::uint64_t observed = trial.check([&](const Launch& run) {
        const auto& program = static_cast<const Program&>(*run.program);
        visited.resize(program.code.size());
        const CodeEntry* entry = program.code_at(run.machine->pc());
        if (entry && !visited[entry - program.code.data()]) {
            visited[entry - program.code.data()] = true;
            executed.insert(identify(program.encoding_of(*entry), xlen));
        }
        return run.machine->observe_step(effects);
    });
    EXPECT_EQ(observed, whole);
    for (const Definition* row : runnable(xlen)) EXPECT_TRUE(executed.contains(row)) << row->name << " never ran";
}

INSTANTIATE_TEST_SUITE_P(Widths, RandomSequences, ::testing::Values(32, 64), ::testing::PrintToStringParamName());

} // namespace
} // namespace stackglass::riscv
