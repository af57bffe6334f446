#include "parisians/platform/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace parisians::platform {

Child::Child(std::vector<std::string> arguments, bool piped, const std::string& output) {
  std::array<int, 2> ends{-1, -1};
  if (piped && pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  const Descriptor source(piped ? ends[0] : open("/dev/null", O_RDONLY | O_CLOEXEC));
  input_ = Descriptor(ends[1]);

  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, source.number(), STDIN_FILENO);
  if (!output.empty())
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  // A group of its own, so that ending it ends whatever it started.
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&pid_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

Child::~Child() {
  if (poll()) return;
  kill(-pid_, SIGKILL);
  reap(0);
}

bool Child::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(input_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(static_cast<size_t>(written));
  }
  return true;
}

bool Child::wait() {
  input_ = Descriptor();
  return reap(0).value_or(false);
}

std::optional<bool> Child::poll() { return reap(WNOHANG); }

std::optional<bool> Child::reap(int options) {
  int status = 0;
  if (!succeeded_ && waitpid(pid_, &status, options) != 0) succeeded_ = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  return succeeded_;
}

}  // namespace parisians::platform
