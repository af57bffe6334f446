#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace parisians::cli {

/// The paired phones, which are kept in phones.json, and the code that pairs one more. Any thread may use it.
class Phones {
 public:
  static constexpr int kVersion = 1;
  static constexpr size_t kMost = 50;
  static constexpr double kCodeLastsS = 600;
  static constexpr uint16_t kUsualPort = 8421;

  struct Phone {
    uint32_t id = 0;
    std::string name;
    std::string paired;  ///< As YYYY-MM-DD.
    std::string digest;  ///< Of its token, which is not kept.
  };

  /// A file that cannot be read lets nobody in, and sets `fault`.
  explicit Phones(std::filesystem::path file);

  /// Replaces any earlier code.
  std::string new_code();
  /// The code that can still be used, or an empty one.
  [[nodiscard]] std::string code() const;

  /// Trades the code for a token, once. The phone `replaced`, if any, is removed. Throws net::HttpError, or
  /// std::runtime_error if the phone cannot be stored.
  std::string pair(const std::string& code, const std::string& name, std::optional<uint32_t> replaced);
  /// Returns false if there is no such phone.
  bool remove(uint32_t id);
  /// The id of the phone that has this token.
  [[nodiscard]] std::optional<uint32_t> owner_of(const std::string& token) const;
  [[nodiscard]] std::vector<Phone> all() const;

  /// The port that phones were last paired on, where they will look for the page again.
  [[nodiscard]] uint16_t port() const;
  void set_port(uint16_t port);
  [[nodiscard]] std::string fault() const;

 private:
  void store(const std::vector<Phone>& phones);

  const std::filesystem::path file_;
  std::mutex storing_;        // Held through a change, so that `mutex_` is never held while the disk is waited for.
  mutable std::mutex mutex_;  // Guards the members below.
  std::vector<Phone> phones_;
  uint16_t port_ = kUsualPort;
  std::string code_;
  double code_ends_s_ = 0;
  std::string fault_;
};

}  // namespace parisians::cli
