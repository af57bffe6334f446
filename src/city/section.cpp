#include "parisians/city/section.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <unistd.h>

#include <fcntl.h>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <utility>

#include "mapped_file.hpp"

namespace parisians::city {
namespace {

static_assert(std::endian::native == std::endian::little, "cities are stored little-endian");

/// The format's alignment of arrays. Files are mapped whole, so the kernel's own page size may differ.
constexpr size_t kPageBytes = 4096;
constexpr size_t kEntryBytes = 2 * sizeof(uint64_t);
constexpr std::array<std::byte, kPageBytes> kZeros{};

uint64_t read_u64(Bytes bytes, uint64_t at) {
  uint64_t value = 0;
  std::memcpy(&value, &bytes[static_cast<size_t>(at)], sizeof value);
  return value;
}

[[noreturn]] void cannot_write(const std::string& name) {
  throw CityError(fmt::format("{}: cannot write it ({}). Free some space, or bake elsewhere with --out.", name,
                              std::strerror(errno)));
}

}  // namespace

Section::Section(const platform::Descriptor& file, std::string name)
    : name_(std::move(name)), mapping_(std::make_shared<MappedFile>(file, name_)), bytes_(mapping_->bytes()) {
  if (bytes_.size() < sizeof(uint64_t)) damaged();
}

bool Section::is_detached() const { return mapping_->is_detached(); }

uint32_t Section::checksum() const { return libdeflate_crc32(0, bytes_.data(), bytes_.size()); }

void Section::damaged() const {
  throw CityError(fmt::format("{}: this part of the city is damaged. Bake the city again.", name_));
}

bool Section::has_more() const { return arrays_read_ < read_u64(bytes_, bytes_.size() - sizeof(uint64_t)); }

Bytes Section::next(size_t item_bytes) {
  const uint64_t table_end = bytes_.size() - sizeof(uint64_t);
  const uint64_t arrays = read_u64(bytes_, table_end);
  if (arrays > table_end / kEntryBytes || arrays_read_ >= arrays) damaged();
  const uint64_t entry = table_end - (arrays - arrays_read_++) * kEntryBytes;
  const uint64_t start = read_u64(bytes_, entry);
  const uint64_t size = read_u64(bytes_, entry + sizeof(uint64_t));
  if (start > table_end || size > table_end - start || start % kPageBytes != 0 || size % item_bytes != 0) damaged();
  return bytes_.subspan(static_cast<size_t>(start), static_cast<size_t>(size));
}

SectionWriter::SectionWriter(platform::Descriptor file, std::string name)
    : file_(std::move(file)), name_(std::move(name)) {
  if (!file_) cannot_write(name_);
}

void SectionWriter::begin_array() {
  write(Bytes(kZeros).first((kPageBytes - size_ % kPageBytes) % kPageBytes));
  table_.insert(table_.end(), {size_, 0});
}

void SectionWriter::append(Bytes bytes) {
  write(bytes);
  table_.back() += bytes.size();
}

Section SectionWriter::finish() {
  table_.push_back(table_.size() / 2);
  write(std::as_bytes(std::span(table_)));
  flush();
  if (fsync(file_.number()) != 0) cannot_write(name_);
  return {file_, name_};
}

/// Buffers the output into whole 2 MiB writes, which the kernel can then cache and map as huge pages.
void SectionWriter::write(Bytes bytes) {
  constexpr size_t kLargePageBytes = size_t{2} << 20U;
  size_ += bytes.size();
  while (!bytes.empty()) {
    const Bytes part = bytes.first(std::min(bytes.size(), kLargePageBytes - unwritten_.size()));
    unwritten_.insert(unwritten_.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (unwritten_.size() == kLargePageBytes) flush();
  }
}

void SectionWriter::flush() {
  for (Bytes bytes = unwritten_; !bytes.empty();) {
    const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) cannot_write(name_);
    if (written > 0) bytes = bytes.subspan(static_cast<size_t>(written));
  }
  unwritten_.clear();
  // Start writeback now, so that the fsync in `finish` has little to wait for.
  sync_file_range(file_.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

}  // namespace parisians::city
