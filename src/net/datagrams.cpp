#include "parisians/net/datagrams.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "fields.hpp"
#include "parisians/base/text.hpp"

namespace parisians::net {

using messages::PuppetKind;
using messages::PuppetOrder;

namespace {

constexpr std::string_view kHead = "#NpcGhostCmd$";
constexpr std::string_view kTail = "\r\n";
constexpr size_t kFirstRecord = 29;
constexpr size_t kRecords = 20;
constexpr size_t kModelBytes = 25;
constexpr size_t kNamedBytes = 1031;
constexpr size_t kNamelessBytes = 551;
constexpr Fault kNotANumber = "a number is NaN or infinite";
constexpr Fault kOffTheMap = "a place is far off the map: check the city, and that lat and lon are not swapped";

template <class Value>
Value read(std::string_view bytes, size_t at) {
  static_assert(std::endian::native == std::endian::little);
  Value value;
  std::memcpy(&value, bytes.data() + at, sizeof value);
  return value;
}

bool is_utf8(std::string_view text) {
  constexpr std::array<uint32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  for (size_t at = 0; at < text.size();) {
    const auto first = static_cast<uint8_t>(text[at++]);
    const auto bytes = static_cast<size_t>(std::countl_one(first));
    if (bytes == 0) continue;
    if (bytes == 1 || bytes > 4 || at + bytes - 1 > text.size()) return false;
    uint32_t code = first & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; ++i) {
      const auto next = static_cast<uint8_t>(text[at++]);
      if ((next & 0xC0U) != 0x80) return false;
      code = code << 6U | (next & 0x3FU);
    }
    if (code < kLeast[bytes] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}

/// The layout is chosen by the datagram's size, not its length field: MORAI's own sample declares the long layout and
/// sends the short one.
Fault decode_morai(std::string_view datagram, const Placement& placement, std::vector<PuppetOrder>& orders) {
  if (!datagram.starts_with(kHead)) return "it begins as neither JSON nor a MORAI packet does";
  if (datagram.size() != kNamedBytes && datagram.size() != kNamelessBytes) return "the size is not 1031 or 551 bytes";
  if (!datagram.ends_with(kTail)) return "the tail is not CR LF";
  const bool is_named = datagram.size() == kNamedBytes;
  const size_t record_bytes = (datagram.size() - kFirstRecord - kTail.size()) / kRecords;
  for (size_t number = 0; number < kRecords; ++number) {
    const std::string_view record = datagram.substr(kFirstRecord + number * record_bytes, record_bytes);
    const int id = is_named ? read<int8_t>(record, 0) : read<int16_t>(record, 0);
    if (id == 0) continue;
    std::string_view model = record.substr(1, is_named ? kModelBytes : 0);
    model = model.substr(0, model.find('\0'));
    if (!is_utf8(model)) return "a model's name is not UTF-8";
    const auto [east, north, up, roll, pitch, yaw] =
        read<std::array<float, 6>>(record, record_bytes - 6 * sizeof(float));
    if (!std::isfinite(double{roll} + pitch + yaw)) return kNotANumber;
    PuppetOrder order{.id = std::to_string(id), .kind = placement.kind_of(model), .heading = heading_in(90.0 - yaw)};
    if (const Fault fault = placement.place(east, north, up, order); !fault.empty()) return fault;
    orders.push_back(std::move(order));
  }
  return {};
}

}  // namespace

PuppetKind Placement::kind_of(std::string_view model) const {
  using enum PuppetKind;
  constexpr std::array<std::pair<std::string_view, PuppetKind>, 14> kBuiltIn{{{"pedestrian", walker},
                                                                              {"walker", walker},
                                                                              {"person", walker},
                                                                              {"human", walker},
                                                                              {"bus", bus},
                                                                              {"coach", bus},
                                                                              {"truck", bus},
                                                                              {"universe", bus},
                                                                              {"cycl", bicycle},
                                                                              {"bike", bicycle},
                                                                              {"scooter", bicycle},
                                                                              {"bird", bird},
                                                                              {"pigeon", bird},
                                                                              {"drone", bird}}};
  const std::string name = base::lower_case(model);
  PuppetKind otherwise = car;
  for (const auto& [word, kind] : models) {
    if (word == "*") otherwise = kind;
    if (name.find(base::lower_case(word)) != std::string::npos) return kind;
  }
  for (const auto& [word, kind] : kBuiltIn) {
    if (name.find(word) != std::string::npos) return kind;
  }
  return otherwise;
}

Fault Placement::place(geo::LatLon where, double height_m, PuppetOrder& order) const {
  constexpr double kHighestM = 300;
  if (!std::isfinite(where.lat + where.lon + height_m)) return kNotANumber;
  if (std::abs(where.lat) > 90 || std::abs(where.lon) > 360) return kOffTheMap;
  order.at = map.to_map(where);
  order.height_m = static_cast<float>(std::clamp(height_m, 0.0, kHighestM));
  return reach.contains(order.at) ? Fault() : kOffTheMap;
}

Fault Placement::place(double east_m, double north_m, double height_m, PuppetOrder& order) const {
  if (!std::isfinite(east_m + north_m)) return kNotANumber;
  if (std::abs(east_m) + std::abs(north_m) > 1e7) return kOffTheMap;
  return place(origin.to_globe({static_cast<float>(east_m), static_cast<float>(-north_m)}), height_m, order);
}

Fault decode(std::string_view datagram, const Placement& placement, std::vector<PuppetOrder>& orders) {
  orders.clear();
  if (datagram.size() > kLargestDatagramBytes) return "it is over 16,384 bytes";
  const size_t first = datagram.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  const bool is_json = first != std::string_view::npos && (datagram[first] == '{' || datagram[first] == '[');
  const Fault fault = is_json ? decode_json(datagram, placement, orders) : decode_morai(datagram, placement, orders);
  if (!fault.empty()) orders.clear();
  return fault;
}

}  // namespace parisians::net
