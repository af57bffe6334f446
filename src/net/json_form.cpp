// The JSON form of a puppet's order, on the wire and in a recording.

#include <nlohmann/json.hpp>

#include "fields.hpp"

namespace parisians::net {

using messages::PuppetOrder;
using nlohmann::json;

namespace {

constexpr int kDeepestNesting = 4;
constexpr size_t kLongestIdBytes = 40;

/// Checked before parsing, so that deeply nested input is rejected cheaply.
bool is_too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size() && depth <= kDeepestNesting; ++at) {
    const char letter = text[at];
    if (letter == '"') in_string = !in_string;
    if (in_string && letter == '\\') ++at;
    if (!in_string) depth += (letter == '{' || letter == '[' ? 1 : 0) - (letter == '}' || letter == ']' ? 1 : 0);
  }
  return depth > kDeepestNesting;
}

/// A field that is null counts as left out.
const json* field(const json& object, std::initializer_list<const char*> spellings) {
  for (const char* key : spellings) {
    if (const auto found = object.find(key); found != object.end() && !found->is_null()) return &*found;
  }
  return nullptr;
}

/// The id as text, or "" if it is invalid. Ids are written to traces unescaped, so they may hold no character that a
/// spreadsheet or a shell would act on.
std::string id_in(const json* id) {
  if (id != nullptr && id->is_number_integer()) return id->dump();
  if (id != nullptr && id->is_number_float() && std::abs(id->get<double>()) < 1e15 &&
      std::trunc(id->get<double>()) == id->get<double>())
    return std::to_string(id->get<int64_t>());
  const std::string text = id != nullptr && id->is_string() ? id->get<std::string>() : "";
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<uint8_t>(letter)) != 0 || letter == '_' || letter == '-' || letter == '.';
  };
  return text.size() <= kLongestIdBytes && std::ranges::all_of(text, is_plain) ? text : "";
}

Fault read_place(const json& object, const Placement& placement, PuppetOrder& order) {
  const std::array numbers{field(object, {"lat", "latitude"}),
                           field(object, {"lon", "lng", "longitude"}),
                           field(object, {"x"}),
                           field(object, {"y"}),
                           field(object, {"z"}),
                           field(object, {"heading"})};
  if (std::ranges::any_of(numbers, [](const json* number) { return number != nullptr && !number->is_number(); }))
    return "lat, lon, x, y, z and heading must be numbers";
  const auto [lat, lon, x, y, z, heading] = numbers;
  if (heading != nullptr) order.heading = heading_in(heading->get<double>());
  const double height_m = z != nullptr ? z->get<double>() : 0;
  if (lat != nullptr && lon != nullptr)
    return placement.place({lat->get<double>(), lon->get<double>()}, height_m, order);
  if (x != nullptr && y != nullptr) return placement.place(x->get<double>(), y->get<double>(), height_m, order);
  return "there is no place: give lat and lon, or x and y";
}

Fault read_order(const json& object, const Placement& placement, PuppetOrder& order) {
  if (!object.is_object()) return "the JSON is not an object, or a list of them";
  order.id = id_in(field(object, {"id"}));
  if (order.id.empty()) return "it needs an id: a whole number, or up to 40 ASCII letters, digits, dashes and dots";
  if (const json* remove = field(object, {"remove"})) {
    if (!remove->is_boolean()) return "remove must be true or false";
    order.remove = remove->get<bool>();
    if (order.remove) return {};
  }
  if (const json* name = field(object, {"name"})) {
    if (!name->is_string()) return "name must be text";
    order.name = tidy_name(name->get_ref<const std::string&>());
  }
  if (const json* model = field(object, {"model"})) {
    if (!model->is_string()) return "model must be text";
    order.kind = placement.kind_of(model->get_ref<const std::string&>());
  }
  if (const json* kind = field(object, {"kind"})) {
    order.kind = messages::puppet_kind_named(kind->is_string() ? kind->get<std::string>() : "");
    if (!order.kind) return "kind must be walker, car, bus, bicycle or bird";
  }
  return read_place(object, placement, order);
}

}  // namespace

Fault decode_json(std::string_view text, const Placement& placement, std::vector<PuppetOrder>& orders, double* time_s) {
  if (is_too_deep(text)) return "the JSON is nested more than 4 deep";
  const json all = json::parse(text, nullptr, false);
  if (all.is_discarded()) return "it is not one whole piece of JSON in UTF-8";
  if (time_s != nullptr) {
    const json* time = field(all, {"t"});
    if (time == nullptr || !time->is_number() || time->get<double>() < 0 || time->get<double>() > 1e9)
      return "t must be a number of seconds";
    *time_s = time->get<double>();
  }
  if (!all.is_array()) return read_order(all, placement, orders.emplace_back());
  for (const json& object : all) {
    if (const Fault fault = read_order(object, placement, orders.emplace_back()); !fault.empty()) return fault;
  }
  return {};
}

std::string encode_json(const PuppetOrder& order, const geo::Projection& map, double time_s) {
  const auto rounded = [](double value, double parts) { return std::round(value * parts) / parts; };
  nlohmann::ordered_json line{{"t", rounded(time_s, 1e3)}, {"id", order.id}};
  if (order.remove) {
    line["remove"] = true;
    return line.dump() + "\n";
  }
  if (!order.name.empty()) line["name"] = order.name;
  if (order.kind) line["kind"] = name_of(*order.kind);
  const geo::LatLon place = map.to_globe(order.at);
  line["lat"] = rounded(place.lat, 1e8);
  line["lon"] = rounded(place.lon, 1e8);
  if (order.height_m > 0) line["z"] = rounded(order.height_m, 100);
  if (order.heading) line["heading"] = rounded(geo::degrees(*order.heading), 100);
  return line.dump() + "\n";
}

}  // namespace parisians::net
