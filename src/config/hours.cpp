#include "parisians/config/hours.hpp"

#include <algorithm>
#include <array>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"

namespace parisians::config {
namespace {

std::optional<int> parse_digits(std::string_view text) {
  return text.size() > 2 ? std::nullopt : base::parse<uint8_t>(text);
}

std::optional<int> parse_minute(std::string_view text) {
  text = base::trim(text);
  const size_t mark = std::min(text.find_first_of(":h."), text.size());
  const std::string_view rest = text.substr(std::min(mark + 1, text.size()));
  const auto hour = parse_digits(text.substr(0, mark));
  const auto minute = rest.empty() ? 0 : (rest.size() == 2 ? parse_digits(rest) : std::nullopt);
  if (!hour || !minute || *minute > 59 || *hour * 60 + *minute > kMinutesPerDay) return std::nullopt;
  return *hour * 60 + *minute;
}

std::optional<Hours> parse_span(std::string_view text) {
  for (const std::string_view dash : {"-", "–", "—"}) {
    const size_t at = text.find(dash);
    if (at == std::string_view::npos) continue;
    const auto from = parse_minute(text.substr(0, at));
    const auto to = parse_minute(text.substr(at + dash.size()));
    if (from && to && from != to) return Hours{*from, *to > *from ? *to : *to + kMinutesPerDay};
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<Hours>> parse_hours(std::string_view text) {
  std::vector<Hours> spans;
  if (text == "never") return spans;
  while (!text.empty()) {
    const size_t comma = std::min(text.find(','), text.size());
    const auto span = parse_span(text.substr(0, comma));
    if (!span) return std::nullopt;
    spans.push_back(*span);
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return spans;
}

bool is_sleep_time(const Settings& settings, int weekday, int minute) {
  const std::array days{&settings.sleep.sunday,    &settings.sleep.monday,   &settings.sleep.tuesday,
                        &settings.sleep.wednesday, &settings.sleep.thursday, &settings.sleep.friday,
                        &settings.sleep.saturday};
  const auto covers = [&](int day, int at) {
    const std::string& own = *days.at(static_cast<size_t>(day));
    const auto spans = parse_hours(own.empty() ? settings.sleep.hours : own).value_or(std::vector<Hours>());
    return std::any_of(spans.begin(), spans.end(),
                       [at](Hours span) { return at >= span.from_min && at < span.to_min; });
  };
  return covers(weekday, minute) || covers((weekday + 6) % 7, minute + kMinutesPerDay);
}

}  // namespace parisians::config
