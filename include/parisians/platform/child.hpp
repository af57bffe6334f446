#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/draft.hpp"

namespace parisians::platform {

/// A child process could not be started.
struct SpawnError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A child process, started without a shell so that its arguments are never interpreted. The destructor kills the
/// child's process group if the child is still running, and so does a StopDeadline.
class Child {
 public:
  /// With `piped`, `write` feeds the child's standard input. If `output` is not empty, the child's standard output goes
  /// to that file. Throws SpawnError if the program cannot be started.
  Child(const std::vector<std::string>& arguments, bool piped, const std::string& output = "");
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// Writes to the child's standard input. Returns false if the child has stopped reading.
  [[nodiscard]] bool write(std::span<const std::byte> bytes) const;
  /// Closes the child's standard input and waits for it to exit. Returns whether the exit status was 0.
  bool wait();
  /// Does not block. Returns whether the exit status was 0, or nullopt while the child is running.
  std::optional<bool> poll();

 private:
  void end() const;
  std::optional<bool> reap(int options);

  pid_t pid_ = 0;
  Descriptor input_;
  std::optional<bool> succeeded_;
  /// A child that outlived the program could write a discarded file again.
  std::optional<Draft> registration_;
};

}  // namespace parisians::platform
