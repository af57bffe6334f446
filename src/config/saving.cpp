#include "parisians/config/saving.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "json_text.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

/// The span of `key`'s value, whether the key is written dotted, nested or as a mix of both.
std::optional<Span> value_of(std::string_view tidied, size_t open, std::string_view key) {
  std::vector<std::pair<size_t, std::string_view>> objects{{open, key}};
  while (!objects.empty()) {
    const auto [start, rest] = objects.back();
    objects.pop_back();
    const std::vector<Span> parts = parts_of(tidied, start);
    for (size_t i = 0; i + 1 < parts.size(); i += 2) {
      const auto name = nlohmann::json::parse(parts[i].of(tidied)).get<std::string>();
      if (name == rest) return parts[i + 1];
      if (rest.starts_with(name + ".") && tidied[parts[i + 1].start] == '{')
        objects.emplace_back(parts[i + 1].start, rest.substr(name.size() + 1));
    }
  }
  return std::nullopt;
}

void put(std::string& text, const std::string& key, const std::string& value) {
  std::string tidied = text;
  tidy_json(tidied);
  const size_t open = tidied.find('{');
  if (const auto old = value_of(tidied, open, key)) {
    text.replace(old->start, old->end - old->start, value);
    return;
  }
  // Insert a new key at the top of the object, where it cannot separate an existing value from its comment.
  const bool is_only = parts_of(tidied, open).empty();
  const size_t line_end = text.find('\n', open);
  const bool ends_line = line_end != std::string::npos &&
                         base::trim(tidied.substr(open + 1, line_end - open - 1)).empty() &&
                         text.find("/*", open) > line_end;
  text.insert(ends_line ? line_end : open + 1,
              fmt::format("\n  \"{}\": {}{}{}", key, value, is_only ? "" : ",", ends_line ? "" : "\n"));
}

}  // namespace

std::string with_numbers(const std::filesystem::path& file, const std::map<std::string, double>& numbers) {
  std::string text;
  std::error_code error;
  if (std::filesystem::exists(file, error)) {
    Settings trial = defaults();
    load(trial, file);
    text = read_text_file(file, kLargestKeyedFileBytes);
  }
  std::string tidied = text;
  tidy_json(tidied);
  if (base::trim(tidied).empty())
    text += std::string(text.empty() || text.ends_with('\n') ? "" : "\n") + "{\n  \"version\": 1\n}\n";
  for (auto number = numbers.rbegin(); number != numbers.rend(); ++number)
    put(text, number->first, fmt::format("{}", number->second));
  return text;
}

}  // namespace parisians::config
