#pragma once

#include "parisians/bake/survey.hpp"

namespace parisians::cli {

/// What a bake found, inferred and skipped.
class BakeSummary {
 public:
  /// Takes its notes before the survey is used up.
  explicit BakeSummary(const bake::Survey& survey);

  /// On standard error.
  void print(const city::City& city, const std::filesystem::path& folder) const;

 private:
  std::vector<std::string> warnings_;
  std::vector<std::string> inferred_;
  std::vector<std::string> skipped_;
  ptrdiff_t invented_houses_;
  ptrdiff_t mapped_trees_;
};

}  // namespace parisians::cli
