// Reads the text format of models. docs/landmarks.md describes it.

#include <fmt/core.h>

#include <sstream>

#include "model_shapes.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"
#include "solids.hpp"

namespace parisians::paint {

using geo::Vec2;
using geo::Vec3;

namespace {

constexpr size_t kLargestModelFileBytes = 1U << 20U;
constexpr size_t kMostModels = 200;
/// Of faces, beams and openings in all models together. Paris has about a tenth of this.
constexpr size_t kMostModelParts = 300000;

/// A copy of a solid: mirrored, turned or moved in plan.
struct Copy {
  Vec2 ahead{1, 0};
  Vec2 right{0, 1};
  Vec2 shift;

  [[nodiscard]] Vec2 turn(Vec2 at) const { return ahead * at.x + right * at.y; }
  [[nodiscard]] Vec3 place(Vec3 point) const { return {turn(point.plan) + shift, point.z}; }
  [[nodiscard]] Copy after(const Copy& first) const {
    return {turn(first.ahead), turn(first.right), turn(first.shift) + shift};
  }
};

/// The copies that `word` makes, or none if it is not a word that copies.
std::vector<Copy> copies_for(std::string_view word, ModelWords& words) {
  if (word == "both") return {{}, {.right = {0, -1}}};
  if (word == "ends") return {{}, {.ahead = {-1, 0}}};
  if (word != "turn" && word != "repeat") return {};
  std::vector<Copy> copies(static_cast<size_t>(words.count(100)));
  const Vec2 by = words.point();
  for (size_t i = 0; i < copies.size(); ++i) {
    const Vec2 ahead = geo::polar(2 * geo::kPi * static_cast<float>(i) / static_cast<float>(copies.size()));
    const Copy turned{ahead, right_of(ahead)};
    copies[i] = word == "turn" ? Copy{turned.ahead, turned.right, by - turned.turn(by)}
                               : Copy{.shift = by * static_cast<float>(i)};
  }
  return copies;
}

class ModelReader {
 public:
  void read(const std::filesystem::path& file) {
    std::istringstream text(config::read_text_file(file, kLargestModelFileBytes));
    int number = 0;
    try {
      for (std::string line; std::getline(text, line);) {
        ++number;
        // A word processor puts no-break spaces between numbers.
        for (size_t at = 0; (at = line.find("\u00A0", at)) != std::string::npos;) line[at] = line[at + 1] = ' ';
        if (ModelWords words(line); !words.is_done()) take(words);
      }
      end_model();
    } catch (const ModelError& error) {
      throw config::SettingError(fmt::format("{}, line {}: {}", file.string(), number, error.what()));
    }
  }

  std::vector<Model> models;

 private:
  void take(ModelWords& words) {
    const std::string word = words.keyword();
    if (word == "version") {
      if (words.count(1000) != 1) throw ModelError("this file is for a newer Parisians. Upgrade, or remove the file.");
    } else if (word == "model") {
      end_model();
      begin_model(words.rest());
    } else if (!model_) {
      throw ModelError(R"(no model has begun. Start one with a line such as: model Tour Eiffel)");
    } else if (const auto detail = detail_words().find(word); detail != detail_words().end()) {
      if (copies_.empty())
        throw ModelError(fmt::format("{} needs a solid on the line before. Add one, such as a box.", word));
      detail->second(words, words.material(), solid_);
      check_size();
    } else if (!take_property(word, words)) {
      take_solid(word, words);
    }
    words.finish();
  }

  bool take_property(std::string_view word, ModelWords& words) {
    if (word == "at") {
      model_->at = words.place();
      model_->bearing_deg = model_->far_bearing_deg = words.number();
      is_placed_ = true;
    } else if (word == "rise") {
      model_->rise = std::clamp(words.size(), 0.1F, 2.0F);
    } else if (word == "prominence") {
      model_->prominence = std::min(words.size(), 4.0F);
      if (!words.is_done()) model_->far_bearing_deg = words.number();
    } else if (word == "site") {
      const geo::Line corners = words.points(2);
      model_->sites.push_back(corners.size() == 2 ? rectangle_between(corners[0], corners[1]) : corners);
    } else {
      return false;
    }
    return true;
  }

