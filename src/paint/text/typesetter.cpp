#include "parisians/paint/text/typesetter.hpp"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <map>
#include <mutex>
#include <set>
#include <tuple>

namespace parisians::paint {
namespace {

constexpr float kEmPx = 100;
constexpr float kMiddleEm = 0.26F;  // Above the baseline.
constexpr size_t kMostOutlinesKept = 400;
constexpr size_t kMostWidthsKept = 20000;

using TextKey = std::tuple<std::string, std::string, Face>;
using Text = std::unique_ptr<gchar, void (*)(gpointer)>;

/// Whether `text` uses only the Latin, Greek and Cyrillic scripts. Only these get italics and letter spacing, which
/// would deform Chinese and break the joins in Arabic.
bool is_western(const gchar* text) {
  for (; *text != '\0'; text = g_utf8_next_char(text)) {
    const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
    if (script > G_UNICODE_SCRIPT_INHERITED && script != G_UNICODE_SCRIPT_LATIN && script != G_UNICODE_SCRIPT_GREEK &&
        script != G_UNICODE_SCRIPT_CYRILLIC)
      return false;
  }
  return true;
}

std::string_view package_for(gunichar letter) {
  if (g_unichar_type(letter) == G_UNICODE_OTHER_SYMBOL) return "fonts-symbola";
  return g_unichar_iswide(letter) != FALSE ? "fonts-noto-cjk" : "fonts-noto-core";
}

/// Wraps Pango, and caches widths and outlines. A singleton, because a font map per thread would load every font again.
class Typesetter {
 public:
  static Typesetter& shared() {
    static auto* const typesetter = new Typesetter;  // Never destroyed, as painting threads may outlive statics.
    return *typesetter;
  }

  float measure(const TextKey& key) {
    const std::lock_guard lock(mutex_);
    if (widths_.size() > kMostWidthsKept) widths_.clear();
    const auto [entry, is_new] = widths_.try_emplace(key);
    if (is_new) entry->second = lay_out(key);
    return entry->second;
  }

  std::shared_ptr<const Lettering> outline(const TextKey& key) {
    const std::lock_guard lock(mutex_);
    if (const auto found = outlines_.find(key); found != outlines_.end()) return found->second;
    if (outlines_.size() > kMostOutlinesKept) outlines_.clear();
    auto lettering = std::make_shared<Lettering>(Lettering{lay_out(key), {}});
    cairo_t* cr = tracer_;
    cairo_new_path(cr);
    cairo_move_to(cr, 0, 0);
    pango_cairo_layout_line_path(cr, pango_layout_get_line_readonly(layout_, 0));
    cairo_path_t* path = cairo_copy_path_flat(cr);
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
      const cairo_path_data_type_t type = path->data[i].header.type;
      if (type == CAIRO_PATH_CLOSE_PATH) continue;
      if (type == CAIRO_PATH_MOVE_TO) lettering->outlines.emplace_back();
      const auto point = path->data[i + 1].point;
      lettering->outlines.back().push_back(
          {static_cast<float>(point.x) / kEmPx, static_cast<float>(point.y) / kEmPx + kMiddleEm});
    }
    cairo_path_destroy(path);
    std::erase_if(lettering->outlines, [](const geo::Line& ring) { return ring.size() < 3; });
    return outlines_[key] = lettering;
  }

  bool lacks(const std::string& letters) {
    const std::lock_guard lock(mutex_);
    lay_out({letters, "serif", Face::roman});
    return pango_layout_get_unknown_glyphs_count(layout_) > 0;
  }

 private:
  Typesetter() {
    PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_new());
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    layout_ = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(layout_, TRUE);
    cairo_set_tolerance(tracer_, 0.35);
  }

