#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "name_layout.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"

namespace parisians::config {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& value) {
  if (value.is_array() && value.size() == 2) return text_of(value[0]) + " " + text_of(value[1]);
  if (value.is_object() && value.contains("lat") && value.contains("lon"))
    return text_of(value["lat"]) + " " + text_of(value["lon"]);
  return value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : value.dump());
}

std::string quote(const std::string& text) { return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace); }

/// The offset of the list's opening bracket. The list is the whole text, or the "names" or "people" of an object.
size_t find_list(const std::string& text) {
  const size_t open = text.find_first_of("[{");
  if (open != std::string::npos && text[open] == '[') return open;
  std::optional<size_t> list;
  const std::vector<Span> parts = open == std::string::npos ? std::vector<Span>() : parts_of(text, open);
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    const std::string_view key = parts[i].of(text);
    if (key == R"("version")" && parse_number(text_of(Json::parse(parts[i + 1].of(text)))) != 1)
      throw Mistake(parts[i].start, "this Parisians reads version 1 of this file. Upgrade, or write 1.");
    if ((key == R"("names")" || key == R"("people")") && text[parts[i + 1].start] == '[') list = parts[i + 1].start;
  }
  if (!list) throw Mistake(0, R"(it holds no list. Write it as ["Léa", "Hugo"], or as [{"name": "Léa"}].)");
  return *list;
}

NameEntry read_entry(const std::string& text, Span item, std::string& id_key, const NameVisitor& visit) {
  NameEntry entry{.span = item};
  if (text[item.start] == '"') {
    entry.set(Field::name, text_of(Json::parse(item.of(text))));
    return entry;
  }
  if (text[item.start] != '{')
    throw Mistake(item.start, R"(an entry is a name in quotes, or an object such as {"name": "Léa"}.)");
  const std::vector<Span> parts = parts_of(text, item.start);
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    const auto key = Json::parse(parts[i].of(text)).get<std::string>();
    const Field field = field_of(key);
    if (field == Field::other) {
      visit.unknown_key(parts[i].start, key);
      continue;
    }
    const Json value = Json::parse(parts[i + 1].of(text));
    if (field == Field::name && (value.is_structured() || value.is_boolean()))
      throw Mistake(parts[i].start, "a name is text. Put it in quotes.");
    entry.set(field, text_of(value));
    if (field != Field::id) continue;
    entry.id_span = parts[i + 1];
    id_key = parts[i].of(text);
  }
  if (!entry.id_span && !parts.empty()) {
    entry.id_span = Span{parts[0].start, parts[0].start};
    entry.lacks_id_key = true;
  }
  return entry;
}

/// Removes an item with the comma that parts it from a neighbour, and its line if nothing else is on that.
std::vector<TextEdit> removal_of(const std::string& text, Span item) {
  std::string tidy = text;
  tidy_json(tidy);
  const size_t before = tidy.find_last_not_of(" \t\n", item.start - 1);
  const size_t after = tidy.find_first_not_of(" \t\n", item.end);
  const bool is_last = tidy[after] != ',';
  // `tidy` has lost any comma after the last item, so that one is sought in `text`.
  const size_t next = text.find_first_not_of(" \t", item.end);
  const bool takes_comma = text[next] == ',';
  Span gone{item.start, takes_comma ? text.find_first_not_of(" \t", next + 1) : item.end};
  const size_t indent = text.find_last_not_of(" \t", item.start - 1);
  if (const size_t end = text.find_first_not_of(" \t", gone.end); text[indent] == '\n' && text[end] == '\n')
    gone = {indent + 1, end + 1};
  if (takes_comma || (is_last && tidy[before] != ',')) return {{gone}};
  if (!is_last) return {{gone}, {{after, after + 1}}};
  if (indent == before) return {{{before, gone.end}}};
  return {{{before, before + 1}}, {gone}};
}

}  // namespace

NameLayout lay_out_json(const std::string& text, const NameVisitor& visit) {
  std::string tidy = text;
  tidy_json(tidy);
  check_json(tidy);
  const size_t open = find_list(tidy);
  const std::vector<Span> items = parts_of(tidy, open);
  std::string id_key = R"("id")";
  for (const Span item : items) visit.entry(read_entry(tidy, item, id_key, visit));
  NameLayout layout{.id_key = id_key, .remove = [&text](Span item) { return removal_of(text, item); }};

  // A new entry copies the style of the last entry, and goes after any comment on that entry's line.
  const size_t last_end = items.empty() ? open + 1 : items.back().end;
  const size_t close = tidy.find(']', last_end);
  const size_t line_end = tidy.find('\n', last_end);
  const bool in_lines = line_end < close && text.find("/*", last_end) > line_end;
  const size_t line_start = items.empty() ? 0 : tidy.rfind('\n', items.back().start) + 1;
  const std::string indent =
      items.empty() ? "  " : tidy.substr(line_start, tidy.find_first_not_of(" \t", line_start) - line_start);
  const bool has_comma = in_lines && base::trim(std::string_view(text).substr(last_end)).starts_with(',');
  const bool bare = !items.empty() && tidy[items.back().start] == '"';
  layout.add = [=, first = items.empty()](const Particulars& newcomer, int64_t id) {
    std::string more;
    if (!newcomer.home.empty()) more += R"(, "home": )" + quote(newcomer.home);
    if (!newcomer.household.empty()) more += R"(, "household": )" + quote(newcomer.household);
    if (const auto age = newcomer.understood().age) more += fmt::format(R"(, "age": {})", *age);
    if (!newcomer.kind.empty()) more += R"(, "kind": )" + quote(newcomer.kind);
    if (!newcomer.work.empty()) more += R"(, "work": )" + quote(newcomer.work);
    if (!newcomer.colour.empty()) more += R"(, "colour": )" + quote(newcomer.colour);
    if (!newcomer.featured.empty()) more += R"(, "featured": true)";
    const std::string entry = bare && more.empty()
                                  ? quote(newcomer.name)
                                  : fmt::format(R"({{{}: {}, "name": {}{}}})", id_key, id, quote(newcomer.name), more);
    const size_t place = in_lines ? line_end : last_end;
    return std::vector<TextEdit>{{{last_end, last_end}, first || has_comma ? "" : ","},
                                 {{place, place}, (in_lines ? "\n" + indent : (first ? "" : " ")) + entry}};
  };
  return layout;
}

}  // namespace parisians::config
