#include "riscv/assembler/expansion.hpp"

#include "native/assembler/data_directives.hpp"
#include "riscv/registers.hpp"

#include <bit>
#include <utility>

namespace stackglass::riscv {
namespace {

using namespace native::assembler;
using Method = Spelling::Method;

class Expansion {
public:
    Expansion(const Written& written, const Resolution& resolution, std::uint64_t least_size, unsigned xlen,
              Environment environment)
        : written_(written), spelling_(*written.spelling), resolution_(resolution), least_size_(least_size),
          xlen_(xlen), is_simulator_(environment == Environment::rars || environment == Environment::venus),
          accepts_bit_patterns_(environment == Environment::ripes) {}

    Outcome<Encoding> run() && {
        encoding_.is_pseudo = spelling_.method != Method::real;
        if (spelling_.method == Method::load_constant) {
            load_constant();
        } else if (spelling_.method == Method::raw) {
            encoding_.bytes = little_endian(spelling_.steps[0].definition.match, spelling_.steps[0].definition.length);
        } else {
            for (const Step& step : spelling_.steps) add_step(step);
        }
        if (problem_) return std::unexpected(std::move(*problem_));
        return std::move(encoding_);
    }

private:
    /// On RV32, 0xffffffff is another way to write -1.
    std::int64_t narrowed(std::int64_t value) const {
        const bool fits = value >> 32 == 0 || value >> 32 == -1;
        return xlen_ == 32 && fits ? static_cast<std::int32_t>(value) : value;
    }

    std::int64_t value_of(const Argument& argument, const Operand& operand) const {
        switch (argument.source) {
        case Argument::Source::literal: return argument.value;
        case Argument::Source::high: return high_part(resolution_.value);
        case Argument::Source::low: return low_part(resolution_.value);
        case Argument::Source::pc_high: return high_part(resolution_.distance);
        case Argument::Source::pc_low: return low_part(resolution_.distance);
        case Argument::Source::operand: break;
        }
        if (argument.value >= written_.count) return operand.if_omitted;
        if (argument.value != written_.expression_index) return written_.values[argument.value];
        if (operand.kind == Operand::Kind::target) return resolution_.distance;
        const std::int64_t value = narrowed(resolution_.value);
        if (operand.kind == Operand::Kind::upper) return value < 0 && value >= -0x80000 ? value & 0xfffff : value;
        const bool is_bit_pattern = accepts_bit_patterns_ && operand.is_signed && value >> 12 == 0;
        return is_bit_pattern ? low_part(value) : value;
    }

    void add_step(const Step& step) {
        const Definition& definition = step.definition;
        OperandValues values{};
        for (std::size_t index = 0; index < step.arguments.size(); ++index) {
            values[index] = value_of(step.arguments[index], definition.operands()[index]);
        }
        const bool has_target = !step.arguments.empty() && definition.operands().back().kind == Operand::Kind::target;
        encoding_.may_resize = has_target;
        const bool is_branch = has_target && definition.length == 4 && definition.opcode != Opcode::jal;
        if (is_branch && !written_.expression.is_constant() && values[2] % 2 == 0 &&
            (least_size_ > 4 || !definition.operands()[2].accepts(values[2], xlen_))) {
            return add_far_branch(definition, values);
        }
        const auto bits = encode(definition, values, xlen_);
        if (bits) return add(*bits, may_compress(definition, has_target));
        const std::size_t faulty = bits.error().operand.value_or(max_operands);
        const bool is_written =
            faulty < step.arguments.size() && step.arguments[faulty].source == Argument::Source::operand;
        fail(bits.error().message, is_written ? written_.texts[step.arguments[faulty].value] : std::string_view());
    }

    /// GNU as compresses no instruction that a linker may yet change, and a jump or a move only in its usual spelling.
    bool may_compress(const Definition& definition, bool has_target) const {
        const bool is_jump = definition.opcode == Opcode::jal || definition.opcode == Opcode::jalr;
        if (spelling_.method == Method::uncompressed || (is_jump && spelling_.method == Method::real)) return false;
        if (definition.opcode == Opcode::addi && spelling_.method == Method::pseudo && is_odd_move()) return false;
        if (has_target) return resolution_.is_near && least_size_ <= 2;
        return written_.expression.is_constant() && written_.relocation == Relocation::none;
    }

