// The page's own files, its typeface and its words.

#include <fstream>

#include "call.hpp"
#include "languages.hpp"
#include "parisians/paint/text/typesetter.hpp"

namespace parisians::cli {
namespace {

net::HttpResponse file_response(const std::filesystem::path& file, const std::string& type) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw not_found();
  return {.type = type, .body = {std::istreambuf_iterator<char>(stream), {}}};
}

net::HttpResponse page_file(const std::string& name) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".svg", "image/svg+xml"}};
  const auto type = types.find(std::filesystem::path(name).extension());
  if (type == types.end() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.") != std::string::npos)
    throw not_found();
  return file_response(platform::Folders::find().assets / "page" / name, type->second);
}

net::HttpResponse font_response(const Call& call) {
  if (call.segment != "roman" && call.segment != "italic") throw not_found();
  net::HttpResponse response = file_response(paint::font_file("EB Garamond 12", call.segment == "italic"), "font/otf");
  response.headers["Cache-Control"] = "max-age=2592000";
  return response;
}

net::HttpResponse words_response(const Call& call) {
  Call::Json words = Call::Json::object();
  try {
    words = catalogue_of(call.language);
  } catch (const config::SettingError&) {
    return json_response({{"language", "en"}, {"words", words}});
  }
  return json_response({{"language", call.language}, {"words", words}});
}

}  // namespace

std::vector<Route> page_routes() {
  constexpr Route::Access kAnyone = Route::Access::anyone;
  return {{"GET", "/", kAnyone, [](const Call&) { return page_file("index.html"); }},
          {"GET", "/page/*", kAnyone, [](const Call& call) { return page_file(call.segment); }},
          {"GET", "/fonts/*", kAnyone, font_response},
          {"GET", "/words.json", kAnyone, words_response}};
}

}  // namespace parisians::cli
