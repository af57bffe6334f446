#include "parisians/config/journey_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "journey_stages.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/people.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

using Journey = JourneyFile::Journey;
using Named = JourneyFile::Named;
using Rule = JourneyFile::Rule;
using Transition = JourneyFile::Transition;

constexpr int kGreatestWeight = 1000000;

class Reader {
 public:
  explicit Reader(const std::filesystem::path& path) : text_(read_text_file(path, kLargestKeyedFileBytes)) {
    read_.file = path;
    tidy_json(text_);
    for (size_t i = 0; i + 1 < text_.size(); ++i) {
      if (text_[i] == '\n') line_ends_.push_back(i);
    }
  }

  JourneyFile read() {
    try {
      read_all();
    } catch (const Mistake& mistake) {
      throw read_.error(line_at(mistake.place), journey_, stage_, mistake.what());
    }
    return std::move(read_);
  }

 private:
  [[nodiscard]] int line_at(size_t place) const {
    return 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, place) - line_ends_.begin());
  }

  [[nodiscard]] Named named(std::string name, const JsonValue& value) const {
    if (name.empty() || name.size() > kLongestNameBytes)
      throw Mistake(value.place(), fmt::format("a name must have from 1 to {} bytes.", kLongestNameBytes));
    return {std::move(name), line_at(value.place())};
  }

  void read_all() {
    const size_t start = text_.find_first_not_of(" \t\n");
    if (start == std::string::npos || text_[start] != '{')
      throw Mistake(0, R"(it must hold one object, such as { "version": 1, "stages": {...}, "journeys": {...} }.)");
    check_json(text_);
    const JsonFields top(JsonValue(text_, {start, text_.size()}, "the file"));
    if (const JsonValue* version = top.find("version"); version != nullptr && version->as_number() != 1)
      throw Mistake(version->place(), "this Parisians reads version 1 of this file. Upgrade, or write 1.");
    top.allow({"version", "stages", "journeys"});

    for (const JsonValue& value : top.need("stages", "{ \"NAME\": {...} }").members(JourneyFile::kMostStages)) {
      read_.stages.push_back({named(value.key(), value)});
      stage_names_.push_back(value.key());
      stage_ = &read_.stages.back();
      read_stage(value, read_.stages.back());
      stage_ = nullptr;
    }
    for (const JsonValue& value : top.need("journeys", "{ \"NAME\": {...} }").members(JourneyFile::kMostJourneys)) {
      read_.journeys.push_back({named(value.key(), value)});
      journey_ = &read_.journeys.back();
      read_journey(value, read_.journeys.back());
      journey_ = nullptr;
    }
  }

  [[nodiscard]] uint32_t stage_called(const std::string& name, const JsonValue& where) const {
    const auto found = std::ranges::find(stage_names_, name);
    if (found != stage_names_.end()) return static_cast<uint32_t>(found - stage_names_.begin());
    const std::string cure = stage_names_.empty()
                                 ? R"(Add it to "stages".)"
                                 : fmt::format(R"(Did you mean "{}"?)", base::nearest_spelling(name, stage_names_));
    throw Mistake(where.place(), fmt::format(R"(there is no stage "{}". {})", base::shortened(name), cure));
  }

  void read_journey(const JsonValue& value, Journey& journey) {
    const JsonFields fields(value);
    fields.allow({"stages", "transitions", "walkers", "people", "away"});
    const JsonValue* transitions = fields.find("transitions");
    for (const JsonValue& item : fields.need("stages", R"(["first", "second"])").items(JourneyFile::kMostStages)) {
      const uint32_t stage = stage_called(item.text(), item);
      if (transitions == nullptr && !journey.stages.empty())
        journey.transitions.push_back({line_at(item.place()), journey.stages.back(), Rule::fixed, {{stage, 1}}});
      journey.stages.push_back(stage);
    }
    if (transitions != nullptr) {
      for (const JsonValue& member : transitions->members(JourneyFile::kMostStages))
        journey.transitions.push_back(read_transition(member));
    }
    if (const JsonValue* away = fields.find("away")) journey.away_s = away->number(0, kLongestWaitS);
    read_company(fields, journey);
    if (journey.walkers == 0 && journey.people.empty() && fields.find("walkers") == nullptr)
      throw Mistake(value.place(), R"(nobody takes part. Add "walkers": 10, or "people": ["Léa"].)");
  }

  void read_company(const JsonFields& fields, Journey& journey) {
    if (const JsonValue* walkers = fields.find("walkers")) {
      journey.walkers = walkers->whole(0, JourneyFile::kMostWalkers);
      walkers_ += journey.walkers;
      if (walkers_ > JourneyFile::kMostWalkers)
        walkers->must_be(fmt::format("at most {} over all journeys", JourneyFile::kMostWalkers));
    }
    if (const JsonValue* people = fields.find("people")) {
      for (const JsonValue& person : people->is_text() ? std::vector{*people} : people->items(JourneyFile::kMostPeople))
        journey.people.push_back(named(person.text(), person));
      people_ += journey.people.size();
      if (people_ > JourneyFile::kMostPeople)
        people->must_be(fmt::format("at most {} over all journeys", JourneyFile::kMostPeople));
    }
  }

  Transition read_transition(const JsonValue& value) {
    Transition transition{line_at(value.place()), stage_called(value.key(), value)};
    stage_ = &read_.stages[transition.from];
    if (value.is_text()) {
      transition.choices.emplace_back(stage_called(value.text(), value), 1);
    } else {
      read_choices(value, transition);
    }
    stage_ = nullptr;
    return transition;
  }

  void read_choices(const JsonValue& value, Transition& transition) const {
    const auto rules = value.is_object() ? value.members(JourneyFile::kMostStages) : std::vector<JsonValue>();
    if (rules.size() != 1) value.must_be(R"(a stage's name, { "round_robin": ... } or { "least_targeted": [...] })");
    JsonFields(value).allow({"round_robin", "least_targeted"});
    const JsonValue& choices = rules.front();
    transition.rule = choices.key() == "round_robin" ? Rule::round_robin : Rule::least_targeted;
    if (transition.rule == Rule::round_robin && choices.is_object()) {
      for (const JsonValue& weight : choices.members(JourneyFile::kMostStages))
        transition.choices.emplace_back(stage_called(weight.key(), weight), weight.whole(0, kGreatestWeight));
    } else {
      for (const JsonValue& item : choices.items(JourneyFile::kMostStages))
        transition.choices.emplace_back(stage_called(item.text(), item), 1);
    }
  }

  std::string text_;
  std::vector<size_t> line_ends_;
  JourneyFile read_;
  std::vector<std::string> stage_names_;
  const Named* journey_ = nullptr;  ///< The journey and stage being read, for error messages.
  const Named* stage_ = nullptr;
  int walkers_ = 0;
  size_t people_ = 0;
};

}  // namespace

JourneyFile JourneyFile::read(const std::filesystem::path& path) { return Reader(path).read(); }

SettingError JourneyFile::error(int line, const Named* journey, const Named* stage, std::string_view reason) const {
  std::string where = fmt::format("{}, line {}", file.string(), line);
  if (journey != nullptr) where += fmt::format(R"(, journey "{}")", base::shortened(journey->name));
  if (stage != nullptr) where += fmt::format(R"(, stage "{}")", base::shortened(stage->name));
  return SettingError{fmt::format("{}: {}", where, reason)};
}

}  // namespace parisians::config
