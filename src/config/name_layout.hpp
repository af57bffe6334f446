#pragma once

#include <functional>

#include "json_text.hpp"
#include "parisians/config/people.hpp"

namespace parisians::config {

enum class Field : uint8_t {
  other,
  id,
  name,
  given,
  surname,
  home,
  lat,
  lon,
  colour,
  featured,
  work,
  household,
  age,
  kind
};

/// The field that a JSON key or a column heading names, in English or French, ignoring case.
Field field_of(std::string_view heading);
/// The known heading whose spelling is nearest to `heading`, unless over half of the letters differ.
std::optional<std::string> nearest_heading(std::string_view heading);
/// Says that `key` is unknown, with `outcome` after that, and what it might be.
std::string unknown_key_remark(std::string_view key, std::string_view outcome);

/// One entry of a names file, in any of the formats.
struct NameEntry {
  Span span;
  Particulars said;
  std::string given, surname, lat, lon, id;
  std::optional<Span> id_span;  ///< The bytes to replace to give the entry a new id.
  bool lacks_id_key = false;    ///< A new id needs its JSON key before it, and a comma after.

  void set(Field field, std::string_view value);
  /// `said`, with a name or a home that is given in parts made whole.
  [[nodiscard]] Particulars particulars() const;
};

/// Receives a file's parts in order. They are not kept, because a NameEntry is many times the size of its text.
struct NameVisitor {
  std::function<void(const NameEntry&)> entry = [](const NameEntry&) {};
  std::function<void(size_t place, std::string_view key)> unknown_key = [](size_t, std::string_view) {};
};

/// Text to put in the place of `span`.
struct TextEdit {
  Span span;
  std::string text;
};

/// How to edit a names file in its own style. Each function returns its edits in order of offset. `lay_out_json`,
/// `lay_out_table` and `add` throw Mistake.
struct NameLayout {
  std::string id_key;
  std::function<std::vector<TextEdit>(const Particulars& newcomer, int64_t id)> add;
  std::function<std::vector<TextEdit>(Span entry)> remove;
};

/// `text` must outlast the layout.
NameLayout lay_out_json(const std::string& text, const NameVisitor& visit);
/// Reads `text` as CSV if one of its first rows is a heading with a name column, and otherwise as one name a line.
NameLayout lay_out_table(const std::string& text, bool named_csv, const NameVisitor& visit);

}  // namespace parisians::config
