#include "parisians/platform/child.hpp"

#include <fcntl.h>
#include <glib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace parisians::platform {

Child::Child(const std::vector<std::string>& arguments, bool piped, const std::string& output) {
  std::vector<const char*> words(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].c_str();
  const Descriptor sink(output.empty() ? -1 : open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  // A process group of its own, so that ending the child ends whatever it started.
  const auto lead_group = [](gpointer) { setpgid(0, 0); };
  int input = -1;
  g_autoptr(GError) error = nullptr;
  g_spawn_async_with_pipes_and_fds(nullptr, words.data(), nullptr,
                                   static_cast<GSpawnFlags>(G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD),
                                   lead_group, nullptr, -1, sink.number(), -1, nullptr, nullptr, 0, &pid_,
                                   piped ? &input : nullptr, nullptr, nullptr, &error);
  if (error != nullptr) throw SpawnError(error->message);
  input_ = Descriptor(input);
  registration_.emplace([this] { end(); });
}

Child::~Child() {
  end();
  registration_.reset();
  reap(0);
}

/// Kills the child if it is running, and waits for that. It reaps nothing, so any thread may call it.
void Child::end() const {
  siginfo_t exited{};
  if (waitid(P_PID, static_cast<id_t>(pid_), &exited, WEXITED | WNOHANG | WNOWAIT) != 0 || exited.si_pid != 0) return;
  kill(-pid_, SIGKILL);
  waitid(P_PID, static_cast<id_t>(pid_), &exited, WEXITED | WNOWAIT);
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
