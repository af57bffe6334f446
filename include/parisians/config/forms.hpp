#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Parsers for settings whose text has a format ("form") of its own. Each k...Form constant both identifies a format
/// and describes it in messages.
namespace parisians::config {

inline constexpr std::string_view kSizeForm = "WIDTHxHEIGHT, each from 64 to 12000";
inline constexpr std::string_view kPlaceForm = "LAT,LON in degrees, a name or an address, home or random";

inline constexpr std::string_view kLatLonForm = "LAT,LON in degrees, a name or an address";
inline constexpr std::string_view kListenForm = "PORT or ADDRESS:PORT, such as 9101, 0.0.0.0:9101 or [::1]:9101";
inline constexpr std::string_view kSendersForm =
    "addresses such as 192.168.1.7 or 10.0.0.0/8, with commas between several";
inline constexpr std::string_view kModelsForm =
    "pairs such as Vespa=bicycle, with commas between several; the kinds are walker, car, bus, bicycle and bird";
inline constexpr std::string_view kDateForm = "a date as YYYY-MM-DD";
inline constexpr std::string_view kZoneForm = "a time zone such as Europe/Paris";
inline constexpr std::string_view kUrlForm = "an address that starts with http:// or https://";
inline constexpr std::string_view kHoursForm = "hours such as 23:00-07:00, with commas between several, or never";
inline constexpr std::string_view kLanguageForm =
    "auto, en, fr, or the code of another PO file in the folder of languages";
inline constexpr std::string_view kMessageForm = "one line of at most 200 bytes";
inline constexpr std::string_view kBrokerForm = "mqtt://[USER:PASSWORD@]HOST[:PORT], or the same with mqtts://";

inline constexpr size_t kLongestMessageBytes = 200;

/// A finite number, and nothing after it.
std::optional<double> parse_number(std::string_view text);
std::optional<std::pair<int, int>> parse_size(std::string_view text);
/// Whether `text` is LAT,LON, or could be a name or an address. Only a city::Geocoder can say if there is such a place.
bool is_place(std::string_view text);
/// Whether a value of kPlaceForm is one of its two words, and so no place to look up.
inline bool is_view_word(std::string_view text) { return text == "home" || text == "random"; }

/// An IPv6 address, or an IPv4 one in its mapped form, with a prefix length in bits.
struct AddressRange {
  std::array<uint8_t, 16> bytes{};
  int bits = 128;
};
/// Parses kListenForm. Apart from "localhost", the address must be numeric: a DNS lookup could block startup for ever.
std::optional<std::pair<AddressRange, uint16_t>> parse_listen(std::string_view text);
std::optional<std::vector<AddressRange>> parse_senders(std::string_view text);
/// Parses kModelsForm into pairs of a word and the name of a puppet kind.
std::optional<std::vector<std::pair<std::string, std::string>>> parse_models(std::string_view text);

/// Where an MQTT broker is, and how to log in to it.
struct Broker {
  std::string host;
  uint16_t port = 0;
  std::string user;
  std::string password;
  bool uses_tls = false;

  friend bool operator==(const Broker&, const Broker&) = default;
};
/// Parses kBrokerForm. The user and the password are percent-encoded, as in any URL.
std::optional<Broker> parse_broker(std::string_view text);

/// The codes of the languages that have a PO file, and "en", in order.
std::vector<std::string> languages();

/// Whether `text` fits `form`, which is one of the k...Form constants, or a list of allowed words separated by |. An
/// empty `form` allows anything.
bool fits_form(std::string_view text, std::string_view form);

}  // namespace parisians::config
