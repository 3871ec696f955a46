// The trace table: one row for the state before each step of a run.
#pragma once

#include "scene/table.hpp"
#include "timeline/analysis.hpp"

namespace stackglass {

class Tracer {
public:
    struct Step {
        Stop stop;
        /// Also there for an instruction that faults, since its operands tell why.
        std::optional<Row> row;
    };

    /// `columns` are watch expressions. With none, the table has each step's number, address, instruction and writes.
    Tracer(const Program& program, const AnalysedMachine& start, std::vector<std::string> columns);

    /// Refused if a column is not a watch expression for this machine.
    std::expected<Row, Message> header() const;
    Step step();

    const Machine& machine() const { return analysed_.machine(); }

private:
    Row watched_cells() const;
    Row summary_cells(std::uint64_t step) const;
    std::string written_text(const Place& place) const;

    const Program& program_;
    AnalysedMachine analysed_;
    std::vector<std::string> columns_;
    std::map<std::uint64_t, std::string> register_names_;
};

} // namespace stackglass
