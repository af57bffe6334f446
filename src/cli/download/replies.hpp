#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Telling a map from the errors that servers send in its place, even with status 200.
namespace parisians::cli {

/// Why a try failed.
struct Setback {
  enum class Kind { passing, busy, lasting };

  std::string why;
  Kind kind = Kind::passing;
  double retry_after_s = 0;
};

bool looks_like_html(std::string_view start);

/// The gist of a server's error page, as one short line that is safe to print.
std::string gist_of(std::string_view page);

/// What a reply that is not a map means.
Setback setback_of(long status, std::string_view page);

/// Reads all of a finished download. Nothing if it is a whole map, with ways in it.
std::optional<Setback> fault_in(const std::filesystem::path& file);

}  // namespace parisians::cli
