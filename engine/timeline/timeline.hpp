// One run with its whole history, and a cursor in it.
//
// A motion only sets a goal; `work` then moves toward it in slices, so that the caller stays responsive:
//
//     timeline.move(Motion::resume, Direction::forward);
//     while (timeline.busy()) timeline.work(slice);
#pragma once

#include "core/machine.hpp"
#include "timeline/moment.hpp"

namespace stackglass {

enum class Motion : std::uint8_t {
    step,
    over,   ///< A step, or a whole call.
    out,    ///< To just after the current function returns; backward, to its call.
    resume, ///< To the next breakpoint, or as far as the run goes.
};

enum class Direction : std::uint8_t { forward, backward };

class Timeline {
public:
    /// A slice of this much work takes about a millisecond.
    static constexpr std::uint64_t slice = 400'000;

    // Motions. A new one replaces the one in progress.

    void move(Motion motion, Direction direction);
    /// To that step or, if the run is shorter, as far as it goes. Breakpoints do not stop it.
    void seek(std::uint64_t step);
    /// If the moment never comes, to the end of the run, and `missed_moment` is true.
    void seek(const Moment& moment);
    /// Works out the cursor's moment, which takes a replay from the start. The cursor stays.
    void find_moment();

    bool busy() const;
    void work(std::uint64_t amount = slice);
    void finish_work();
    /// Gives up the motion. A forward run stays where it got to.
    void stop();
    /// From 0 to 1, for a motion whose length is known.
    std::optional<double> progress() const;

    bool missed_moment() const;
    /// What find_moment found, until the cursor moves.
    const std::optional<Moment>& moment() const;

    // The cursor and the run.

    std::uint64_t step() const;
    const Machine& machine() const;
    /// What the step that led to the cursor did; empty at step 0.
    const StepEffects& last_step() const;
    /// Why the run cannot go on from the cursor, if it cannot.
    std::optional<Stop> blocked() const;
    /// The furthest step run so far: the right end of the scrubber.
    std::uint64_t frontier() const;
    /// Why the run cannot go on from the frontier, if it cannot.
    const std::optional<Stop>& end() const;
    std::size_t history_bytes() const;

    /// Sorted.
    const std::vector<Address>& breakpoints() const;
    void toggle_breakpoint(Address address);
};

} // namespace stackglass
