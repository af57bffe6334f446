#pragma once

#include "parisians/bake/survey.hpp"

namespace parisians::cli {

/// What a bake found, inferred and skipped.
class BakeSummary {
 public:
  /// Copies what it needs from `survey`, so construct it before `bake_city` consumes the survey.
  explicit BakeSummary(const bake::Survey& survey);

  /// Prints the summary on standard error.
  void print(const city::City& city, const std::filesystem::path& folder) const;

 private:
  std::vector<std::string> warnings_;
  std::vector<std::string> inferred_;
  std::vector<std::string> skipped_;
  ptrdiff_t invented_houses_;
  ptrdiff_t mapped_trees_;
};

}  // namespace parisians::cli
