#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "json_text.hpp"

namespace parisians::config {

/// A value in a checked JSON text, which must outlast it. Asking it for what it is not throws a Mistake at its place.
class JsonValue {
 public:
  JsonValue(std::string_view text, Span span, std::string key) : text_(text), span_(span), key_(std::move(key)) {}

  [[nodiscard]] size_t place() const { return span_.start; }
  /// Its own in an object, or else its list's.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_text() const { return text_[span_.start] == '"'; }
  [[nodiscard]] bool is_list() const { return text_[span_.start] == '['; }
  [[nodiscard]] bool is_object() const { return text_[span_.start] == '{'; }

  /// Without the spaces around it, and not empty.
  [[nodiscard]] std::string text() const;
  /// It may be in quotes.
  [[nodiscard]] std::optional<double> as_number() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] int whole(int least, int most) const;
  /// The place of its text among `words`.
  [[nodiscard]] size_t one_of(std::span<const std::string> words) const;

  [[nodiscard]] std::vector<JsonValue> items(size_t most) const;
  /// In the order written, without those that are null.
  [[nodiscard]] std::vector<JsonValue> members(size_t most) const;

  /// Throws a Mistake that says what it must be, and what it is.
  [[noreturn]] void must_be(std::string_view what) const;

 private:
  std::string_view text_;
  Span span_;
  std::string key_;
};

/// The members of an object whose keys are known beforehand.
class JsonFields {
 public:
  explicit JsonFields(const JsonValue& object);

  /// Refuses any other key.
  void allow(const std::vector<std::string>& keys) const;
  /// Null if it is not there.
  [[nodiscard]] const JsonValue* find(std::string_view key) const;
  /// `example` is shown if it is not there.
  [[nodiscard]] const JsonValue& need(std::string_view key, std::string_view example) const;

 private:
  size_t place_;
  std::vector<JsonValue> members_;
};

}  // namespace parisians::config
