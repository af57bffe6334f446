#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "commands.hpp"
#include "output/formats.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/engine/actions.hpp"
#include "parisians/net/control.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/view/render/image_codec.hpp"

namespace parisians::cli {
namespace {

std::string ask_running_program(const net::Request& request) {
  const std::vector<std::filesystem::path> sockets = platform::Folders::find().control_sockets;
  for (const std::filesystem::path& socket : sockets) {
    auto reply = net::ask(socket, request);
    if (reply && !reply->ok) throw net::NetError(reply->body);
    if (reply) return std::move(reply->body);
  }
  throw net::NetError(
      fmt::format("Parisians is not running: nothing answers at {}. Start it with `parisians`, or see `systemctl "
                  "status parisians`.",
                  sockets.front().string()));
}

void save_screenshot(const std::string& path) {
  const view::ImageFormat format = image_format_of(path);
  platform::OutputFile file(path);
  const std::string body = ask_running_program({"screenshot"});
  const size_t start = body.find('\n') + 1;
  const auto [width, height] = config::parse_size(std::string_view(body).substr(0, start)).value_or(std::pair(0, 0));
  paint::Image image{width, height, std::vector<uint32_t>(static_cast<size_t>(width) * height)};
  if (width == 0 || body.size() - start != image.pixels.size() * sizeof(uint32_t))
    throw net::NetError("the picture was cut short. Try again.");
  std::memcpy(image.pixels.data(), &body[start], body.size() - start);
  file.write(view::encode(image, format));
  file.commit();
}

/// The argument of a `set` request, "KEY VALUE". The running program has another working directory, so a path is made
/// absolute here.
std::string assignment_of(std::span<const std::string> words) try {
  const std::string& key = words.front();
  const std::string value = fmt::format("{}", fmt::join(words.subspan(1), " "));
  config::Settings trial = config::defaults();
  config::set(trial, key, value);
  return key + " " + config::anchored(key, config::text_of(trial, key), std::filesystem::current_path());
} catch (const config::SettingError& error) {
  throw config::UsageError(error.what());
}

}  // namespace

void ctl(const engine::ActionEntry& action, const std::vector<std::string>& words) {
  const std::string verb(action.name);
  std::string argument = fmt::format("{}", fmt::join(words, " "));
  const size_t count = argument.empty() ? 0 : words.size();
  if (count < action.arguments.least_words || count > action.arguments.most_words)
    throw config::UsageError(fmt::format("ctl {} takes {}.", verb, action.arguments.described));
  if (verb == "screenshot") return save_screenshot(argument);
  if (argument.find_first_of("\r\n") != std::string::npos)
    throw config::UsageError("a request cannot hold a line break.");
  if (verb == "theme") argument = config::anchored("view.theme", argument, std::filesystem::current_path());
  if (verb == "set") argument = assignment_of(words);
  const std::string reply = ask_running_program({verb, argument});
  // An action of kind `choice` has no output, so any reply to one is a warning, for standard error.
  if (action.kind != engine::ActionEntry::Kind::choice) return fmt::print("{}", reply);
  if (!reply.empty()) platform::say(reply);
}

}  // namespace parisians::cli
