// The weekly subset of OpenStreetMap's opening_hours.

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/city/places.hpp"

namespace parisians::city {
namespace {

constexpr int kDayMin = 24 * 60;
using Weekdays = std::bitset<7>;

/// One rule: some days, and their times in minutes since each day's midnight.
struct HoursRule {
  Weekdays days;
  std::vector<std::pair<int, int>> times;
  bool is_additional = false;  ///< It follows a comma, and adds to its days where a rule after a semicolon replaces.
};

/// Reads rules from the front of a text in lower case.
class HoursScanner {
 public:
  explicit HoursScanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }

  /// Moves past the next rule. Gives nothing if that is not a weekly one.
  std::optional<HoursRule> next_rule() {
    HoursRule rule{.is_additional = take(",")};
    if (take("24/7")) return HoursRule{Weekdays().set(), {{0, kDayMin}}};
    const std::optional<Weekdays> days = weekdays();
    rule.days = days.value_or(Weekdays().set());
    take(":");
    rule.times = times();
    const bool is_off = take("off") || take("closed");
    take("open");
    if (take("\"")) skip_past('"');
    skip_spaces();
    if (rest_.starts_with(',') && (is_off || !rule.times.empty())) return is_off ? HoursRule{rule.days} : rule;
    const bool is_whole = rest_.empty() || rest_.starts_with(';') || rest_.starts_with("||");
    skip_past(';');
    if (!is_whole || (!days && !is_off && rule.times.empty())) return std::nullopt;
    // Times that are marked off, as for a break, are passed over.
    if (is_off && !rule.times.empty()) return std::nullopt;
    if (!is_off && rule.times.empty()) rule.times = {{0, kDayMin}};
    return rule;
  }

 private:
  void skip_spaces() { rest_ = base::trim(rest_); }
  void skip_past(char mark) {
    const size_t at = rest_.find(mark);
    rest_ = at == std::string_view::npos ? "" : rest_.substr(at + 1);
  }

  bool take(std::string_view word) {
    skip_spaces();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }
  bool take_dash() { return take("-") || take("–"); }

  std::optional<size_t> weekday() {
    constexpr std::array<std::string_view, 7> kDays{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    if (skip_spaces(); rest_.starts_with("sunrise") || rest_.starts_with("sunset")) return std::nullopt;
    for (size_t day = 0; day < kDays.size(); ++day) {
      if (take(kDays[day]) || take(kDays[day].substr(0, 2))) return day;
    }
    return std::nullopt;
  }

  /// Public and school holidays are read, and select no day.
  std::optional<Weekdays> weekdays() {
    std::optional<Weekdays> days;
    do {
      if (take("ph") || take("sh")) {
        days = days.value_or(Weekdays());
        continue;
      }
      const auto first = weekday();
      if (!first) break;
      const size_t last = take_dash() ? weekday().value_or(*first) : *first;
      days = days.value_or(Weekdays()).set(last);
      for (size_t day = *first; day != last; day = (day + 1) % 7) days->set(day);
    } while (take(","));
    return days;
  }

  std::optional<int> minute() {
    if (take("sunrise") || take("dawn")) return 7 * 60;
    if (take("sunset") || take("dusk")) return 19 * 60;
    size_t length = 0;
    const auto hour = base::parse_prefix<int>(rest_, &length);
    if (!hour || *hour < 0 || *hour > 48 || rest_.substr(length).find_first_of(":.h") != 0) return std::nullopt;
    const auto minutes = base::parse<int>(rest_.substr(length + 1, 2));
    if (!minutes || *minutes < 0 || *minutes > 59) return std::nullopt;
    rest_.remove_prefix(std::min(length + 3, rest_.size()));
    return *hour * 60 + *minutes;
  }

  std::vector<std::pair<int, int>> times() {
    constexpr int kOpenEndMin = 4 * 60;
    std::vector<std::pair<int, int>> spans;
    for (std::string_view before = rest_;; before = rest_) {
      const auto from = spans.empty() || take(",") ? minute() : std::nullopt;
      if (!from) {
        rest_ = before;
        return spans;
      }
      const int to = (take_dash() ? minute() : std::nullopt).value_or(*from + kOpenEndMin);
      take("+");
      spans.emplace_back(*from, to <= *from ? to + kDayMin : to);
    }
  }

  std::string_view rest_;
};

}  // namespace

std::vector<OpenSpan> parse_opening_hours(std::string_view text) {
  constexpr size_t kLongestBytes = 1024;
  const std::string lower = base::lower_case(text.substr(0, kLongestBytes));
  std::array<std::vector<std::pair<int, int>>, 7> week;
  bool has_rule = false;
  for (HoursScanner scanner(lower); !scanner.is_done();) {
    const auto rule = scanner.next_rule();
    for (size_t day = 0; rule && day < week.size(); ++day) {
      if (!rule->days[day]) continue;
      // A rule that closes some days, with none that opens others, leaves the hours unknown.
      has_rule = has_rule || !rule->times.empty() || rule->days.all();
      if (!rule->is_additional) week[day].clear();
      week[day].insert(week[day].end(), rule->times.begin(), rule->times.end());
    }
  }
  std::vector<OpenSpan> spans;
  for (size_t day = 0; day < week.size(); ++day) {
    std::ranges::sort(week[day]);
    for (const auto& [from, to] : week[day]) {
      const OpenSpan span{static_cast<uint16_t>(day * kDayMin + from), static_cast<uint16_t>(day * kDayMin + to)};
      if (spans.empty() || spans.back().to_min < span.from_min) spans.push_back(span);
      spans.back().to_min = std::max(spans.back().to_min, span.to_min);
    }
  }
  // A span that is open as the week ends goes on into the first one.
  if (!spans.empty() && spans.back().to_min >= spans.front().from_min + OpenSpan::kMinutesPerWeek)
    spans.back().to_min = std::max<uint16_t>(spans.back().to_min, spans.front().to_min + OpenSpan::kMinutesPerWeek);
  if (has_rule && spans.empty()) spans.emplace_back();
  return spans;
}

bool is_open(std::span<const OpenSpan> spans, int from_min, int to_min) {
  const int start = from_min % OpenSpan::kMinutesPerWeek;
  return std::ranges::any_of(spans, [&](OpenSpan span) {
    const int from = start < span.from_min ? start + OpenSpan::kMinutesPerWeek : start;
    return from + (to_min - from_min) <= span.to_min && span.to_min > span.from_min;
  });
}

}  // namespace parisians::city
