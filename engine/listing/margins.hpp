// Clears what was copied along with a listing: fences, prompts, line numbers, and a margin of comment marks.
// What is cleared from the start of a line becomes spaces, so the rest keeps its offsets.
#pragma once

#include "listing/listing.hpp"

namespace stackglass::listing {

void clear_margins(std::vector<Line>& lines);

} // namespace stackglass::listing
