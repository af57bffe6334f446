#pragma once

#include <algorithm>

namespace parisians::net {

/// A token bucket.
class RateLimit {
 public:
  RateLimit(double per_s, double burst) : per_s_(per_s), burst_(burst), tokens_(burst) {}

  /// Takes a token, if there is one.
  bool allows(double now_s) {
    tokens_ = std::min(burst_, tokens_ + per_s_ * std::max(now_s - at_s_, 0.0));
    at_s_ = now_s;
    if (tokens_ < 1) return false;
    --tokens_;
    return true;
  }

 private:
  double per_s_;
  double burst_;
  double tokens_;
  double at_s_ = 0;
};

}  // namespace parisians::net
