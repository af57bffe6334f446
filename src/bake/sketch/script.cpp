#include "script.hpp"

#include <fmt/core.h>

#include "parisians/bake/sketch.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

constexpr size_t kMostPoints = 200;
constexpr size_t kMostEntries = 5000;
constexpr float kFarthestM = 9000;

struct Range {
  float least;
  float most;
};

/// The geometry that a sketch keyword takes, besides its numbers and its name.
enum class Takes : uint8_t { nothing, point, points, line, outline };

struct Form {
  std::string_view spelling;
  Word word;
  std::vector<Range> numbers;
  Takes takes;
  std::string_view example;
};

const std::vector<Form>& forms() {
  constexpr Range kWidth{2, 80};
  constexpr Range kBearing{0, 360};
  constexpr Range kHeight{1, 400};
  constexpr std::string_view kCorners = "8484,3330 8490,3400 8445,3385";
  static const std::vector<Form> table{
      {"version", Word::version, {{1, 1}}, Takes::nothing, "1"},
      {"seed", Word::seed, {{0, 1000000}}, Takes::nothing, "1789"},
      {"home", Word::home, {}, Takes::point, "8571,3413"},
      {"frame", Word::frame, {kBearing}, Takes::point, "118 8571,3413"},
      {"quarter", Word::quarter, {{60, 300}, {0, 1}, {9, 40}, {0, 1}}, Takes::point, "85 0.8 12 1 8580,3600"},
      {"district", Word::district, {}, Takes::point, R"("Montmartre" 8870,3400)"},
      {"river", Word::river, {{10, 400}}, Takes::line, R"(140 "La Seine" 8634,3196 8636,3135)"},
      {"water", Word::water, {}, Takes::outline, kCorners},
      {"island", Word::island, {}, Takes::outline, kCorners},
      {"spit", Word::spit, {}, Takes::outline, kCorners},
      {"pond", Word::pond, {}, Takes::outline, kCorners},
      {"pier", Word::pier, {}, Takes::outline, kCorners},
      {"barge", Word::barge, {{0, 1}}, Takes::line, "0 0/0 38/0"},
      {"quay", Word::quay, {}, Takes::point, R"("Quai Voltaire" 8588,3315)"},
      {"bridge", Word::bridge, {kWidth}, Takes::points, R"(17 "Pont Royal" 8601,3300)"},
      {"street", Word::street, {kWidth}, Takes::line, R"(20 "Rue Soufflot" 8474,3407 8466,3445)"},
      {"walk", Word::walk, {kWidth}, Takes::line, "8 8474,3407 8466,3445"},
      {"path", Word::path, {kWidth}, Takes::line, "3 8474,3407 8466,3445"},
      {"ring", Word::ring, {}, Takes::line, kCorners},
      {"rail", Word::rail, {{1, 40}, {1, 40}}, Takes::line, "20 8 8820,3560 8900,3580"},
      {"viaduct", Word::viaduct, {}, Takes::line, R"("Métro 6" 8453,3105 8477,3020)"},
      {"tram", Word::tram, {}, Takes::line, R"("Tram T3a" 8198,3430 8232,3255)"},
      {"square", Word::square, {}, Takes::outline, kCorners},
      {"circus", Word::circus, {{15, 300}}, Takes::point, R"(60 "Place d'Italie" 8314,3556)"},
      {"plaza", Word::plaza, {}, Takes::outline, kCorners},
      {"park", Word::park, {}, Takes::outline, kCorners},
      {"garden", Word::garden, {}, Takes::outline, kCorners},
      {"wood", Word::wood, {}, Takes::outline, kCorners},
      {"cemetery", Word::cemetery, {}, Takes::outline, kCorners},
      {"lawn", Word::lawn, {}, Takes::outline, kCorners},
      {"brick", Word::brick, {}, Takes::outline, kCorners},
      {"trees", Word::trees, {{4, 100}}, Takes::points, "8 0/10 90/10"},
      {"mark", Word::mark, {}, Takes::line, "round 0/0 12/0"},
      {"landmark", Word::landmark, {kHeight, kBearing}, Takes::point, R"(60 108 "Panthéon" 8462,3461)"},
      {"station", Word::station, {{40, 400}, {20, 300}, kBearing}, Takes::point, "200 150 10 8810,3553"},
      {"church", Word::church, {{25, 200}, kBearing}, Takes::point, R"(100 110 "Saint-Eustache" 8634,3451)"},
      {"hall", Word::hall, {}, Takes::outline, "box -40/-15 40/15"},
      {"wing", Word::wing, {kWidth}, Takes::line, "14 0/0 80/0"},
      {"court", Word::court, {}, Takes::outline, "box -20/-8 20/8"},
      {"dome", Word::dome, {kHeight}, Takes::outline, "80 round 0/0 15/0"},
      {"tower", Word::tower, {kHeight}, Takes::outline, "60 box -8/-8 8/8"},
      {"line", Word::line, {}, Takes::line, "-40/0 40/0"},
      {"metro", Word::metro, {}, Takes::point, R"("Odéon" 8522,3388)"},
      {"cafe", Word::cafe, {}, Takes::point, R"("Café du Pont" 8571,3415)"},
      {"bakery", Word::bakery, {}, Takes::point, R"("Boulangerie du Pont" 8571,3415)"},
      {"theatre", Word::theatre, {}, Takes::point, R"("Théâtre du Pont" 8571,3415)"},
      {"museum", Word::museum, {}, Takes::point, R"("Musée du Pont" 8571,3415)"},
      {"names", Word::names, {}, Takes::nothing, R"("des Tanneurs, du Puits")"},
  };
  return table;
}

bool is_part(Word word) { return word >= Word::hall && word <= Word::line; }

/// A curve through every point (Catmull-Rom), since corner cutting would move a river from under its bridges.
Line curve_through(const Line& line, bool closed) {
  const auto count = static_cast<int>(line.size());
  const auto at = [&](int i) { return line[closed ? (i + count) % count : std::clamp(i, 0, count - 1)]; };
  Line curve;
  for (int i = 0; i < count - (closed ? 0 : 1); ++i) {
    const float span_m = distance(at(i), at(i + 1));
    // Shorten the Bézier handle at a sharp tip, where the curve would otherwise bulge.
    const auto handle = [&](Vec2 chord) { return unit(chord) * (std::min(span_m, length(chord)) / 3); };
    const Vec2 out = at(i) + handle(at(i + 1) - at(i - 1));
    const Vec2 in = at(i + 1) - handle(at(i + 2) - at(i));
    constexpr int kSteps = 6;
    for (int step = 0; step < kSteps; ++step) {
      const float t = static_cast<float>(step) / kSteps;
      const Vec2 middle = lerp(out, in, t);
      curve.push_back(lerp(lerp(lerp(at(i), out, t), middle, t), lerp(middle, lerp(in, at(i + 1), t), t), t));
    }
  }
  if (!closed) curve.push_back(line.back());
  return curve;
}

class Parser {
 public:
  explicit Parser(const std::string& file_name) { script_.file_name = file_name; }

  void read_line(std::string_view text) {
    ++line_number_;
    const bool continues = text.starts_with(' ') || text.starts_with('\t');
    for (bool first = true;; first = false) {
      text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
      if (text.empty() || text.front() == '#') return;
      const bool quoted = text.front() == '"';
      const size_t end = quoted ? text.find('"', 1) : std::min(text.find_first_of(" \t"), text.size());
      if (end == std::string_view::npos) fail(line_number_, "a name has no end. Close it with \"");
      const std::string_view token = text.substr(0, quoted ? end + 1 : end);
      text.remove_prefix(token.size());
      if ((first && !continues) || form_ == nullptr || form_of(token) != nullptr) {
        begin(token);
      } else {
        take(token);
      }
    }
  }

  Script finish() {
    close();
    if (script_.entries.empty()) fail(1, "the sketch is empty. Begin it with: version 1");
    return std::move(script_);
  }

 private:
  [[noreturn]] void fail(int line_number, std::string_view what) const {
    throw BakeError(script_.about(line_number, what) + ".");
  }

  [[noreturn]] void fail_with_example(int line_number, std::string_view what) const {
    fail(line_number, fmt::format("{}. Write it like this: {} {}", what, form_->spelling, form_->example));
  }

  static const Form* form_of(std::string_view token) {
    const auto form = std::find_if(forms().begin(), forms().end(), [&](const Form& f) { return f.spelling == token; });
    return form == forms().end() ? nullptr : &*form;
  }

  void begin(std::string_view token) {
    close();
    form_ = form_of(token);
    if (form_ == nullptr) {
      std::string words;
      for (const Form& form : forms()) words += fmt::format("{}{}", words.empty() ? "" : ", ", form.spelling);
      fail(line_number_, fmt::format(R"(a line cannot begin with "{:.40}". Use one of: {})", token, words));
    }
    if (script_.entries.empty() && form_->word != Word::version)
      fail(line_number_, "the version is missing. Begin the sketch with: version 1");
    if (++count_ > kMostEntries)
      fail(line_number_, fmt::format("the sketch is too long. Keep it to {} entries", kMostEntries));
    entry_ = {.word = form_->word, .line_number = line_number_};
    shape_ = {};
  }

  void take(std::string_view token) {
    if (token.front() == '"') {
      entry_.name = token.substr(1, token.size() - 2);
    } else if (token == "box" || token == "round" || token == "curve" || token == "mirror" || token == "both") {
      shape_.box |= token == "box";
      shape_.round |= token == "round";
      shape_.curve |= token == "curve";
      shape_.mirror |= token == "mirror";
      shape_.both |= token == "both";
    } else if (const auto number = base::parse<float>(token)) {
      entry_.numbers.push_back(*number);
    } else {
      entry_.points.push_back(point_in(token));
    }
  }

  Vec2 point_in(std::string_view token) {
    const size_t mark = token.find_first_of(",/");
    const auto first = base::parse<float>(token.substr(0, mark));
    const auto second = base::parse<float>(mark == std::string_view::npos ? "" : token.substr(mark + 1));
    if (!first || !second)
      fail_with_example(line_number_, fmt::format(R"("{:.40}" is not a number or a point)", token));
    const bool in_frame = token[mark] == '/';
    if (entry_.points.empty()) entry_.exact = in_frame;
    const Vec2 at =
        in_frame ? from_frame({*first, *second}) : projection_.to_map({48 + *first / 1e4, 2 + *second / 1e4});
    if (!(length(at) <= kFarthestM)) {
      fail(line_number_, fmt::format("{:.40} is more than {} m from the centre. Write 48.8571 N, 2.3413 E as 8571,3413",
                                     token, kFarthestM));
    }
    return at;
  }

  [[nodiscard]] Vec2 from_frame(Vec2 p) const {
    return frame_.at + frame_.forward * p.x + right_of(frame_.forward) * p.y;
  }
  [[nodiscard]] Vec2 to_frame(Vec2 p) const {
    return {dot(p - frame_.at, frame_.forward), cross(frame_.forward, p - frame_.at)};
  }
  [[nodiscard]] Line mirrored(Line line) const {
    for (Vec2& p : line) p = from_frame({to_frame(p).x, -to_frame(p).y});
    std::reverse(line.begin(), line.end());
    return line;
  }

  void check_numbers() const {
    const std::vector<Range>& ranges = form_->numbers;
    if (entry_.numbers.size() != ranges.size()) {
      fail_with_example(entry_.line_number, fmt::format("{} takes {} number{}, not {}", form_->spelling, ranges.size(),
                                                        ranges.size() == 1 ? "" : "s", entry_.numbers.size()));
    }
    for (size_t i = 0; i < ranges.size(); ++i) {
      if (entry_.numbers[i] >= ranges[i].least && entry_.numbers[i] <= ranges[i].most) continue;
      if (entry_.word == Word::version) fail_with_example(entry_.line_number, "this program reads only version 1");
      fail(entry_.line_number, fmt::format("{} cannot take {}. Give a number from {} to {}", form_->spelling,
                                           entry_.numbers[i], ranges[i].least, ranges[i].most));
    }
  }

  void shape_points() {
    Line& points = entry_.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const bool outline = form_->takes == Takes::outline;
    const bool two_only = shape_.box || shape_.round;
    const size_t least = two_only || form_->takes == Takes::line ? 2 : (outline ? 3 : 1);
    const size_t most = form_->takes == Takes::point ? 1 : (two_only ? 2 : kMostPoints);
    if (form_->takes == Takes::nothing) {
      if (!points.empty()) fail_with_example(entry_.line_number, fmt::format("{} takes no point", form_->spelling));
      return;
    }
    if (points.size() < least || points.size() > most) {
      const std::string wanted = least == most ? std::to_string(least) : fmt::format("{} to {}", least, most);
      fail_with_example(entry_.line_number, fmt::format("{} takes {} point{}, not {}", form_->spelling, wanted,
                                                        most == 1 ? "" : "s", points.size()));
    }
    if (shape_.box) {
      const Vec2 a = to_frame(points[0]);
      const Vec2 b = to_frame(points[1]);
      points = {points[0], from_frame({b.x, a.y}), points[1], from_frame({a.x, b.y})};
    } else if (shape_.round) {
      points = geo::circle(points[0], distance(points[0], points[1]), 24);
    }
    if (shape_.mirror) {
      const Line other_half = mirrored(points);
      for (const Vec2 p : other_half) {
        if (distance(p, points.back()) > 0.1F && distance(p, points.front()) > 0.1F) points.push_back(p);
      }
    }
    if (shape_.curve) points = curve_through(points, outline);
    if (two_only && !outline) points.push_back(points.front());
  }

  void close() {
    if (form_ == nullptr) return;
    check_numbers();
    shape_points();
    if (entry_.word == Word::seed) script_.seed = static_cast<uint64_t>(entry_.numbers[0]);
    if (entry_.word == Word::frame || entry_.word == Word::landmark)
      frame_ = {entry_.points[0], geo::polar((entry_.numbers.back() - 90) * geo::kPi / 180)};
    if (is_part(entry_.word) && script_.entries.back().word != Word::landmark) {
      fail(entry_.line_number,
           fmt::format("{} is part of a landmark. Put it straight after a landmark or its other parts",
                       form_->spelling));
    }
    std::vector<Entry>& list = is_part(entry_.word) ? script_.entries.back().parts : script_.entries;
    list.push_back(entry_);
    if (shape_.both) list.emplace_back(entry_).points = mirrored(entry_.points);
  }

  struct Shaping {
    bool box, round, curve, mirror, both;
  };

  Script script_;
  geo::Projection projection_{kCentre};
  geo::Pose frame_{{}, {1, 0}};
  int line_number_ = 0;
  size_t count_ = 0;
  const Form* form_ = nullptr;
  Entry entry_;
  Shaping shape_{};
};

}  // namespace

std::vector<const Entry*> Script::all(std::initializer_list<Word> words) const {
  std::vector<const Entry*> found;
  for (const Entry& entry : entries) {
    if (std::find(words.begin(), words.end(), entry.word) != words.end()) found.push_back(&entry);
  }
  return found;
}

std::string Script::about(int line_number, std::string_view what) const {
  return fmt::format("{}, line {}: {}", file_name, line_number, what);
}

Script parse(std::string_view text, const std::string& file_name) {
  if (text.size() > kLargestSketchBytes)
    throw BakeError(fmt::format("{} is too large. Keep a sketch to {} bytes.", file_name, kLargestSketchBytes));
  Parser parser(file_name);
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    parser.read_line(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parser.finish();
}

}  // namespace parisians::bake::sketch
