#pragma once

#include <stdexcept>

namespace parisians::net {

struct NetError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace parisians::net
