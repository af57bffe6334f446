#include "phones.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/base/translation.hpp"
#include "parisians/config/roster_json.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/net/server/http_message.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/secrets.hpp"

namespace parisians::cli {

Phones::Phones(std::filesystem::path file) : file_(std::move(file)) {
  if (std::error_code error; !exists(file_, error)) return;
  try {
    const auto stored = config::parse_saved_json(config::read_text_file(file_, config::kLargestKeyedFileBytes));
    config::check_version(stored, kVersion);
    stored.at("port").get_to(port_);
    for (const auto& each : stored.at("phones"))
      phones_.push_back({each.at("id"), each.at("name"), each.at("paired"), each.at("token_sha256")});
  } catch (const std::exception& error) {
    phones_.clear();
    fault_ = fmt::format("{}: the paired phones cannot be read ({}). Pair them again.", file_.string(), error.what());
  }
}

void Phones::store(const std::vector<Phone>& phones) {
  nlohmann::ordered_json stored{{"version", kVersion}, {"port", port()}, {"phones", nlohmann::ordered_json::array()}};
  for (const Phone& phone : phones) {
    stored["phones"].push_back(
        {{"id", phone.id}, {"name", phone.name}, {"paired", phone.paired}, {"token_sha256", phone.digest}});
  }
  platform::write_store(file_, stored.dump(2) + "\n", !fault().empty());
  const std::lock_guard lock(mutex_);
  phones_ = phones;
  fault_.clear();
}

std::string Phones::new_code() {
  const std::lock_guard lock(mutex_);
  code_ends_s_ = platform::uptime_s() + kCodeLastsS;
  return code_ = platform::random_token();
}

std::string Phones::code() const {
  const std::lock_guard lock(mutex_);
  return platform::uptime_s() < code_ends_s_ ? code_ : "";
}

std::string Phones::pair(const std::string& code, const std::string& name, std::optional<uint32_t> replaced) {
  const std::lock_guard storing(storing_);
  if (code.empty() || !platform::is_same_secret(code, this->code()))
    throw net::HttpError(401,
                         base::tr("That code is used up, or too old. Choose “Phone” in the map’s menu for a new one."));
  std::vector<Phone> phones = all();
  const uint32_t id = phones.empty() ? 1 : phones.back().id + 1;
  std::erase_if(phones, [&](const Phone& phone) { return phone.id == replaced; });
  // Whoever has the code is at the wall, and may have lost every earlier phone.
  if (phones.size() >= kMost) phones.erase(phones.begin());
  std::string token = platform::random_token();
  phones.push_back({id, name, platform::format_date(platform::civil_now("").day), platform::digest_of(token)});
  store(phones);
  const std::lock_guard lock(mutex_);
  code_.clear();
  return token;
}

bool Phones::remove(uint32_t id) {
  const std::lock_guard storing(storing_);
  std::vector<Phone> phones = all();
  if (std::erase_if(phones, [id](const Phone& phone) { return phone.id == id; }) == 0) return false;
  store(phones);
  return true;
}

std::optional<uint32_t> Phones::owner_of(const std::string& token) const {
  const std::string digest = platform::digest_of(token);
  const std::lock_guard lock(mutex_);
  std::optional<uint32_t> owner;
  for (const Phone& phone : phones_) {
    if (platform::is_same_secret(digest, phone.digest)) owner = phone.id;
  }
  return owner;
}

std::vector<Phones::Phone> Phones::all() const {
  const std::lock_guard lock(mutex_);
  return phones_;
}

uint16_t Phones::port() const {
  const std::lock_guard lock(mutex_);
  return port_;
}

void Phones::set_port(uint16_t port) {
  const std::lock_guard lock(mutex_);
  port_ = port;
}

std::string Phones::fault() const {
  const std::lock_guard lock(mutex_);
  return fault_;
}

}  // namespace parisians::cli
