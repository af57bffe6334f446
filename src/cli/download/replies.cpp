#include "replies.hpp"

#include <fmt/core.h>

#include <fstream>

#include "parisians/bake/count.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"

namespace parisians::cli {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

Setback::Kind kind_of_complaint(std::string_view text) {
  const auto says = [&](std::string_view words) { return text.find(words) != kNowhere; };
  if (says("out of memory") || says("parse error") || says("static error")) return Setback::Kind::lasting;
  return says("rate_limited") || says("too busy") || says("timed out") ? Setback::Kind::busy : Setback::Kind::passing;
}

/// Overpass ends a reply that it could not finish with a remark, and then closes the document as if all were well.
std::optional<std::string> error_remark(std::string_view tail) {
  for (size_t at = tail.find("<remark>"); at != kNowhere; at = tail.find("<remark>", at + 1)) {
    const std::string_view remark = tail.substr(at, tail.find("</remark>", at) - at);
    if (remark.find("error") != kNowhere) return gist_of(remark);
  }
  return std::nullopt;
}

std::string read_part(std::ifstream& stream, std::streamoff from, std::streamoff count) {
  std::string bytes(static_cast<size_t>(count), '\0');
  stream.seekg(from).read(bytes.data(), count);
  return bytes;
}

}  // namespace

bool looks_like_html(std::string_view start) {
  const std::string small = base::lower_case(start.substr(0, 600));
  return small.find("<html") != kNowhere || small.find("<!doctype html") != kNowhere;
}

std::string gist_of(std::string_view page) {
  constexpr size_t kLongest = 200;
  std::string words;
  bool in_tag = false;
  for (const char letter : page) {
    in_tag = in_tag || letter == '<';
    // A server's control codes must not reach the terminal.
    const bool shown = !in_tag && letter > ' ' && letter <= '~';
    if (shown || !words.ends_with(' ')) words += shown ? letter : ' ';
    in_tag = in_tag && letter != '>';
  }
  // Overpass opens its error pages with the licence.
  const size_t error = words.find("Error :");
  std::string_view gist = base::trim(std::string_view(words).substr(error == kNowhere ? 0 : error + 7, kLongest));
  if (gist.ends_with('.')) gist.remove_suffix(1);
  return std::string(gist);
}

Setback setback_of(long status, std::string_view page) {
  const std::string gist = gist_of(page);
  const std::string quoted = gist.empty() ? "" : fmt::format(R"(, "{}")", gist);
  if (status == 200) return {"it sent a web page and no map" + quoted, kind_of_complaint(gist)};
  if (status == 429) return {"it has no free slot (429)", Setback::Kind::busy};
  if (status == 504) return {"it has no room for the request (504)", Setback::Kind::busy};
  return {fmt::format("it answered {}{}", status, quoted),
          status >= 500 || status == 408 ? Setback::Kind::passing : Setback::Kind::lasting};
}

std::optional<Setback> fault_in(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary | std::ios::ate);
  const std::streamoff size = stream.tellg();
  if (size <= 0) return Setback{"it sent nothing"};
  const std::streamoff part = std::min<std::streamoff>(size, 1 << 16);
  if (const std::string start = read_part(stream, 0, part); looks_like_html(start)) return setback_of(200, start);
  if (const auto remark = error_remark(read_part(stream, size - part, part)))
    return Setback{fmt::format(R"(it sent only part of the map, "{}")", *remark), kind_of_complaint(*remark)};
  try {
    if (bake::count_ways(file) > 0) return std::nullopt;
    return Setback{"it has no streets there (in --center, latitude comes first)", Setback::Kind::lasting};
  } catch (const bake::BakeError&) {
    return Setback{"what it sent is damaged, cut short or no map"};
  }
}

}  // namespace parisians::cli
