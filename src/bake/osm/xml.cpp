// Reads OSM XML with expat, because libosmium's XML reader drops what editors and Overpass add: deletions, members'
// geometry and the closing remark.

#include <expat.h>
#include <fmt/core.h>

#include <exception>
#include <memory>
#include <utility>

#include "element.hpp"
#include "parisians/base/parse.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {
namespace {

constexpr int kDeepestXml = 16;

class Attributes {
 public:
  explicit Attributes(const XML_Char** pairs) : pairs_(pairs) {}

  std::string_view operator[](std::string_view key) const {
    for (const XML_Char** pair = pairs_; *pair != nullptr; pair += 2) {
      if (key == pair[0]) return pair[1];
    }
    return {};
  }

  template <class Number>
  [[nodiscard]] std::optional<Number> number(std::string_view key) const {
    const std::string_view text = (*this)[key];
    if (text.empty()) return std::nullopt;
    const std::optional<Number> value = base::parse<Number>(text);
    if (!value) throw std::runtime_error(fmt::format(R"({}="{:.40}" is not a number)", key, text));
    return value;
  }

  [[nodiscard]] std::optional<geo::LatLon> place() const {
    const auto lat = number<double>("lat");
    const auto lon = number<double>("lon");
    return lat && lon ? std::optional(geo::LatLon{*lat, *lon}) : std::nullopt;
  }

 private:
  const XML_Char** pairs_;
};

class XmlReader {
 public:
  explicit XmlReader(Dispatcher& dispatcher) : dispatcher_(dispatcher) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const XML_Char* name, const XML_Char** pairs) {
          guard(self, [&](XmlReader& reader) { reader.open(name, Attributes(pairs)); });
        },
        [](void* self, const XML_Char* name) { guard(self, [&](XmlReader& reader) { reader.close(name); }); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const XML_Char* text, int length) {
      guard(self, [&](XmlReader& reader) {
        if (reader.remark_ && reader.remark_->size() < 4096) reader.remark_->append(text, static_cast<size_t>(length));
      });
    });
    XML_SetStartDoctypeDeclHandler(parser_.get(),
                                   [](void* self, const XML_Char*, const XML_Char*, const XML_Char*, int) {
                                     guard(self, [](XmlReader&) { refuse_other_document(); });
                                   });
  }

  /// An empty chunk ends the document.
  void feed(const std::string& chunk) {
    if (XML_Parse(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), chunk.empty() ? 1 : 0) == XML_STATUS_OK)
      return;
    const auto line = XML_GetCurrentLineNumber64(parser_.get());
    try {
      if (failure_) std::rethrow_exception(failure_);
      throw std::runtime_error(XML_ErrorString(XML_GetErrorCode(parser_.get())));
    } catch (const BakeError&) {
      throw;
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("line {}: {}", line, error.what()));
    }
  }

 private:
  /// Exceptions must not pass through expat, which is C.
  template <class Work>
  static void guard(void* self, Work&& work) {
    auto& reader = *static_cast<XmlReader*>(self);
    try {
      if (!reader.failure_) work(reader);
    } catch (...) {
      reader.failure_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  [[noreturn]] static void refuse_other_document() {
    throw BakeError(
        "this is not OpenStreetMap data, but a web page or other XML. Open it to see, and download the map again.");
  }

  static std::optional<Type> type_of(std::string_view name) {
    if (name == "node") return Type::node;
    if (name == "way") return Type::way;
    return name == "relation" ? std::optional(Type::relation) : std::nullopt;
  }

  void open(std::string_view name, const Attributes& attributes) {
    if (++depth_ > kDeepestXml) throw std::runtime_error(fmt::format("it is nested over {} deep", kDeepestXml));
    if (depth_ == 1 && name != "osm") refuse_other_document();
    if (name == "remark") remark_.emplace();
    if (const auto type = type_of(name)) {
      element_ = {.type = *type,
                  .id = attributes.number<int64_t>("id").value_or(0),
                  .deleted = attributes["action"] == "delete" || attributes["visible"] == "false",
                  .at = attributes.place()};
      tags_ = {};
      in_member_ = false;
    } else if (name == "tag") {
      add_if_known(tags_, attributes["k"], attributes["v"]);
    } else if (name == "bounds" && depth_ == 2) {
      const auto degrees = [&](std::string_view key) { return base::parse<double>(attributes[key]).value_or(0); };
      dispatcher_.take({{degrees("minlat"), degrees("minlon")}, {degrees("maxlat"), degrees("maxlon")}});
    } else if (name == "member") {
      in_member_ = attributes["type"] == "way";
      const int64_t ref = attributes.number<int64_t>("ref").value_or(0);
      if (in_member_) element_.members.push_back({ref});
      if (in_member_ || attributes["type"] == "node")
        element_.add_role(in_member_ ? Type::way : Type::node, ref, attributes["role"]);
    } else if (name == "nd") {
      (in_member_ ? element_.members.back().geometry : element_.nodes)
          .push_back({attributes.number<int64_t>("ref").value_or(0), attributes.place()});
    }
  }

  void close(std::string_view name) {
    --depth_;
    if (name == "remark") check_remark(std::exchange(remark_, std::nullopt).value_or(""));
    if (type_of(name)) dispatcher_.take(element_, [this] { return tags_; });
  }

  Dispatcher& dispatcher_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::exception_ptr failure_;
  Element element_;
  Tags tags_;
  std::optional<std::string> remark_;
  int depth_ = 0;
  bool in_member_ = false;
};

}  // namespace

void read_xml(std::string first, const Chunks& more, Dispatcher& dispatcher) {
  XmlReader reader(dispatcher);
  for (std::string chunk = std::move(first); !chunk.empty(); chunk = more()) reader.feed(chunk);
  reader.feed({});
}

}  // namespace parisians::bake::osm
