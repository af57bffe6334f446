#include "mapped_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>

#include "parisians/platform/descriptor.hpp"

namespace parisians::city {

/// The process's handlers of SIGIO, by which the kernel announces a broken lease, and of SIGBUS.
class MappingGuard {
 public:
  /// Never destroyed, as its thread runs until the process ends.
  static MappingGuard& instance() {
    static auto* const guard = new MappingGuard;
    return *guard;
  }

  void add(MappedFile& file) {
    const std::lock_guard lock(mutex_);
    catch_bus_errors();
    auto* const slot = std::find(files_.begin(), files_.end(), nullptr);
    if (slot == files_.end()) return;
    *slot = &file;
    // Without F_SETOWN, the kernel addresses SIGIO by this thread's id, which only works for the main thread.
    const int number = file.file_.number();
    file.leased_ = fcntl(number, F_SETOWN, getpid()) == 0 && fcntl(number, F_SETLEASE, F_RDLCK) == 0;
  }

  void remove(MappedFile& file) {
    const std::lock_guard lock(mutex_);
    for (std::atomic<MappedFile*>& slot : files_) {
      if (slot == &file) slot = nullptr;
    }
  }

 private:
  MappingGuard() {
    sem_init(&lease_broken_, 0, 0);
    std::signal(SIGIO, [](int) { sem_post(&instance().lease_broken_); });
    std::thread([this] {
      for (;;) {
        sem_wait(&lease_broken_);
        const std::lock_guard lock(mutex_);
        for (MappedFile* file : files_) {
          if (file != nullptr) file->detach_if_lease_broken();
        }
      }
    }).detach();
  }

  /// Installs the SIGBUS handler. Repeated for each new file, because SDL installs its own when it opens a console.
  void catch_bus_errors() {
    struct sigaction ours {};
    ours.sa_sigaction = on_bus_error;
    ours.sa_flags = SA_SIGINFO;
    struct sigaction before {};
    sigaction(SIGBUS, &ours, &before);
    if (before.sa_sigaction != on_bus_error) earlier_bus_action_ = before;
  }

  static void on_bus_error(int number, siginfo_t* info, void* /*context*/) {
    MappingGuard& guard = instance();
    for (const MappedFile* file : guard.files_) {
      if (file == nullptr || info->si_code != BUS_ADRERR) continue;
      const size_t offset = reinterpret_cast<uintptr_t>(info->si_addr) - reinterpret_cast<uintptr_t>(file->start_);
      if (offset < file->size_) return file->wait_for_byte(offset);
    }
    sigaction(number, &guard.earlier_bus_action_, nullptr);
    raise(number);
  }

  std::mutex mutex_;
  /// A fixed array of atomics, so that `on_bus_error` needs no lock. A city takes eight slots.
  std::array<std::atomic<MappedFile*>, 256> files_{};
  sem_t lease_broken_{};
  struct sigaction earlier_bus_action_ {};
};

MappedFile::MappedFile(const platform::Descriptor& file, const std::string& name)
    : file_(fcntl(file.number(), F_DUPFD_CLOEXEC, 0)),
      truncation_message_(
          fmt::format("parisians: {}: it was cut short while in use. Copy it again, or bake the city again.\n", name)) {
  struct stat status {};
  if (fstat(file_.number(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return;
  size_ = static_cast<size_t>(status.st_size);
  start_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file_.number(), 0);
  if (start_ == MAP_FAILED) {
    throw CityError(
        fmt::format("{}: cannot map it into memory ({}). Bake a smaller area.", name, std::strerror(errno)));
  }
  madvise(start_, size_, MADV_HUGEPAGE);
  MappingGuard::instance().add(*this);
}

MappedFile::~MappedFile() {
  if (size_ == 0) return;
  MappingGuard::instance().remove(*this);
  munmap(start_, size_);
}

void MappedFile::detach_if_lease_broken() {
  if (!leased_ || fcntl(file_.number(), F_GETLEASE) == F_RDLCK) return;
  void* const copy = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy != MAP_FAILED) {
    std::memcpy(copy, start_, size_);
    // mremap swaps the pages in one step, so other threads read on undisturbed.
    detached_ = mremap(copy, size_, size_, MREMAP_MAYMOVE | MREMAP_FIXED, start_) != MAP_FAILED;
    if (!detached_) munmap(copy, size_);
  }
  fcntl(file_.number(), F_SETLEASE, F_UNLCK);
  leased_ = false;
}

void MappedFile::wait_for_byte(size_t offset) const {
  constexpr int kPatienceMs = 30'000;
  constexpr int kRetryMs = 10;
  const int interrupted_errno = errno;
  for (int waited_ms = 0; waited_ms < kPatienceMs; waited_ms += kRetryMs) {
    poll(nullptr, 0, kRetryMs);
    if (char byte = 0; pread(file_.number(), &byte, 1, static_cast<off_t>(offset)) == 1) {
      errno = interrupted_errno;
      return;
    }
  }
  std::ignore = write(STDERR_FILENO, truncation_message_.data(), truncation_message_.size());
  _exit(1);
}

}  // namespace parisians::city
