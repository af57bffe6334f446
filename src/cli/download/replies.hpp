#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Telling a map from the errors that servers send in its place, even with status 200.
namespace parisians::cli {

/// Why a download attempt failed, and whether to retry: `passing` is transient, `busy` needs a longer wait, and
/// `lasting` is permanent.
struct Setback {
  enum class Kind { passing, busy, lasting };

  std::string why;
  Kind kind = Kind::passing;
  double retry_after_s = 0;
};

bool looks_like_html(std::string_view start);

/// The gist of a server's error page, as one short line that is safe to print.
std::string gist_of(std::string_view page);

/// Classifies a reply that is not map data, by its HTTP status and its body.
Setback setback_of(long status, std::string_view page);

/// Validates a finished download by reading all of it. Returns nullopt if it is a complete map with at least one way.
std::optional<Setback> fault_in(const std::filesystem::path& file);

}  // namespace parisians::cli
