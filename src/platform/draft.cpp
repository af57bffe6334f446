#include "parisians/platform/draft.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace parisians::platform {
namespace {

std::mutex drafts_mutex;
std::vector<const Draft*> live_drafts;

}  // namespace

Draft::Draft(std::function<void()> discard) : discard_(std::move(discard)) {
  const auto held = lock();
  live_drafts.push_back(this);
}

Draft::~Draft() {
  const auto held = lock();
  std::erase(live_drafts, this);
}

std::unique_lock<std::mutex> Draft::lock() { return std::unique_lock(drafts_mutex); }

std::unique_lock<std::mutex> Draft::discard_all() {
  auto held = lock();
  std::for_each(live_drafts.rbegin(), live_drafts.rend(), [](const Draft* draft) { draft->discard_(); });
  return held;
}

}  // namespace parisians::platform
