#pragma once

#include <string>
#include <string_view>

/// Making and checking tokens.
namespace parisians::platform {

/// 128 bits from the kernel's random generator, as 32 hexadecimal digits.
std::string random_token();

/// The SHA-256 of a token, in hexadecimal. A random token is too long to guess, so it needs no salt.
std::string digest_of(std::string_view token);

/// Compares in a time that does not depend on where the two differ.
bool is_same_secret(std::string_view a, std::string_view b);

}  // namespace parisians::platform
