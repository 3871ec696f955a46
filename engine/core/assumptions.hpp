// What a reader had to decide because the input does not say, each open to the user's correction.
#pragma once

#include "core/diagnostic.hpp"
#include "core/setup.hpp"

namespace stackglass {

struct Assumption {
    std::string key;                  ///< As in --assume KEY=VALUE.
    std::string value;                ///< The guess, or the user's override.
    std::vector<std::string> choices; ///< Empty when any text will do.
    Message label;                    ///< What was decided: "Simulator".
    Message reason;                   ///< Why the guess was made: "a7 is never written".
    bool overridden = false;
};

class Assumptions {
public:
    /// Setup::machine and Setup::entry are the overrides of the keys "machine" and "entry".
    explicit Assumptions(const Setup& setup);

    /// Lists `guess` and returns the value to use: the user's if there is a valid one.
    std::string decide(Assumption guess);

    /// The list; or a refusal, if an override is not among its choices or names no listed assumption.
    Result<std::vector<Assumption>> finish() &&;

private:
    std::map<std::string, std::string> overrides_;
    std::vector<Assumption> listed_;
    Diagnostics errors_;
};

} // namespace stackglass
