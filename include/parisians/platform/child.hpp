#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/platform/descriptor.hpp"

namespace parisians::platform {

struct SpawnError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Another program, started without a shell so that no word of its arguments is interpreted. It is ended if it is still
/// running when this goes.
class Child {
 public:
  /// With `piped`, `write` feeds its standard input. Throws SpawnError if it cannot be started.
  /// With an `output`, its standard output goes to that file.
  Child(const std::vector<std::string>& arguments, bool piped, const std::string& output = "");
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// False if it has stopped reading.
  [[nodiscard]] bool write(std::span<const std::byte> bytes) const;
  /// Closes its input and waits. Returns whether it succeeded.
  bool wait();
  /// Whether it succeeded, once it has ended.
  std::optional<bool> poll();

 private:
  std::optional<bool> reap(int options);

  pid_t pid_ = 0;
  Descriptor input_;
  std::optional<bool> succeeded_;
};

}  // namespace parisians::platform
