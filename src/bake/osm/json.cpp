// Overpass's JSON, an element at a time, so that a large reply is never held whole.

#include <fmt/core.h>

#include <istream>
#include <nlohmann/json.hpp>

#include "element.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestNesting = 16;

class ChunkBuffer : public std::streambuf {
 public:
  ChunkBuffer(std::string first, const Chunks& more) : chunk_(std::move(first)), more_(more) { show(); }

 private:
  void show() { setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size()); }
  int_type underflow() override {
    chunk_ = more_();
    show();
    return chunk_.empty() ? traits_type::eof() : traits_type::to_int_type(chunk_.front());
  }

  std::string chunk_;
  const Chunks& more_;
};

const Json& part_of(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::optional<geo::LatLon> place_of(const Json& object) {
  const Json& lat = part_of(object, "lat");
  return lat.is_null() ? std::nullopt : std::optional(geo::LatLon{lat.get<double>(), object.at("lon").get<double>()});
}

int64_t id_of(const Json& id) {
  if (!id.is_number_integer()) throw std::runtime_error(fmt::format("the id {:.40} is not a whole number", id.dump()));
  return id.get<int64_t>();
}

std::vector<Vertex> vertices_of(const Json& way) {
  const Json& ids = part_of(way, "nodes");
  const Json& places = part_of(way, "geometry");
  std::vector<Vertex> vertices(std::max(ids.size(), places.size()));
  for (size_t i = 0; i < ids.size(); ++i) vertices[i].id = id_of(ids.at(i));
  for (size_t i = 0; i < places.size(); ++i) vertices[i].at = place_of(places.at(i));
  return vertices;
}

void take(const Json& object, Dispatcher& dispatcher) {
  const Json& type = part_of(object, "type");
  if (type != "node" && type != "way" && type != "relation") return;
  Element element{.type = type == "node" ? Type::node : (type == "way" ? Type::way : Type::relation),
                  .id = id_of(part_of(object, "id")),
                  .deleted = part_of(object, "visible") == false,
                  .at = place_of(object),
                  .nodes = vertices_of(object)};
  for (const Json& member : part_of(object, "members")) {
    if (part_of(member, "type") == "way")
      element.members.push_back({id_of(part_of(member, "ref")), vertices_of(member)});
    if (const Json& role = part_of(member, "role"); role.is_string() && part_of(member, "type") != "relation") {
      element.add_role(part_of(member, "type") == "way" ? Type::way : Type::node, id_of(part_of(member, "ref")),
                       role.get<std::string>());
    }
  }
  dispatcher.take(element, [&] {
    Tags tags;
    for (const auto& tag : part_of(object, "tags").items()) {
      add_if_known(tags, tag.key(), tag.value().is_string() ? tag.value().get<std::string>() : tag.value().dump());
    }
    return tags;
  });
}

}  // namespace

void read_json(std::string first, const Chunks& more, Dispatcher& dispatcher) try {
  ChunkBuffer buffer(std::move(first), more);
  std::istream stream(&buffer);
  const Json rest = Json::parse(stream, [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kDeepestNesting) throw std::runtime_error(fmt::format("it is nested over {} deep", kDeepestNesting));
    if (depth != 2 || event != Json::parse_event_t::object_end) return true;
    take(parsed, dispatcher);
    return false;
  });
  if (const Json& remark = part_of(rest, "remark"); remark.is_string()) check_remark(remark.get<std::string>());
  if (rest.contains("features"))
    throw BakeError("this is GeoJSON, which does not say where streets meet. Export the raw OSM data.");
  if (!rest.contains("elements"))
    throw BakeError(R"(this is not OpenStreetMap data: it has no "elements". Give a reply from Overpass.)");
} catch (const Json::exception& error) {
  const std::string_view what = error.what();
  throw std::runtime_error(fmt::format("{:.160}", what.substr(what.find(' ') + 1)));
}

}  // namespace parisians::bake::osm
