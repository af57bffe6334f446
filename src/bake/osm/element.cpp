#include "element.hpp"

#include <fmt/core.h>

#include "parisians/base/random.hpp"

namespace parisians::bake::osm {
namespace {

bool is_on_globe(const std::optional<geo::LatLon>& at) {
  return at && std::abs(at->lat) <= 90 && std::abs(at->lon) <= 180;
}

/// A synthetic node id made from a position. No file uses it, and ways that meet at that position share it.
int64_t id_of_place(geo::LatLon at) {
  return INT64_MIN + (std::llround((at.lat + 90) * 1e7) << 32U) + std::llround((at.lon + 180) * 1e7);
}

Tags no_tags() { return {}; }

}  // namespace

void Element::add_role(Type member, int64_t ref, std::string_view role) {
  if (role == "via") (member == Type::node ? turn.via_nodes : turn.via_ways).push_back(ref);
  if (role == "from" && member == Type::way) turn.from.push_back(ref);
  if (role == "to" && member == Type::way) turn.to.push_back(ref);
  if (role == "inner" && member == Type::way) members.back().is_inner = true;
}

void Dispatcher::take_restriction(int64_t id, SurveyRestriction turn, const TagReader& tags) const {
  for (std::vector<int64_t>* refs : {&turn.from, &turn.via_nodes, &turn.via_ways, &turn.to}) {
    for (int64_t& ref : *refs) ref = own(ref);
  }
  if (pass_.restriction) pass_.restriction(id, std::move(turn), tags);
}

int64_t Dispatcher::own(int64_t id) const {
  constexpr int64_t kIdsPerFile = int64_t{1} << 44U;
  return id >= 0 ? id : id % kIdsPerFile - file_number_ * kIdsPerFile;
}

void Dispatcher::take_way(int64_t id, const std::vector<Vertex>& nodes, const TagReader& tags) {
  ids_.clear();
  for (const Vertex& node : nodes) {
    const bool placed = is_on_globe(node.at);
    ids_.push_back(node.id == 0 && placed ? id_of_place(*node.at) : own(node.id));
    if (placed && pass_.node) pass_.node(ids_.back(), *node.at, no_tags);
  }
  if (pass_.way) pass_.way(id, ids_, tags);
}

void Dispatcher::take(const Element& element, const TagReader& tags) {
  const int64_t id = own(element.id);
  if (element.deleted) {
    if (pass_.deleted) pass_.deleted(element.type, id);
  } else if (element.type == Type::node) {
    if (pass_.node && is_on_globe(element.at)) pass_.node(id, *element.at, tags);
  } else if (element.type == Type::way) {
    take_way(id, element.nodes, tags);
  } else if (!element.turn.via_nodes.empty() || !element.turn.via_ways.empty()) {
    take_restriction(id, element.turn, tags);
  } else {
    std::vector<int64_t> ways;
    std::vector<int64_t> inner;
    ways.reserve(element.members.size());
    for (const Member& member : element.members) {
      // A member's inline geometry has no node ids, so it gets a stand-in id to keep it apart from the real way.
      const auto stand_in = static_cast<int64_t>(base::mix(static_cast<uint64_t>(own(member.way))) >> 2U) + INT64_MIN;
      ways.push_back(member.geometry.empty() ? own(member.way) : stand_in);
      if (member.is_inner) inner.push_back(ways.back());
      if (!member.geometry.empty()) take_way(stand_in, member.geometry, no_tags);
    }
    if (pass_.relation) pass_.relation(id, ways, inner, tags);
  }
}

void check_remark(std::string_view remark) {
  const size_t start = remark.find("runtime error");
  if (start == std::string_view::npos) return;
  throw BakeError(
      fmt::format(R"(it is only part of a reply, and ends in "{:.120}". Ask Overpass again, for a smaller area.)",
                  remark.substr(start, remark.find_first_of("\r\n<", start) - start)));
}

}  // namespace parisians::bake::osm
