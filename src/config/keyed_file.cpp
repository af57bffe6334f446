#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "json_text.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

using Json = nlohmann::json;
using Take = std::function<void(const std::string&, const std::string&)>;

/// Turns the parser's events into dotted keys.
class Flattener {
 public:
  Flattener(const Take& take, const std::vector<size_t>& key_places) : take_(take), key_places_(key_places) {}

  void on(int depth, Json::parse_event_t event, const Json& parsed) {
    using Event = Json::parse_event_t;
    if (depth == 0 && event != Event::object_start && event != Event::object_end) {
      throw SettingError(R"(it must hold one object, such as { "key": 1 }.)");
    }
    if (in_list_ && (event == Event::object_start || event == Event::array_start)) {
      throw SettingError(fmt::format("the list for {} may hold only plain values.", base::shortened(key())));
    }
    if (event == Event::key) {
      if (keys_read_ < key_places_.size()) place = key_places_[keys_read_++];
      path_.resize(static_cast<size_t>(depth) - 1);
      path_.push_back(parsed.get<std::string>());
    } else if (event == Event::array_start) {
      in_list_ = true;
    } else if (event == Event::array_end) {
      in_list_ = false;
      std::string joined;
      for (const Json& item : parsed) joined += (joined.empty() ? "" : ",") + text_of(item);
      pass_on(joined);
    } else if (event == Event::value && !in_list_ && !parsed.is_null()) {
      pass_on(text_of(parsed));
    }
  }

  size_t place = 0;  ///< Byte offset of the key being read.

 private:
  static std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

  [[nodiscard]] std::string key() const {
    std::string dotted;
    for (const std::string& part : path_) dotted += (dotted.empty() ? "" : ".") + part;
    return dotted;
  }

  void pass_on(const std::string& value) {
    const std::string dotted = key();
    if (!seen_.insert(dotted).second)
      throw SettingError(fmt::format("{} is given twice. Remove one.", base::shortened(dotted)));
    if (dotted != "version") return take_(dotted, value);
    if (parse_number(value) != 1)
      throw SettingError("this Parisians reads version 1 of this file. Upgrade, or write 1.");
  }

  const Take& take_;
  const std::vector<size_t>& key_places_;
  size_t keys_read_ = 0;
  std::vector<std::string> path_;
  std::set<std::string> seen_;
  bool in_list_ = false;
};

}  // namespace

bool is_blank(const std::filesystem::path& file) {
  // A pipe, such as /dev/stdin, can be read only once.
  std::error_code error;
  return std::filesystem::is_regular_file(file, error) &&
         base::trim(read_text_file(file, kLargestKeyedFileBytes)).empty();
}

void read_keyed_file(const std::filesystem::path& file, const Take& take) {
  std::string text = read_text_file(file, kLargestKeyedFileBytes);
  const std::vector<size_t> key_places = tidy_json(text);
  if (base::trim(text).empty()) return;
  Flattener flattener(take, key_places);
  try {
    check_json(text);
    std::ignore = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
      flattener.on(depth, event, parsed);
      return event != Json::parse_event_t::object_end || depth == 0;
    });
  } catch (const Mistake& mistake) {
    throw mistake.in(file, text);
  } catch (const std::runtime_error& failure) {
    throw Mistake(flattener.place, failure.what()).in(file, text);
  }
}

}  // namespace parisians::config
