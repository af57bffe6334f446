#include "parisians/config/exposure.hpp"

#include <glib.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::config {
namespace {

constexpr auto kRemoteCeilings = std::to_array<std::pair<std::string_view, double>>({{"walkers", 100000},
                                                                                     {"vehicles", 10000},
                                                                                     {"boats", 1000},
                                                                                     {"trains", 1000},
                                                                                     {"birds", 3000},
                                                                                     {"threads", 8},
                                                                                     {"walk.radius", 40},
                                                                                     {"errand.search_budget", 5},
                                                                                     {"portrait.most", 50}});

void replace_all(std::string& text, const std::string& part, const std::string& stand_in) {
  for (size_t at = 0; !part.empty() && (at = text.find(part, at)) != std::string::npos; at += stand_in.size())
    text.replace(at, part.size(), stand_in);
}

std::string host_of(const std::string& url) {
  g_autoptr(GUri) uri = g_uri_parse(url.c_str(), G_URI_FLAGS_PARSE_RELAXED, nullptr);
  return uri != nullptr && g_uri_get_host(uri) != nullptr ? g_uri_get_host(uri) : "";
}

}  // namespace

bool takes_theme(const Entry& entry) { return fits_form(entry.key, "view.theme|view.day_theme|view.night_theme"); }

Exposure exposure_of(const Entry& entry) {
  if (fits_form(entry.key, "weather_url|mqtt.url|download.extract_url|download.overpass_url"))
    return Exposure::write_only;
  if (entry.form == kListenForm || entry.form == kSendersForm || entry.form == kSizeForm ||
      fits_form(entry.key, "view.renderer|tiles.memory_mb|tiles.disk_mb"))
    return Exposure::local;
  // Text with no form could be anything, so a new setting of that kind is local until it is named here.
  Settings any;
  const bool is_free_text = entry.form.empty() && std::holds_alternative<std::string*>(entry.value_in(any));
  return is_free_text && !takes_theme(entry) ? Exposure::local : Exposure::open;
}

double remote_most(const Entry& entry) {
  const auto* const ceiling =
      std::ranges::find(kRemoteCeilings, entry.key, [](const auto& each) { return each.first; });
  return ceiling == kRemoteCeilings.end() ? entry.most : ceiling->second;
}

std::string remote_text_of(const Settings& settings, std::string_view key) {
  const std::string text = text_of(settings, key);
  return takes_theme(entry_of(key)) ? std::filesystem::path(text).filename().string() : text;
}

void set_remotely(Settings& settings, std::string_view key, std::string_view value) {
  const Entry& entry = entry_of(key);
  const bool is_path = takes_theme(entry) && value.find_first_of("/.") != std::string_view::npos;
  if (exposure_of(entry) == Exposure::local || is_path || !base::is_one_line(value))
    throw SettingError(base::tr("{key} can be set to that only on the machine itself.", {{"key", key}}));
  if (remote_most(entry) < entry.most && parse_number(value) > remote_most(entry)) {
    throw SettingError(base::tr("{key} can be at most {most} from here.",
                                {{"key", key}, {"most", std::to_string(static_cast<int>(remote_most(entry)))}}));
  }
  set(settings, key, value);
}

std::string redacted(std::string message, const Settings& settings) {
  const std::string server = base::tr("the server");
  // Known paths go first, as they may have spaces in them.
  const platform::Folders folders = platform::Folders::find();
  std::vector<std::filesystem::path> paths{folders.assets, folders.maps, folders.config, folders.state};
  std::vector<std::string> hosts;
  for (const Entry& entry : table()) {
    if (exposure_of(entry) == Exposure::open && !takes_theme(entry)) continue;
    const std::string value = text_of(settings, entry.key);
    if (exposure_of(entry) == Exposure::write_only) {
      replace_all(message, value, server);
      hosts.push_back(host_of(value));
    } else if (value.find('/') != std::string::npos) {
      paths.emplace_back(value);
    }
  }
  std::ranges::sort(paths, std::greater(), [](const auto& path) { return path.native().size(); });
  for (const std::filesystem::path& path : paths) replace_all(message, path.string(), "/" + path.filename().string());
  std::string rest;
  for (std::string_view word : base::split(message, ' ')) {
    const size_t start = std::min(word.find_first_not_of("\"'(“"), word.size());
    const std::string_view bare = word.substr(start, word.find_last_not_of("\"'),.:;”") + 1 - start);
    const bool is_server = bare.find("://") != std::string_view::npos ||
                           (!bare.empty() && std::ranges::count(hosts, bare.substr(0, bare.rfind(':'))) > 0);
    std::string shown(word);
    if (is_server || bare.starts_with('/'))
      shown.replace(start, bare.size(), is_server ? server : bare.substr(bare.rfind('/') + 1));
    rest.append(rest.empty() ? "" : " ").append(shown);
  }
  return rest;
}

}  // namespace parisians::config
