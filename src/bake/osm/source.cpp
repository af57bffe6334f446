#include "source.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/osm.hpp>
#include <osmium/thread/pool.hpp>

#include "element.hpp"
#include "parisians/bake/bake.hpp"
#include "parisians/base/thread_pool.hpp"
#include "tagging.hpp"

namespace parisians::bake::osm {
namespace {

namespace fs = std::filesystem;

void describe(const osmium::OSMObject& object, Element& element) {
  element.id = object.id();
  element.deleted = !object.visible();
  element.nodes.clear();
  element.members.clear();
  const auto place = [](osmium::Location at) {
    return at.valid() ? std::optional(geo::LatLon{at.lat_without_check(), at.lon_without_check()}) : std::nullopt;
  };
  if (object.type() == osmium::item_type::node) {
    element.type = Type::node;
    element.at = place(static_cast<const osmium::Node&>(object).location());
  } else if (object.type() == osmium::item_type::way) {
    element.type = Type::way;
    for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(object).nodes())
      element.nodes.push_back({node.ref(), place(node.location())});
  } else {
    element.type = Type::relation;
    element.turn = {};
    for (const osmium::RelationMember& member : static_cast<const osmium::Relation&>(object).members()) {
      const bool is_way = member.type() == osmium::item_type::way;
      if (is_way) element.members.push_back({member.ref()});
      if (is_way || member.type() == osmium::item_type::node)
        element.add_role(is_way ? Type::way : Type::node, member.ref(), member.role());
    }
  }
}

void read_pbf(const fs::path& file, const Pass& pass, Dispatcher& dispatcher) {
  // An absolute path, because libosmium takes "-" for standard input and hands "http:" names to curl.
  const osmium::io::File input(fs::absolute(file).string(), "pbf");
  auto wanted = osmium::osm_entity_bits::nothing;
  if (pass.node) wanted |= osmium::osm_entity_bits::node;
  if (pass.way) wanted |= osmium::osm_entity_bits::way;
  if (pass.relation) wanted |= osmium::osm_entity_bits::relation;
  osmium::thread::Pool pool(base::core_count());
  osmium::io::Reader reader(input, wanted, osmium::io::read_meta::no, pool);
  if (const osmium::Box box = reader.header().joined_boxes(); box.valid()) {
    dispatcher.take(
        {{box.bottom_left().lat(), box.bottom_left().lon()}, {box.top_right().lat(), box.top_right().lon()}});
  }
  const osmium::OSMObject* current = nullptr;
  const TagReader tags = [&] {
    Tags known;
    for (const osmium::Tag& tag : current->tags()) add_if_known(known, tag.key(), tag.value());
    return known;
  };
  Element element;
  while (const osmium::memory::Buffer buffer = reader.read()) {
    for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
      describe(*(current = &object), element);
      dispatcher.take(element, tags);
    }
  }
  reader.close();
}

void read_text(const fs::path& file, Format format, Dispatcher& dispatcher) {
  using osmium::io::file_compression;
  const auto compression = format == Format::text
                               ? file_compression::none
                               : (format == Format::gzip ? file_compression::gzip : file_compression::bzip2);
  const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
      compression, open(file.c_str(), O_RDONLY | O_CLOEXEC));
  const Chunks more = [&] { return source->read(); };
  std::string first = more();
  // Editors and shells put a byte-order mark or a blank line first, which XML forbids.
  if (first.starts_with("\xEF\xBB\xBF")) first.erase(0, 3);
  first.erase(0, first.find_first_not_of(" \t\r\n"));
  if (first.starts_with('<') || first.starts_with("\xFF\xFE<")) {
    read_xml(std::move(first), more, dispatcher);
  } else if (first.starts_with('{')) {
    read_json(std::move(first), more, dispatcher);
  } else if (first.starts_with("\xFF\xFE{")) {
    throw BakeError("this JSON is in UTF-16. Save it as UTF-8.");
  } else if (first.starts_with("PK\x03\x04")) {
    throw BakeError("this is a zip archive. Unpack it, and give the map inside.");
  } else {
    throw BakeError("this is not OpenStreetMap data. Give an .osm.pbf or .osm file, or a reply from Overpass.");
  }
  source->close();
}

}  // namespace

Format format_of(const fs::path& file) {
  const auto refuse = [&](std::string_view why) { return BakeError(fmt::format("{}: {}", file.string(), why)); };
  std::error_code error;
  if (fs::is_directory(file, error)) throw refuse("this is a folder. Name an .osm.pbf or .osm file.");
  if (fs::exists(file, error) && !fs::is_regular_file(file, error))
    throw refuse("a map is read several times, so it cannot be a pipe. Save it to a file.");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw refuse(fmt::format("cannot open it ({}). Check the path.", std::strerror(errno)));
  if (fs::file_size(file, error) > kLargestMapBytes) {
    throw refuse(fmt::format("it is over the limit of {} GB. Use a smaller region, or cut one with `osmium extract`.",
                             kLargestMapBytes >> 30U));
  }
  std::string head(32, '\0');
  stream.read(head.data(), std::ssize(head));
  if (stream.gcount() == 0) throw refuse("the file is empty. Download it again.");
  if (head.find("OSMHeader") < 16) return Format::pbf;
  if (head.starts_with("\x1f\x8b")) return Format::gzip;
  return head.starts_with("BZh") ? Format::bzip2 : Format::text;
}

void scan(const fs::path& file, size_t file_number, const Pass& pass) {
  const Format format = format_of(file);
  Dispatcher dispatcher(pass, file_number);
  try {
    format == Format::pbf ? read_pbf(file, pass, dispatcher) : read_text(file, format, dispatcher);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const BakeError& failure) {
    throw BakeError(fmt::format("{}: {}", file.string(), failure.what()));
  } catch (const std::exception& failure) {
    throw BakeError(
        fmt::format("{}: the file is damaged or cut short ({}). Download it again.", file.string(), failure.what()));
  }
}

void scan(const std::vector<fs::path>& files, const Pass& pass) {
  for (size_t number = files.size(); number-- > 0;) scan(files[number], number, pass);
}

}  // namespace parisians::bake::osm
