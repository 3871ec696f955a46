// A machine that is observed at every step, and so knows what depends on its whole past.
#pragma once

#include "core/shadow.hpp"

namespace stackglass {

class AnalysedMachine {
public:
    /// `start` is before its first step; `assigned` are the places that the user has set in it.
    AnalysedMachine(const Machine& start, std::span<const Place> assigned);
    AnalysedMachine(const AnalysedMachine& other);
    AnalysedMachine& operator=(const AnalysedMachine&) = delete;

    Stop step();

    const Machine& machine() const { return *machine_; }
    const Shadow& shadow() const { return shadow_; }

private:
    std::unique_ptr<Machine> machine_;
    Shadow shadow_;
    StepEffects effects_;
};

} // namespace stackglass
