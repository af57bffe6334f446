#include "parisians/config/forms.hpp"

#include <arpa/inet.h>
#include <glib.h>
#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/hours.hpp"
#include "parisians/geo/projection.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::config {
namespace {

std::optional<std::pair<double, double>> parse_pair(std::string_view text, std::string_view separators) {
  const size_t split = text.find_first_of(separators);
  if (split == std::string_view::npos) return std::nullopt;
  const auto first = parse_number(text.substr(0, split));
  const auto second = parse_number(text.substr(split + 1));
  if (!first || !second) return std::nullopt;
  return std::pair(*first, *second);
}

std::optional<int> parse_whole(std::string_view text, int most) {
  const auto number = parse_number(text);
  if (!number || *number < 0 || *number > most || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

std::optional<AddressRange> parse_address(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::string address(text == "localhost" ? "127.0.0.1" : text);
  if (address.find(':') == std::string::npos) address.insert(0, "::ffff:");
  AddressRange range;
  return inet_pton(AF_INET6, address.c_str(), range.bytes.data()) == 1 ? std::optional(range) : std::nullopt;
}

/// The parts between commas that are not blank.
std::vector<std::string_view> items_of(std::string_view text) {
  std::vector<std::string_view> items = base::split(text, ',');
  std::erase(items, "");
  return items;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text = base::trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  return base::parse<double>(text);
}

std::optional<std::pair<int, int>> parse_size(std::string_view text) {
  const auto size = parse_pair(text, "xX");
  const auto fits = [](double side) { return side >= 64 && side <= 12000 && side == std::floor(side); };
  if (!size || !fits(size->first) || !fits(size->second)) return std::nullopt;
  return std::pair(static_cast<int>(size->first), static_cast<int>(size->second));
}

bool is_place(std::string_view text) {
  const auto is_letter = [](char byte) {
    return std::isalpha(static_cast<unsigned char>(byte)) != 0 || (byte & 0x80) != 0;
  };
  return geo::parse_lat_lon(text) || std::ranges::any_of(text, is_letter);
}

std::optional<std::pair<AddressRange, uint16_t>> parse_listen(std::string_view text) {
  const size_t colon = text.rfind(':');
  const auto address = parse_address(colon == std::string_view::npos ? "localhost" : text.substr(0, colon));
  const auto port = parse_whole(text.substr(colon + 1), UINT16_MAX);
  if (!address || !port) return std::nullopt;
  return std::pair(*address, static_cast<uint16_t>(*port));
}

std::optional<std::vector<AddressRange>> parse_senders(std::string_view text) {
  std::vector<AddressRange> ranges;
  for (const std::string_view item : items_of(text)) {
    const size_t slash = item.find('/');
    const int width = item.find(':') == std::string_view::npos ? 32 : 128;
    const auto address = parse_address(item.substr(0, slash));
    const auto bits = slash == std::string_view::npos ? width : parse_whole(item.substr(slash + 1), width);
    if (!address || !bits) return std::nullopt;
    ranges.push_back({address->bytes, 128 - width + *bits});
  }
  return ranges;
}

std::optional<std::vector<std::pair<std::string, std::string>>> parse_models(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> models;
  for (const std::string_view item : items_of(text)) {
    const size_t equals = item.rfind('=');
    const std::string_view kind = base::trim(item.substr(equals + 1));
    if (equals == std::string_view::npos || !fits_form(kind, "walker|car|bus|bicycle|bird")) return std::nullopt;
    models.emplace_back(base::trim(item.substr(0, equals)), kind);
  }
  return models;
}

std::optional<Broker> parse_broker(std::string_view text) {
  g_autoptr(GUri) uri = g_uri_parse(std::string(text).c_str(), G_URI_FLAGS_HAS_PASSWORD, nullptr);
  if (uri == nullptr || !base::is_one_line(text)) return std::nullopt;
  const auto part = [&](auto getter) { return std::string(getter(uri) != nullptr ? getter(uri) : ""); };
  const bool uses_tls = part(g_uri_get_scheme) == "mqtts";
  const bool has_more = part(g_uri_get_path).size() > 1 || !(part(g_uri_get_query) + part(g_uri_get_fragment)).empty();
  if ((!uses_tls && part(g_uri_get_scheme) != "mqtt") || part(g_uri_get_host).empty() || has_more) return std::nullopt;
  const int usual_port = uses_tls ? 8883 : 1883;
  return Broker{part(g_uri_get_host), static_cast<uint16_t>(g_uri_get_port(uri) > 0 ? g_uri_get_port(uri) : usual_port),
                part(g_uri_get_user), part(g_uri_get_password), uses_tls};
}

std::vector<std::string> languages() {
  std::set<std::string> codes{"en"};
  for (const std::filesystem::path& folder : platform::Folders::find().languages()) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
      if (entry.path().extension() == ".po") codes.insert(entry.path().stem().string());
    }
  }
  return {codes.begin(), codes.end()};
}

bool fits_form(std::string_view text, std::string_view form) {
  if (form.empty()) return true;
  if (form == kLatLonForm) return text.empty() || is_place(text);
  if (form == kListenForm) return text.empty() || parse_listen(text).has_value();
  if (form == kSendersForm) return parse_senders(text).has_value();
  if (form == kModelsForm) return parse_models(text).has_value();
  if (form == kHoursForm) return parse_hours(text).has_value();
  if (form == kDateForm) return platform::parse_date(text).has_value();
  if (form == kZoneForm) return platform::is_time_zone(std::string(text));
  if (form == kUrlForm) return text.starts_with("http://") || text.starts_with("https://");
  if (form == kLanguageForm) return text == "auto" || std::ranges::count(languages(), text) > 0;
  if (form == kMessageForm) return text.size() <= kLongestMessageBytes && base::is_one_line(text);
  if (form == kBrokerForm) return text.empty() || parse_broker(text).has_value();
  if (form == kSizeForm) return parse_size(text).has_value();
  if (form == kPlaceForm) return is_place(text);
  const std::vector<std::string_view> words = base::split(form, '|');
  return std::ranges::find(words, text) != words.end();
}

}  // namespace parisians::config
