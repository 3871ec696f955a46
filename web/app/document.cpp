#include "document.hpp"

namespace stackglass::web {

Diagnostics Document::open(const Snapshot& snapshot) {
    auto player = Player::open(snapshot);
    if (!player) return player.error();
    auto stage = std::make_unique<Stage>(**player);
    if (stage_) stage->inherit_layout(*stage_);
    stage_ = std::move(stage);
    player_ = std::move(*player);
    example_ = running_example_ = static_cast<const Example&>(snapshot);
    errors_.clear();
    lesson_.reset();
    return {};
}

Diagnostics Document::open_lesson(const InputFile& file) {
    auto lesson = read_lesson(file);
    if (!lesson) return lesson.error();
    if (Diagnostics errors = open({{lesson->setup, lesson->input}}); !errors.empty()) return errors;
    lesson_ = std::move(*lesson);
    show_beat(0);
    return {};
}

void Document::propose(const Snapshot& snapshot) {
    errors_ = open(snapshot);
    example_ = static_cast<const Example&>(snapshot);
    lesson_.reset();
}

void Document::hold(Example example, Message why) {
    example_ = std::move(example);
    errors_ = {{std::move(why)}};
    lesson_.reset();
}

void Document::edit(std::size_t file, std::string text) {
    Snapshot edited{example_};
    edited.setup.files.at(file).content = std::move(text);
    propose(edited);
}

Diagnostics Document::configure(const Setup& setup) {
    if (errors_.empty()) return open({{setup, player_->session().console().recorded()}, player_->breakpoints()});
    propose({{setup, example_.input}});
    return {};
}

void Document::discard_changes() {
    example_ = running_example_;
    errors_.clear();
}

void Document::show_beat(std::size_t index) {
    if (!lesson_) return;
    beat_ = std::min(index, lesson_->beats.size() - 1);
    player_->show(lesson_->beats[beat_]);
}

} // namespace stackglass::web
