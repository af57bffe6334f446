#pragma once

#include <cstdint>
#include <vector>

namespace parisians::bake::osm {

using NodeChain = std::vector<int64_t>;

/// Joins a multipolygon's ways end to end. A chain that returns to its first node is a ring; an open one was left by
/// careless clipping. libosmium's assembler is not used, as it drops the whole area for one missing member.
std::vector<NodeChain> join_ways(std::vector<NodeChain> ways);

}  // namespace parisians::bake::osm