    /// `mv a0, zero`, `add a0, zero, 1` or `add a0, a1, 0`.
    bool is_odd_move() const {
        const bool adds_zero = written_.count == 3 && resolution_.value == 0;
        return written_.count >= 2 && (written_.values[1] == reg::zero || adds_zero);
    }

    /// The opposite branch, over a jump.
    void add_far_branch(Definition opposite, OperandValues values) {
        constexpr std::uint32_t negation = 1 << 12;
        opposite.match ^= negation;
        const std::int64_t distance = std::exchange(values[2], 6);
        const auto compressed =
            written_.compressing ? compress(*decode(*encode(opposite, values, xlen_), xlen_), xlen_) : std::nullopt;
        values[2] = compressed ? 6 : 8;
        add(*encode(opposite, values, xlen_), compressed.has_value());
        add_real(Opcode::jal, {reg::zero, distance - (values[2] - 4)}, false);
        encoding_.is_pseudo = true;
    }

    void load_constant() {
        const std::int64_t value = narrowed(resolution_.value);
        encoding_.may_resize = !written_.expression.is_constant();
        if (xlen_ == 32 && !std::in_range<std::int32_t>(value)) {
            return fail({"riscv_assembler.constant_too_wide", {hex(value)}}, written_.texts[1]);
        }
        if (value == low_part(value) && spelling_.slots == "xv")
            return add_real(Opcode::addi, {written_.values[0], reg::zero, value}, value == resolution_.value);
        load_parts(written_.values[0], value);
    }

    /// The sequence of GNU as. RARS and Venus add the low part even when it is zero.
    void load_parts(std::int64_t rd, std::int64_t value) {
        const std::int64_t low = low_part(value);
        const auto high = static_cast<std::int64_t>(static_cast<std::uint64_t>(value) - low);
        if (!std::in_range<std::int32_t>(value)) {
            const int shift = std::countr_zero(static_cast<std::uint64_t>(high));
            load_parts(rd, high >> shift);
            add_real(Opcode::slli, {rd, rd, shift});
            if (low != 0) add_real(Opcode::addi, {rd, rd, low});
            return;
        }
        if (high != 0) add_real(Opcode::lui, {rd, high_part(value)});
        if (low != 0 || high == 0 || is_simulator_)
            add_real(xlen_ == 32 ? Opcode::addi : Opcode::addiw, {rd, high != 0 ? rd : reg::zero, low});
    }

    void add_real(Opcode opcode, const OperandValues& values, bool compressible = true) {
        const auto bits = encode(definition_of(opcode), values, xlen_);
        if (!bits) return fail(bits.error().message, {});
        add(*bits, compressible);
    }

    void add(std::uint32_t bits, bool compressible) {
        if (written_.compressing && compressible && length_of(bits) == 4) {
            const auto compressed =
                decode(bits, xlen_).and_then([&](const Instruction& each) { return compress(each, xlen_); });
            if (compressed) bits = *compressed;
        }
        encoding_.bytes += little_endian(bits, length_of(bits));
    }

    void fail(const Message& message, std::string_view at) {
        if (!problem_) problem_ = {message, at};
    }

    const Written& written_;
    const Spelling& spelling_;
    const Resolution& resolution_;
    std::uint64_t least_size_;
    unsigned xlen_;
    bool is_simulator_;
    bool accepts_bit_patterns_; ///< Ripes takes 0xfff for -1.
    Encoding encoding_;
    std::optional<Problem> problem_;
};

} // namespace

Outcome<Encoding> expand(const Written& written, const Resolution& resolution, std::uint64_t least_size, unsigned xlen,
                         Environment environment) {
    return Expansion(written, resolution, least_size, xlen, environment).run();
}

} // namespace stackglass::riscv
