#pragma once

#include <functional>

#include "json_text.hpp"
#include "parisians/config/people.hpp"

namespace parisians::config {

enum class Field : uint8_t { other, id, name, given, surname, home, lat, lon, colour, featured };

/// The field that a JSON key or a column heading names, in English or French, ignoring case.
Field field_of(std::string_view heading);

/// One entry of a names file, in any of the formats. `place` is its byte offset.
struct NameEntry {
  size_t place = 0;
  Particulars said;
  std::string given, surname, lat, lon, id;
  std::optional<Span> id_span;      ///< The bytes to replace to give the entry a new id.
  std::string before_id, after_id;  ///< Text to write around the new id, such as a missing JSON key.

  void set(Field field, std::string_view value);
};

/// Text to insert at byte offset `place`.
struct Insertion {
  size_t place = 0;
  std::string text;
};

/// The entries of a names file, with their positions. `lay_out_json`, `lay_out_table` and `add` throw Mistake.
struct NameLayout {
  std::vector<NameEntry> entries;
  /// Returns the insertions, in order of offset, that append `newcomer` with the given `id`.
  std::function<std::vector<Insertion>(const Particulars& newcomer, int64_t id)> add;
};

NameLayout lay_out_json(const std::string& text);
/// Reads `text` as CSV if one of its first rows is a heading with a name column, and otherwise as one name a line.
NameLayout lay_out_table(const std::string& text, bool named_csv);

}  // namespace parisians::config
