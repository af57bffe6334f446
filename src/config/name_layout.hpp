#pragma once

#include <functional>

#include "json_text.hpp"
#include "parisians/config/people.hpp"

namespace parisians::config {

enum class Field : uint8_t { other, id, name, given, surname, home, lat, lon, colour, featured };

/// What a key or a column's heading stands for, in English or French and any capitals.
Field field_of(std::string_view heading);

/// One entry, whatever the format.
struct NameEntry {
  size_t place = 0;
  Particulars said;
  std::string given, surname, lat, lon, id;
  std::optional<Span> id_span;      ///< What to replace to give it a new id,
  std::string before_id, after_id;  ///< and what to write about that id.

  void set(Field field, std::string_view value);
};

struct Insertion {
  size_t place = 0;
  std::string text;
};

/// Where everything is in a file of names. Both readers, and `add`, throw Mistake.
struct NameLayout {
  std::vector<NameEntry> entries;
  /// What to put where, in order, for one more entry with that id.
  std::function<std::vector<Insertion>(const Particulars& newcomer, int64_t id)> add;
};

NameLayout lay_out_json(const std::string& text);
/// CSV if some row is a heading with a name column, and else a name on each line.
NameLayout lay_out_table(const std::string& text, bool named_csv);

}  // namespace parisians::config
