// The motions, each with its button and its key.
#pragma once

#include "paint/icons.hpp"
#include "player.hpp"

#include <SDL_scancode.h>

namespace stackglass::web {

struct Control {
    std::string_view name;
    std::optional<Motion> motion; ///< Nothing for the ends of the run.
    Direction direction;
    Icon icon;
    SDL_Scancode key; ///< A physical key, so that it works while a Korean layout is active.
    bool shift;
    std::string_view tooltip;
    std::string_view label; ///< Empty for a button that has only its icon.

    void apply(Player& player) const {
        if (motion)
            player.move(*motion, direction);
        else
            player.seek(direction == Direction::forward ? unlimited : 0);
    }
};

/// In the order of their buttons.
inline constexpr Control controls[] = {
    {"start", {}, Direction::backward, Icon::end, SDL_SCANCODE_HOME, false, "view.start_tip"},
    {"continue-back", Motion::resume, Direction::backward, Icon::resume, SDL_SCANCODE_SPACE, true,
     "view.continue_back_tip"},
    {"out-back", Motion::out, Direction::backward, Icon::out, SDL_SCANCODE_UP, true, "view.out_back_tip"},
    {"over-back", Motion::over, Direction::backward, Icon::over, SDL_SCANCODE_UP, false, "view.over_back_tip"},
    {"step-back", Motion::step, Direction::backward, Icon::step, SDL_SCANCODE_LEFT, false, "view.step_back_tip",
     "view.back"},
    {"step", Motion::step, Direction::forward, Icon::step, SDL_SCANCODE_RIGHT, false, "view.step_tip", "view.step"},
    {"over", Motion::over, Direction::forward, Icon::over, SDL_SCANCODE_DOWN, false, "view.over_tip", "view.over"},
    {"out", Motion::out, Direction::forward, Icon::out, SDL_SCANCODE_DOWN, true, "view.out_tip", "view.out"},
    {"continue", Motion::resume, Direction::forward, Icon::resume, SDL_SCANCODE_SPACE, false, "view.continue_tip",
     "view.continue"},
    {"end", {}, Direction::forward, Icon::end, SDL_SCANCODE_END, false, "view.end_tip"},
};

} // namespace stackglass::web
