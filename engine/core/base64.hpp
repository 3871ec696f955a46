// base64url without padding: RFC 4648, section 5.
#pragma once

#include <string>
#include <string_view>

namespace stackglass {

constexpr std::string_view base64url_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string to_base64url(std::string_view bytes);
/// Decodes up to the first character that is not a digit.
std::string from_base64url(std::string_view text);

} // namespace stackglass