  /// Puts the text in the layout, and returns its width in ems.
  float lay_out(const TextKey& key) {
    const auto& [text, family, face] = key;
    // A hair space keeps the two hyphens of a command's flag from running together as one dash.
    GString* const parted = g_string_new(text.c_str());
    g_string_replace(parted, "--", "-\u200A-", 0);
    Text shown(g_utf8_make_valid(Text(g_string_free(parted, FALSE), g_free).get(), -1), g_free);
    const bool western = is_western(shown.get());
    PangoFontDescription* font = pango_font_description_new();
    pango_font_description_set_family(font, (family + ",serif").c_str());
    pango_font_description_set_absolute_size(font, kEmPx * PANGO_SCALE);
    if (western && (face == Face::italic || face == Face::spaced_italic))
      pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    pango_layout_set_font_description(layout_, font);
    pango_font_description_free(font);

    const float spacing_em = face == Face::capitals ? 0.09F : (face > Face::capitals ? 0.26F : 0.02F);
    PangoAttrList* attributes = pango_attr_list_new();
    if (western)
      pango_attr_list_insert(attributes,
                             pango_attr_letter_spacing_new(geo::round_int(spacing_em * kEmPx * PANGO_SCALE)));
    // Use lining numerals: key names and numbers are set in roman, where an old-style 0 would read as the letter o.
    if (face == Face::roman) pango_attr_list_insert(attributes, pango_attr_font_features_new("lnum"));
    pango_layout_set_attributes(layout_, attributes);
    pango_attr_list_unref(attributes);

    if (face == Face::capitals || face == Face::spaced_capitals) shown = Text(g_utf8_strup(shown.get(), -1), g_free);
    pango_layout_set_text(layout_, shown.get(), -1);
    int width = 0;
    pango_layout_get_size(layout_, &width, nullptr);
    return static_cast<float>(width) / PANGO_SCALE / kEmPx;
  }

  std::mutex mutex_;
  // Uses an unbounded recording surface, because cairo drops glyphs that fall far outside a bounded surface.
  cairo_t* tracer_ = cairo_create(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr));
  PangoLayout* layout_ = nullptr;
  std::map<TextKey, float> widths_;
  std::map<TextKey, std::shared_ptr<const Lettering>> outlines_;
};

}  // namespace

std::shared_ptr<const Lettering> typeset(std::string_view text, const std::string& family, Face face) {
  return Typesetter::shared().outline({std::string(text), family, face});
}

float measure_ems(std::string_view text, const std::string& family, Face face) {
  return Typesetter::shared().measure({std::string(text), family, face});
}

std::string advise_on_fonts(std::string_view text) {
  constexpr gunichar kPastLatin = 0x250;
  const Text valid(g_utf8_make_valid(std::string(text).c_str(), -1), g_free);
  std::set<gunichar> seen;
  std::map<std::string_view, std::string> by_package;
  for (const gchar* at = valid.get(); *at != '\0'; at = g_utf8_next_char(at)) {
    const gunichar letter = g_utf8_get_char(at);
    const gchar* const next = g_utf8_next_char(at);
    const bool drawn = g_unichar_isalpha(letter) != FALSE || g_unichar_type(letter) == G_UNICODE_OTHER_SYMBOL;
    if (letter >= kPastLatin && drawn && seen.size() < 2000 && seen.insert(letter).second)
      by_package[package_for(letter)].append(at, next);
  }
  std::string packages;
  for (const auto& [package, letters] : by_package) {
    if (Typesetter::shared().lacks(letters)) packages.append(" ").append(package);
  }
  return packages.empty() ? ""
                          : "Some names have letters that no installed font can draw. Run: sudo apt install" + packages;
}

bool has_font(const std::string& family) {
  // Query fontconfig directly, because Pango lists a family under only the first of its names.
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(FcPatternCreate(), FcPatternDestroy);
  FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> found(FcFontList(nullptr, wanted.get(), nullptr),
                                                               FcFontSetDestroy);
  return found && found->nfont > 0;
}

std::string font_file(const std::string& family, bool is_italic) {
  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  const Pattern wanted(FcPatternCreate(), FcPatternDestroy);
  FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  FcPatternAddInteger(wanted.get(), FC_SLANT, is_italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  return found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch ? reinterpret_cast<char*>(file)
                                                                                      : "";
}

}  // namespace parisians::paint
