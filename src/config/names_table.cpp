#include <fmt/core.h>

#include <algorithm>

#include "name_layout.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::config {
namespace {

/// The number of lines searched for the heading row, which may follow a title.
constexpr size_t kLongestPreamble = 12;
/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
constexpr std::string_view kFormulaSigns = "=+-@";

struct Cell {
  Span span;
  std::string value;
};
using Row = std::vector<Cell>;

/// Reads the row at `at` and moves past it. With a delimiter of '\n', a row is one cell.
Row read_row(std::string_view text, size_t& at, char delimiter) {
  const auto next_of = [&](size_t from) {
    while (from < text.size() && text[from] != delimiter && text[from] != '\n') ++from;
    return from;
  };
  Row row;
  do {
    Cell& cell = row.emplace_back(Cell{{at, next_of(at)}});
    cell.value = base::trim(cell.span.of(text));
    if (cell.value.starts_with('"')) {
      std::string inside;
      size_t i = text.find('"', at) + 1;
      for (; i < text.size() && inside.size() < 4096 && (text[i] != '"' || text.substr(i).starts_with(R"("")"));
           i += text[i] == '"' ? 2 : 1)
        inside += text[i];
      // Quotes that do not enclose the whole cell are part of it, as in "Mimi" Dupont.
      const bool enclosed = i < text.size() && text[i] == '"' && base::trim(Span{i + 1, next_of(i)}.of(text)).empty();
      if (enclosed && (delimiter != '\n' || i < cell.span.end)) cell = {{at, next_of(i)}, inside};
    }
    if (cell.value.size() > 1 && cell.value[0] == '\'' && kFormulaSigns.find(cell.value[1]) != std::string_view::npos)
      cell.value.erase(0, 1);
    at = cell.span.end + 1;
  } while (at <= text.size() && text[at - 1] != '\n');
  return row;
}

bool is_blank(const Row& row) {
  return std::all_of(row.begin(), row.end(), [](const Cell& cell) { return base::trim(cell.value).empty(); });
}

std::string written(std::string value, char delimiter, bool is_text) {
  if (is_text && !value.empty() && kFormulaSigns.find(value[0]) != std::string_view::npos) value.insert(0, "'");
  if (value.find_first_of(std::string("\"#[{/") + delimiter) == std::string::npos) return value;
  std::string quoted = "\"";
  for (const char letter : value) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

struct Heading {
  char delimiter = '\n';
  std::vector<Field> fields{Field::name};
  size_t body = 0;  ///< Where the entries start.
  Row cells;

  [[nodiscard]] bool has(Field field) const { return std::count(fields.begin(), fields.end(), field) > 0; }
};

std::optional<Heading> find_heading(std::string_view text) {
  size_t line = 0;
  for (size_t count = 0; count < kLongestPreamble && line < text.size(); ++count) {
    for (const char delimiter : {'\n', ',', ';', '\t', '|'}) {
      Heading heading{delimiter, {}, line};
      heading.cells = read_row(text, heading.body, delimiter);
      for (const Cell& cell : heading.cells) heading.fields.push_back(field_of(cell.value));
      if (heading.has(Field::name) || heading.has(Field::given)) return heading;
    }
    line = std::min(text.find('\n', line), text.size()) + 1;
  }
  return std::nullopt;
}

}  // namespace

NameLayout lay_out_table(const std::string& text, bool named_csv, const NameVisitor& visit) {
  const std::optional<Heading> found = find_heading(text);
  const Heading heading = found.value_or(Heading());
  for (const Cell& cell : heading.cells) {
    if (!cell.value.empty() && field_of(cell.value) == Field::other) visit.unknown_key(cell.span.start, cell.value);
  }
  for (size_t at = heading.body; at < text.size();) {
    NameEntry entry{.span = {at, at}};
    if (text[at] == '#' && heading.fields[0] != Field::colour) {
      at = std::min(text.find('\n', at), text.size()) + 1;
      continue;
    }
    const Row row = read_row(text, at, heading.delimiter);
    if (is_blank(row)) continue;
    const std::string_view line = base::trim(row[0].span.of(text));
    if (!found && !line.starts_with('"') && line.find_first_of(named_csv ? ",;\t" : ";\t") != std::string_view::npos)
      throw Mistake(
          entry.span.start,
          R"(this has several columns, and no heading says which holds the names. Add a first row that calls it "name".)");
    if (row.size() > heading.fields.size() && !is_blank({row.begin() + std::ssize(heading.fields), row.end()}))
      throw Mistake(
          entry.span.start,
          fmt::format("this row has more cells than the heading. Put any cell that holds '{}' in double quotes.",
                      heading.delimiter));
    for (size_t column = 0; column < std::min(row.size(), heading.fields.size()); ++column) {
      entry.set(heading.fields[column], row[column].value);
      if (heading.fields[column] == Field::id) entry.id_span = row[column].span;
    }
    const bool repeats_heading =
        found && (field_of(entry.said.name) == Field::name || field_of(entry.given) == Field::given);
    entry.span.end = std::min(at, text.size());
    if (!repeats_heading) visit.entry(entry);
  }

  NameLayout layout{.remove = [](Span row) { return std::vector<TextEdit>{{row}}; }};
  layout.add = [heading, end = text.size(), ends_line = text.empty() || text.back() == '\n'](
                   const Particulars& newcomer, int64_t id) {
    std::vector<std::string> row(heading.fields.size());
    const auto put = [&](Field field, const std::string& value, std::string_view column) {
      const auto at = std::find(heading.fields.begin(), heading.fields.end(), field);
      if (at != heading.fields.end())
        row[static_cast<size_t>(at - heading.fields.begin())] =
            written(value, heading.delimiter, column.empty() || field == Field::household);
      if (at == heading.fields.end() && !value.empty() && !column.empty())
        throw Mistake(
            0, fmt::format(R"(it has no column for this. Give it a heading with "name" and "{}", or use a .json file.)",
                           column));
    };
    put(Field::id, std::to_string(id), "");
    put(heading.has(Field::given) ? Field::given : Field::name, newcomer.name, "");
    if (const auto home = geo::parse_lat_lon(newcomer.understood().home);
        home && !heading.has(Field::home) && heading.has(Field::lat)) {
      put(Field::lat, fmt::format("{}", home->lat), "lat");
      put(Field::lon, fmt::format("{}", home->lon), "lon");
    } else {
      put(Field::home, newcomer.home, "home");
    }
    put(Field::household, newcomer.household, "household");
    put(Field::age, newcomer.age, "age");
    put(Field::kind, newcomer.kind, "kind");
    put(Field::work, newcomer.work, "work");
    put(Field::colour, newcomer.colour, "colour");
    put(Field::featured, newcomer.featured, "featured");
    std::string line = ends_line ? "" : "\n";
    for (size_t column = 0; column < row.size(); ++column)
      line += row[column] + (column + 1 < row.size() ? heading.delimiter : '\n');
    return std::vector<TextEdit>{{{end, end}, line}};
  };
  return layout;
}

}  // namespace parisians::config
