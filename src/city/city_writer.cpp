#include <fcntl.h>
#include <fmt/core.h>
#include <libdeflate.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "manifest.hpp"
#include "parisians/base/random.hpp"
#include "parisians/city/city.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/draft.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::city {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSectionEnding = ".section";

[[noreturn]] void cannot_write(const fs::path& path, std::string_view why) {
  throw CityError(fmt::format("{}: cannot write there ({}). Choose another folder with --out.", path.string(), why));
}

platform::Descriptor create(const fs::path& file) {
  return platform::Descriptor(::open(file.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
}

void replace(const fs::path& file, const std::string& text) {
  if (const auto why = platform::write_file(file, text)) cannot_write(file, *why);
}

/// Computes Section::checksum in 16 MiB chunks, releasing each chunk's pages afterwards, so that a bake's resident
/// memory does not grow with the city's size.
uint32_t checksum_lightly(Bytes bytes) {
  constexpr size_t kPieceBytes = size_t{16} << 20U;
  uint32_t crc = 0;
  for (size_t at = 0; at < bytes.size(); at += kPieceBytes) {
    const size_t size = std::min(kPieceBytes, bytes.size() - at);
    crc = libdeflate_crc32(crc, &bytes[at], size);
    madvise(const_cast<std::byte*>(&bytes[at]), size, MADV_DONTNEED);
  }
  return crc;
}

}  // namespace

void need_disk(const fs::path& folder, uint64_t bytes) {
  constexpr uint64_t kMb = 1'000'000;
  std::error_code error;
  const uint64_t free_bytes = fs::space(folder, error).available;
  if (error || free_bytes >= bytes) return;
  throw CityError(
      fmt::format("{}: this needs about {} MB of disk, and {} MB are free. Free some space, or use another disk.",
                  folder.string(), bytes / kMb + 1, free_bytes / kMb));
}

CityWriter::CityWriter(fs::path folder)
    : folder_(std::move(folder)), stamp_(fmt::format("{:08x}", std::random_device()())) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) cannot_write(folder_, error.message());
  lock_ = platform::Descriptor(::open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock_ || access(folder_.c_str(), W_OK) != 0) cannot_write(folder_, std::strerror(errno));
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw CityError(fmt::format("{}: another bake is writing this city. Wait for it to end.", folder_.string()));
  }
}

CityWriter::~CityWriter() { discard(); }

void CityWriter::discard() const {
  if (committed_ || folder_.empty()) return;
  remove_sections(true);
  rmdir(folder_.c_str());  // Succeeds only if the folder is empty.
}

std::string CityWriter::file_of(const std::string& section) const {
  return fmt::format("{}-{}{}", section, stamp_, kSectionEnding);
}

SectionWriter CityWriter::begin(const std::string& section) {
  if (folder_.empty()) return {platform::Descriptor(memfd_create(section.c_str(), MFD_CLOEXEC)), "the city in memory"};
  const fs::path file = folder_ / file_of(section);
  const auto no_discarding = platform::Draft::lock();
  return {create(file), file.string()};
}

void CityWriter::keep(const std::string& section, Section written) {
  sections_.insert_or_assign(section, std::move(written));
}

City CityWriter::commit(const About& about) {
  if (folder_.empty()) return {about, sections_};
  Manifest manifest{about, {}};
  for (const auto& [name, section] : sections_) {
    manifest.sections[name] = {file_of(name), section_version(name), section.bytes().size(),
                               checksum_lightly(section.bytes())};
  }
  const auto no_discarding = platform::Draft::lock();
  replace(folder_ / "LICENCE.txt", about.licence);
  replace(folder_ / kManifestFile, manifest.text());
  committed_ = true;
  fsync(lock_.number());
  remove_sections(false);
  return {about, sections_, base::hash_text(manifest.text())};
}

void CityWriter::remove_sections(bool of_this_bake) const {
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool is_section = name.ends_with(kSectionEnding) && section_version(name.substr(0, name.find('-'))) > 0;
    if (is_section && name.ends_with(stamp_ + kSectionEnding) == of_this_bake) unlink(entry->path().c_str());
  }
}

}  // namespace parisians::city
