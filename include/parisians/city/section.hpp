#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "parisians/platform/descriptor.hpp"

namespace parisians::city {

using Bytes = std::span<const std::byte>;

/// Thrown when a city is missing or damaged, or cannot be written.
struct CityError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class MappedFile;

/// One file of a city, mapped into memory: a sequence of arrays, then a table of their offsets and sizes.
class Section {
 public:
  /// `name` identifies the file in error messages.
  Section(const platform::Descriptor& file, std::string name);

  [[nodiscard]] Bytes bytes() const { return bytes_; }
  /// Whether the file has since been opened for writing, so that `bytes` is now a private copy in memory.
  [[nodiscard]] bool is_detached() const;
  /// Reads the whole file in order, which also brings it into the page cache before the walkers need it.
  [[nodiscard]] uint32_t checksum() const;

  /// The next array, in the order written.
  template <class T>
  std::span<const T> array() {
    const Bytes raw = next(sizeof(T));
    return {reinterpret_cast<const T*>(raw.data()), raw.size() / sizeof(T)};
  }

  template <class T>
  T value() {
    const std::span<const T> values = array<T>();
    if (values.size() != 1) damaged();
    return values.front();
  }

  /// Whether an array is still unread. A later version of a section may append arrays to those of an earlier one.
  [[nodiscard]] bool has_more() const;

  [[noreturn]] void damaged() const;

 private:
  Bytes next(size_t item_bytes);

  std::string name_;
  std::shared_ptr<const MappedFile> mapping_;
  Bytes bytes_;
  uint64_t arrays_read_ = 0;
};

/// Writes the file that a `Section` reads. It streams to disk, so that a large section is never held in memory.
class SectionWriter {
 public:
  SectionWriter(platform::Descriptor file, std::string name);

  template <class Range>
  void array(const Range& items) {
    static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*std::data(items))>>);
    begin_array();
    append(std::as_bytes(std::span(items)));
  }

  template <class T>
  void value(const T& item) {
    array(std::span(&item, 1));
  }

  /// Starts a page-aligned array, to be filled by `append`.
  void begin_array();
  void append(Bytes bytes);

  /// Ends the file, waits until it is on the disk, and maps it.
  Section finish();

 private:
  void write(Bytes bytes);
  void flush();

  platform::Descriptor file_;
  std::string name_;
  uint64_t size_ = 0;
  std::vector<uint64_t> table_;
  std::vector<std::byte> unwritten_;
};

/// A name's byte offset in a `NameTable`. 0 is the empty name.
using NameId = uint32_t;

/// Looks up names by `NameId` in a block of null-terminated strings, stored end to end.
class NameTable {
 public:
  NameTable() = default;
  explicit NameTable(std::span<const char> letters) : letters_(letters) {}
  std::string_view operator[](NameId id) const { return id < letters_.size() ? &letters_[id] : ""; }

 private:
  std::span<const char> letters_;
};

}  // namespace parisians::city
