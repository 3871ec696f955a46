#include "scene/trace.hpp"

#include "scene/scene.hpp"
#include "timeline/watch.hpp"

namespace stackglass {
namespace {

/// A library function may write thousands of places.
constexpr std::size_t writes_shown = 4;

/// Small numbers are taken for numbers, even where a simulator has code at address 0.
bool is_address(const Machine& machine, std::uint64_t bits) {
    return bits >= page_size && machine.read(Place::of_memory(bits, 1));
}

} // namespace

Tracer::Tracer(const Program& program, const AnalysedMachine& start, std::vector<std::string> columns)
    : program_(program), analysed_(start), columns_(std::move(columns)) {
    Scene scene;
    machine().describe(scene, {}, nullptr);
    for (const RegisterGroup& group : scene.registers) {
        for (const Cell& cell : group.cells) register_names_.emplace(cell.place.index, cell.name);
    }
}

std::expected<Row, Message> Tracer::header() const {
    if (columns_.empty()) return Row{"step", "pc", "instruction", "writes"};
    for (const std::string& column : columns_) {
        if (const auto cell = evaluate_column(column, machine(), nullptr); !cell) return std::unexpected(cell.error());
    }
    return columns_;
}

Tracer::Step Tracer::step() {
    const std::uint64_t number = machine().steps();
    Row watched = watched_cells();
    Stop stop = analysed_.step();
    if (machine().steps() == number && stop.reason != StopReason::fault) return {std::move(stop), std::nullopt};
    return {std::move(stop), columns_.empty() ? summary_cells(number) : std::move(watched)};
}

Row Tracer::watched_cells() const {
    Row row;
    for (const std::string& column : columns_) {
        row.push_back(evaluate_column(column, machine(), &analysed_.shadow()).value_or("?"));
    }
    return row;
}

Row Tracer::summary_cells(std::uint64_t step) const {
    const StepEffects& effects = analysed_.last_step();
    const bool ran = machine().steps() != step;
    const Address pc = ran ? effects.pc : machine().pc();
    std::string writes;
    for (std::size_t index = 0; ran && index < std::min(effects.writes.size(), writes_shown + 1); ++index) {
        if (index != 0) writes += ' ';
        writes += index < writes_shown ? written_text(effects.writes[index]) : "...";
    }
    const CodeEntry* entry = program_.code_at(pc);
    return {std::to_string(step), hex(pc), entry != nullptr ? program_.disassemble(*entry).text : "(library)", writes};
}

/// "a5=3", "*0x7ffffff0=0x10430", or "*0x112a0[24]" for a run of bytes.
std::string Tracer::written_text(const Place& place) const {
    if (place.space == Place::Space::memory && place.size > sizeof(std::uint64_t)) {
        return '*' + hex(place.index) + '[' + std::to_string(place.size) + ']';
    }
    const auto named = register_names_.find(place.index);
    const bool in_memory = place.space == Place::Space::memory;
    if (!in_memory && named == register_names_.end()) return "?";
    const std::string name = in_memory ? '*' + hex(place.index) : named->second;
    const Place typed = in_memory ? place : machine().find(name).value_or(place);
    const auto bits = analysed_.shadow().is_known(typed) ? machine().read(typed) : std::nullopt;
    const bool points = bits && typed.kind != ValueKind::floating && is_address(machine(), *bits);
    return name + '=' + (points ? hex_text(typed, bits) : decimal_text(typed, bits));
}

} // namespace stackglass
