#include <algorithm>

#include "parisians/bake/survey.hpp"
#include "parisians/base/parse.hpp"

namespace parisians::bake {

Tags::Tags(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs) {
  for (const auto& [key, value] : pairs) add(key, value);
}

void Tags::add(std::string_view key, std::string_view value) {
  if (value.empty()) return;
  packed_.append(key).push_back('\0');
  packed_.append(value.substr(0, value.find('\0'))).push_back('\0');
}

std::string_view Tags::operator[](std::string_view key) const {
  for (size_t at = 0; at < packed_.size();) {
    const std::string_view here(&packed_[at]);
    const std::string_view value(&packed_[at + here.size() + 1]);
    if (here == key) return value;
    at += here.size() + value.size() + 2;
  }
  return {};
}

bool Tags::has(std::string_view key) const {
  const std::string_view value = (*this)[key];
  return !value.empty() && value != "no";
}

bool Tags::is(std::string_view key, std::initializer_list<std::string_view> values) const {
  return std::find(values.begin(), values.end(), (*this)[key]) != values.end();
}

std::optional<float> Tags::number(std::string_view key) const {
  std::string text((*this)[key]);
  std::replace(text.begin(), text.end(), ',', '.');
  return base::parse_prefix<float>(text);
}

}  // namespace parisians::bake
