#include "parisians/net/packet_filter.hpp"

#include <set>

#include <utility>
#include "parisians/base/random.hpp"

namespace parisians::net {

using messages::PuppetOrder;

namespace {

bool is_within(const Address& address, const std::pair<Address, int>& range) {
  for (int bit = 0; bit < range.second; ++bit) {
    if (((address[bit / 8] ^ range.first[bit / 8]) & (0x80 >> (bit % 8))) != 0) return false;
  }
  return true;
}

}  // namespace

Fault PacketFilter::screen(const Endpoint& sender, double now_s) {
  const auto has_sender = [&](const auto& range) { return is_within(sender.address, range); };
  if (!rules_.senders.empty() && std::ranges::none_of(rules_.senders, has_sender))
    return "the sender is not in puppet.allow";
  const uint64_t host = base::hash_text({reinterpret_cast<const char*>(sender.address.data()), sender.address.size()});
  Allowance& allowance = allowances_[(host % allowances_.size() + sender.port) % allowances_.size()];
  allowance = {std::min(Allowance().datagrams, allowance.datagrams + (now_s - allowance.at_s) * kMostPerS), now_s};
  if (allowance.datagrams < 1) return "the sender is over 10,000 datagrams a second";
  --allowance.datagrams;
  return {};
}

Fault PacketFilter::admit(const std::vector<PuppetOrder>& orders, double now_s) {
  if (rules_.stay_s > 0 && now_s > swept_s_ + 0.1) {
    swept_s_ = now_s;
    std::erase_if(heard_s_,
                  [&](const auto& entry) { return now_s > entry.second + rules_.stay_s + messages::kPuppetFadeS; });
  }
  std::set<std::string_view> newcomers;
  for (const PuppetOrder& order : orders) {
    if (!order.remove && !heard_s_.contains(order.id)) newcomers.insert(order.id);
  }
  // Removed puppets stay in `waiting_` until the next frame, so it is bounded too, at about twice the puppet limit.
  if (!newcomers.empty() && std::max(heard_s_.size(), waiting_.size() / 2) + newcomers.size() > rules_.most_puppets)
    return "there are more ids than puppet.most";
  for (const PuppetOrder& order : orders) {
    if (order.remove && heard_s_.erase(order.id) == 0) continue;
    if (!order.remove) heard_s_[order.id] = now_s;
    PuppetOrder& waiting = waiting_[order.id];
    PuppetOrder earlier = std::exchange(waiting, order);
    if (order.name.empty()) waiting.name = std::move(earlier.name);
    if (!order.kind) waiting.kind = earlier.kind;
  }
  return {};
}

std::vector<PuppetOrder> PacketFilter::take() {
  std::vector<PuppetOrder> orders;
  orders.reserve(waiting_.size());
  for (auto& [id, order] : waiting_) orders.push_back(std::move(order));
  waiting_.clear();
  return orders;
}

}  // namespace parisians::net
