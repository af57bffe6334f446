#pragma once

#include <stdexcept>

namespace parisians::net {

/// A failure of a socket or a control request, or an invalid puppet recording or GPX track.
struct NetError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace parisians::net