  void take_solid(std::string word, ModelWords& words) {
    end_solid();
    target_ = word == "near" ? &Model::near_only : (word == "far" ? &Model::far_only : &Model::mesh);
    if (target_ != &Model::mesh) word = words.keyword();
    copies_ = {{}};
    for (auto outer = copies_for(word, words); !outer.empty(); outer = copies_for(word, words)) {
      if (copies_.size() * outer.size() > 1000) throw ModelError("this makes over 1000 copies. Ask for fewer.");
      std::vector<Copy> all;
      // The word nearest the solid acts first.
      for (const Copy& last : copies_) {
        for (const Copy& first : outer) all.push_back(last.after(first));
      }
      copies_ = std::move(all);
      word = words.keyword();
    }
    const auto solid = solid_words().find(word);
    if (solid == solid_words().end()) refuse_word(word);
    solid->second(words, words.material(), solid_);
    check_size();
  }

  [[noreturn]] static void refuse_word(const std::string& word) {
    std::vector<std::string> known{"model", "at",   "rise", "prominence", "site",  "near",
                                   "far",   "both", "ends", "turn",       "repeat"};
    for (const auto* table : {&solid_words(), &detail_words()}) {
      for (const auto& [name, reader] : *table) known.push_back(name);
    }
    throw ModelError(fmt::format(R"(a model has no word "{}". Did you mean "{}"?)", base::shortened(word),
                                 base::nearest_spelling(word, known)));
  }

  [[nodiscard]] size_t solid_parts() const {
    size_t parts = solid_.facets.size() + solid_.beams.size();
    for (const Facet& facet : solid_.facets) parts += facet.decals.size();
    return parts * copies_.size();
  }

  void check_size() const {
    if (parts_ + solid_parts() > kMostModelParts)
      throw ModelError(fmt::format("the models have over {} faces, beams and openings. Use fewer.", kMostModelParts));
  }

  void end_solid() {
    parts_ += solid_parts();
    for (const Copy& copy : copies_) {
      Mesh& mesh = (*model_).*target_;
      const auto move = [&](Polygon& outline) {
        for (Vec3& point : outline) point = copy.place(point);
      };
      for (const Facet& facet : solid_.facets) {
        move(mesh.facets.emplace_back(facet).outline);
        for (Decal& decal : mesh.facets.back().decals) move(decal.outline);
      }
      for (const Beam& beam : solid_.beams)
        mesh.beams.push_back({copy.place(beam.from), copy.place(beam.to), beam.width_m, beam.material});
    }
    copies_.clear();
    solid_ = {};
  }

  void begin_model(std::string_view names) {
    if (names.empty()) throw ModelError("the model has no name. Give one, such as: model Tour Eiffel");
    if (models.size() >= kMostModels)
      throw ModelError(fmt::format("there are over {} models. Remove some.", kMostModels));
    model_.emplace();
    for (const std::string_view name : base::split(names, ',')) model_->names.emplace_back(name);
    is_placed_ = false;
  }

  void end_model() {
    if (!model_) return;
    end_solid();
    if (!is_placed_)
      throw ModelError(fmt::format("the model {} has no place. Give it a line such as: at 48.85826,2.29450 134",
                                   base::shortened(model_->names[0])));
    std::erase_if(models,
                  [&](const Model& other) { return base::folded(other.names[0]) == base::folded(model_->names[0]); });
    models.push_back(std::move(*model_));
    model_.reset();
  }

  std::optional<Model> model_;
  bool is_placed_ = false;
  /// The last solid is held back until the next, as details may still be added to it.
  Mesh solid_;
  std::vector<Copy> copies_;
  Mesh Model::*target_ = &Model::mesh;
  size_t parts_ = 0;
};

}  // namespace

std::vector<Model> read_models(std::span<const std::filesystem::path> files) {
  ModelReader reader;
  for (const std::filesystem::path& file : files) reader.read(file);
  return std::move(reader.models);
}

}  // namespace parisians::paint
