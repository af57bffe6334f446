// The settings, as far as config/exposure.hpp lets them out.

#include "call.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/exposure.hpp"
#include "parisians/view/map/theme_library.hpp"

namespace parisians::cli {
namespace {

using config::Exposure;

Call::Json remote_value(const config::Settings& settings, const config::Entry& entry) {
  if (config::takes_theme(entry)) return config::remote_text_of(settings, entry.key);
  return Call::Json::parse(config::json_of(settings, entry.key));
}

Call::Json open_settings(const config::Settings& settings) {
  Call::Json all;
  for (const config::Entry& entry : config::table()) {
    if (config::exposure_of(entry) == Exposure::open) all[std::string(entry.key)] = remote_value(settings, entry);
  }
  return all;
}

std::vector<std::string> options_of(const config::Entry& entry) {
  std::vector<std::string> options;
  if (entry.key == "view.theme" || entry.form == config::kLanguageForm) options.emplace_back("auto");
  const auto add = [&](const auto& more) { options.insert(options.end(), more.begin(), more.end()); };
  if (config::takes_theme(entry)) add(view::ThemeLibrary().names());
  if (entry.form == config::kLanguageForm) add(config::languages());
  if (entry.form.find('|') != std::string_view::npos) add(base::split(entry.form, '|'));
  return options;
}

/// What a form needs to know of each setting that may be set.
net::HttpResponse describe_settings(const Call& call) {
  const auto state = call.services.link.state();
  const config::Settings defaults = config::defaults();
  Call::Json all = Call::Json::array();
  for (const config::Entry& entry : config::table()) {
    if (config::exposure_of(entry) == Exposure::local) continue;
    Call::Json row{
        {"key", entry.key}, {"help", base::tr(entry.help)}, {"restarts", entry.effect == config::Effect::restart}};
    if (config::exposure_of(entry) == Exposure::write_only) {
      row["is_secret"] = true;
      row["is_set"] = config::text_of(state->settings, entry.key) != entry.initial;
    } else {
      row["default"] = remote_value(defaults, entry);
    }
    if (row.value("default", Call::Json()).is_number())
      row.update(
          {{"min", entry.least}, {"max", config::remote_most(entry)}, {"is_whole", config::is_whole_number(entry)}});
    if (const std::vector<std::string> options = options_of(entry); !options.empty()) row["options"] = options;
    all.push_back(std::move(row));
  }
  return json_response(all);
}

net::HttpResponse read_settings(const Call& call) {
  return json_response(open_settings(call.services.link.state()->settings));
}

net::HttpResponse patch_settings(const Call& call) {
  call.services.link.change_settings(setting_changes_in(call.object()));
  return read_settings(call);
}

}  // namespace

std::vector<Route> settings_routes() {
  using enum Route::Access;
  return {{"GET", "/api/settings", phone, read_settings},
          {"PATCH", "/api/settings", phone, patch_settings},
          {"GET", "/api/settings/table", phone, describe_settings}};
}

}  // namespace parisians::cli
