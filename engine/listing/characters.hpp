// Undoes what typesetting, HTML and terminals do to characters. The inside of a string is left alone.
#pragma once

#include "listing/listing.hpp"

namespace stackglass::listing {

std::vector<Line> repair_characters(const std::vector<TextLine>& written);

} // namespace stackglass::listing
