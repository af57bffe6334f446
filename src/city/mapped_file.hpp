#pragma once

#include <atomic>
#include <string>

#include "parisians/city/section.hpp"
#include "parisians/platform/descriptor.hpp"

namespace parisians::city {

/// A file mapped read-only, which survives being overwritten in place, as `cp` does. A plain mapping would raise SIGBUS
/// as soon as the file was truncated.
///
/// It holds a lease on the file, so the kernel makes a writer wait until the contents have been copied into memory.
/// Where no lease is granted, as on another user's file, a thread that reads past the truncated end waits instead until
/// the writer has put the bytes back.
class MappedFile {
 public:
  /// Throws CityError. `name` identifies the file in error messages.
  MappedFile(const platform::Descriptor& file, const std::string& name);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  [[nodiscard]] Bytes bytes() const { return {static_cast<const std::byte*>(start_), size_}; }
  /// Whether a writer has broken the lease, so that `bytes` is now a private copy in memory.
  [[nodiscard]] bool is_detached() const { return detached_; }

 private:
  friend class MappingGuard;

  void detach_if_lease_broken();
  /// Waits until the file again reaches `offset`, and ends the process if it stays short. Async-signal-safe.
  void wait_for_byte(size_t offset) const;

  platform::Descriptor file_;
  std::string truncation_message_;
  void* start_ = nullptr;
  size_t size_ = 0;
  bool leased_ = false;
  std::atomic<bool> detached_ = false;
};

}  // namespace parisians::city
