#include "languages.hpp"

#include <fmt/core.h>
#include <gettext-po.h>
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csetjmp>
#include <memory>
#include <mutex>

#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::cli {
namespace {

thread_local std::string first_po_error;
thread_local std::jmp_buf po_escape;

/// libgettextpo forbids this to return from a fatal error, and an exception cannot pass through C on every processor.
void on_po_error(int severity, po_message_t /*message*/, const char* file, size_t line, size_t /*column*/,
                 int /*is_multiline*/, const char* what) {
  if (severity != PO_SEVERITY_WARNING && first_po_error.empty() && file != nullptr)
    first_po_error = fmt::format(", line {}: {}", line, what);
  if (severity == PO_SEVERITY_FATAL_ERROR) std::longjmp(po_escape, 1);
}

void on_po_errors(int severity, po_message_t message, const char* file, size_t line, size_t column, int is_multiline,
                  const char* what, po_message_t /*other*/, const char* /*other_file*/, size_t /*other_line*/,
                  size_t /*other_column*/, int /*is_other_multiline*/, const char* /*other_what*/) {
  on_po_error(severity, message, file, line, column, is_multiline, what);
}

po_file_t parse_po(const char* file) {
  static constexpr po_xerror_handler kHandler{on_po_error, on_po_errors};
  first_po_error.clear();
  if (setjmp(po_escape) != 0) return nullptr;
  return po_file_read(file, &kHandler);
}

}  // namespace

base::Catalogue read_po(const std::filesystem::path& file) {
  // The library reads only a file, and this takes one as any editor saves it.
  const std::string text = config::read_text_file(file, config::kLargestKeyedFileBytes);
  const platform::Descriptor clean(memfd_create("po", MFD_CLOEXEC));
  std::ignore = write(clean.number(), text.data(), text.size());
  const std::unique_ptr<po_file, void (*)(po_file_t)> po(
      parse_po(fmt::format("/proc/self/fd/{}", clean.number()).c_str()), po_file_free);
  if (!po || !first_po_error.empty())
    throw config::SettingError(fmt::format("{}{}. Check it with msgfmt --check.", file.string(), first_po_error));
  base::Catalogue catalogue;
  const std::unique_ptr<struct po_message_iterator, void (*)(po_message_iterator_t)> messages(
      po_message_iterator(po.get(), nullptr), po_message_iterator_free);
  while (po_message_t message = po_next_message(messages.get())) {
    const bool is_usable = po_message_is_fuzzy(message) == 0 && po_message_is_obsolete(message) == 0;
    if (is_usable && *po_message_msgid(message) != '\0' && *po_message_msgstr(message) != '\0')
      catalogue[po_message_msgid(message)] = po_message_msgstr(message);
  }
  return catalogue;
}

std::string wall_language(const std::string& setting) {
  if (setting != "auto") return setting;
  const std::vector<std::string> known = config::languages();
  for (const char* const* name = g_get_language_names(); *name != nullptr; ++name) {
    if (std::ranges::count(known, *name) > 0) return *name;
  }
  return "en";
}

const base::Catalogue& catalogue_of(const std::string& code) {
  // The lock also covers libgettextpo, which is not re-entrant.
  static std::mutex mutex;
  static std::map<std::string, base::Catalogue> catalogues;
  // Any visitor can ask for a language, so a file that is wrong is not read again until it has changed.
  static std::map<std::string, std::pair<std::filesystem::file_time_type, std::string>> refusals;
  const std::lock_guard lock(mutex);
  if (const auto found = catalogues.find(code); found != catalogues.end()) return found->second;
  for (const std::filesystem::path& folder : platform::Folders::find().languages()) {
    std::error_code error;
    const auto written = last_write_time(folder / (code + ".po"), error);
    if (error) continue;
    if (refusals.contains(code) && refusals[code].first == written) throw config::SettingError(refusals[code].second);
    try {
      return catalogues[code] = read_po(folder / (code + ".po"));
    } catch (const config::SettingError& refusal) {
      refusals[code] = {written, refusal.what()};
      throw;
    }
  }
  return catalogues[code];
}

void use_wall_language(const std::string& setting) { base::use_catalogue(&catalogue_of(wall_language(setting))); }

}  // namespace parisians::cli
