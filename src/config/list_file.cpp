#include "list_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

JsonValue list_in(const std::string& text, const std::string& key, std::string_view example) {
  const size_t start = text.find_first_not_of(" \t\n");
  if (start == std::string::npos || (text[start] != '{' && text[start] != '['))
    throw Mistake(0, fmt::format(R"(it must hold one object, such as {{ "version": 1, "{}": [{}] }}.)", key, example));
  check_json(text);
  JsonValue whole(text, {start, text.size()}, key);
  if (whole.is_list()) return whole;
  const JsonFields top(whole);
  if (const JsonValue* version = top.find("version"); version != nullptr && version->as_number() != 1)
    throw Mistake(version->place(), "this Parisians reads version 1 of this file. Upgrade, or write 1.");
  top.allow({"version", key});
  return top.need(key, fmt::format("[{}]", example));
}

}  // namespace

void read_list_file(const std::filesystem::path& file, const std::string& key, std::string_view example, size_t most,
                    const std::function<void(const JsonValue&, size_t line)>& take) {
  constexpr size_t kLargestBytes = 1U << 20U;
  std::string text = read_text_file(file, kLargestBytes);
  tidy_json(text);
  try {
    for (const JsonValue& item : list_in(text, key, example).items(most))
      take(item, 1 + static_cast<size_t>(std::ranges::count(std::string_view(text).substr(0, item.place()), '\n')));
  } catch (const Mistake& mistake) {
    throw mistake.in(file, text);
  }
}

}  // namespace parisians::config
