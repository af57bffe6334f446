#include "parisians/platform/draft.hpp"

#include <set>
#include <utility>

namespace parisians::platform {
namespace {

std::mutex drafts_mutex;
std::set<const Draft*> live_drafts;

}  // namespace

Draft::Draft(std::function<void()> discard) : discard_(std::move(discard)) {
  const auto held = lock();
  live_drafts.insert(this);
}

Draft::~Draft() {
  const auto held = lock();
  live_drafts.erase(this);
}

std::unique_lock<std::mutex> Draft::lock() { return std::unique_lock(drafts_mutex); }

std::unique_lock<std::mutex> Draft::discard_all() {
  auto held = lock();
  for (const Draft* draft : live_drafts) draft->discard_();
  return held;
}

}  // namespace parisians::platform
