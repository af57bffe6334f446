#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>

#include "parisians/platform/draft.hpp"

namespace parisians::platform {

/// Atomically replaces `file` with `bytes`, even across a power cut. Returns an error message, or nullopt on success.
[[nodiscard]] std::optional<std::string> write_file(const std::filesystem::path& file, std::string_view bytes);

/// Replaces one of the program's own stores as OutputFile does, and makes its folder. Other users cannot read it, as it
/// may hold a password. With `is_damaged`, what was there is kept beside it, with .damaged added to its name.
void write_store(const std::filesystem::path& file, std::string_view text, bool is_damaged);

/// An output file that is written in parts and replaced atomically: writes go to a temporary file beside it, which
/// `commit` renames and the destructor otherwise removes. A device, pipe or symbolic link is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path file);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void flush() { stream_.flush(); }
  /// The path being written until `commit`, so that another program, such as ffmpeg, can write there.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  void commit();

 private:
  [[noreturn]] void fail() const;
  void discard() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::ofstream stream_;
  Draft registration_{[this] { discard(); }};
};

}  // namespace parisians::platform
