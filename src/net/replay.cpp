#include "parisians/net/replay.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

namespace parisians::net {
namespace {

void check_head(std::string_view line) {
  const auto head = nlohmann::json::parse(line.substr(0, 200), nullptr, false);
  if (!head.is_object() || !head.contains("format") || head["format"] != "parisians puppets")
    throw NetError("line 1: this is neither a recording of puppets nor a GPX track. Make one with --record-puppets.");
  if (!head.contains("version") || head["version"] != 1)
    throw NetError("line 1: the recording is of a later version. Upgrade Parisians to play it.");
}

}  // namespace

std::vector<Cue> read_recording(std::string_view text, const Placement& placement) {
  const Placement anywhere = placement.unbounded();
  std::vector<Cue> cues;
  std::vector<messages::PuppetOrder> orders;
  bool has_head = false;
  for (size_t start = 0, end = 0, number = 1; start < text.size(); start = end + 1, ++number) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, end - start);
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    if (!std::exchange(has_head, true)) {
      check_head(line);
      continue;
    }
    double time_s = 0;
    orders.clear();
    const Fault fault =
        line.size() > kLargestDatagramBytes ? "it is too long" : decode_json(line, anywhere, orders, &time_s);
    // A power cut may have torn the last line.
    if (!fault.empty() && end == text.size() && !line.ends_with('}')) break;
    if (!fault.empty()) throw NetError(fmt::format("line {}: {}. Mend or remove that line.", number, fault));
    if (orders.size() == 1 && (orders[0].remove || placement.reach.contains(orders[0].at)))
      cues.push_back({time_s, std::move(orders[0])});
  }
  return cues;
}

Replay::Replay(std::vector<Cue> cues, bool loops) : cues_(std::move(cues)), loops_(loops) {
  constexpr double kBetweenLapsS = 1;
  if (std::ranges::all_of(cues_, [](const Cue& cue) { return cue.order.remove; }))
    throw NetError("it has no place that is on this map. Choose the city where it was made, with --city.");
  std::ranges::stable_sort(cues_, {}, &Cue::time_s);
  now_s_ = cues_.front().time_s;
  for (const Cue& cue : cues_)
    length_s_ = std::max(length_s_, cue.time_s + cue.order.travel_s.value_or(0) + kBetweenLapsS - now_s_);
}

void Replay::play(double passed_s, std::vector<messages::PuppetOrder>& orders) {
  constexpr int kMostAtOnce = 5000;
  now_s_ += passed_s;
  for (int played = 0; played < kMostAtOnce && next_ < cues_.size() && cues_[next_].time_s <= now_s_; ++played) {
    orders.emplace_back(cues_[next_].order).age_s = static_cast<float>(now_s_ - cues_[next_].time_s);
    if (++next_ < cues_.size() || !loops_) continue;
    next_ = 0;
    now_s_ -= length_s_;
  }
}

}  // namespace parisians::net
