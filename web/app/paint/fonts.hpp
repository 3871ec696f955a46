// The three faces. The first download holds Latin and the glyphs of our own texts; the rest comes when a user's needs
// it.
#pragma once

#include <array>
#include <imgui.h>
#include <string>
#include <string_view>

namespace stackglass::web {

enum class Face : std::uint8_t { sans, bold, mono };

/// The size is a line's height.
struct Type {
    Face face;
    float size;
};

namespace type {
constexpr Type body{Face::sans, 17};
constexpr Type small{Face::sans, 15};
constexpr Type strong{Face::bold, 17};
constexpr Type heading{Face::bold, 15};
constexpr Type tag{Face::bold, 12};
constexpr Type code{Face::mono, 18};
constexpr Type small_code{Face::mono, 15};
} // namespace type

struct FontFiles {
    std::string sans, bold, mono;
    std::string rest; ///< Empty until it is wanted.
};

class Fonts {
public:
    /// Only between frames.
    void load(FontFiles files);
    void add_rest(std::string file);

    /// Pixels to a unit of length.
    void set_density(float density);
    /// Notes whether `text` has a character that is not loaded.
    ImFont& for_text(Face face, std::string_view text);
    bool wants_rest() const { return wants_rest_; }

private:
    ImFont* add_face(const std::string& file, float fallback_scale);

    FontFiles files_;
    std::array<ImFont*, 3> faces_{};
    bool wants_rest_ = false;
};

} // namespace stackglass::web
