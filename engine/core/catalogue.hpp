#pragma once

#include "core/message.hpp"

#include <span>

namespace stackglass {

/// The JSON texts of assets/strings/<language>. The build generates the definition.
std::span<const std::string_view> catalogue_files(Language language);

} // namespace stackglass
