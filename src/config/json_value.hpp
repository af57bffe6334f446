#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "json_text.hpp"

namespace parisians::config {

/// A view of one value in a JSON text that has passed `check_json`; the text must outlive the view. Reading the value
/// as the wrong type, or out of range, throws a Mistake at its offset.
class JsonValue {
 public:
  JsonValue(std::string_view text, Span span, std::string key) : text_(text), span_(span), key_(std::move(key)) {}

  [[nodiscard]] size_t place() const { return span_.start; }
  /// The value's key in its object. An item of a list has the list's key.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_text() const { return text_[span_.start] == '"'; }
  [[nodiscard]] bool is_list() const { return text_[span_.start] == '['; }
  [[nodiscard]] bool is_object() const { return text_[span_.start] == '{'; }

  /// The string, trimmed. Throws if the value is not a string, or is blank.
  [[nodiscard]] std::string text() const;
  /// The value as a number, which may be written in quotes; nullopt if it is not one.
  [[nodiscard]] std::optional<double> as_number() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] int whole(int least, int most) const;
  /// The index of the string in `words`, ignoring case and reading spaces and hyphens as underscores.
  [[nodiscard]] size_t one_of(std::span<const std::string> words) const;

  [[nodiscard]] std::vector<JsonValue> items(size_t most) const;
  /// The object's members in file order, without the null ones. Throws on a duplicate key, or more than `most` members.
  [[nodiscard]] std::vector<JsonValue> members(size_t most) const;

  /// Throws a Mistake of the form `"KEY" must be WHAT, not VALUE.`
  [[noreturn]] void must_be(std::string_view what) const;

 private:
  std::string_view text_;
  Span span_;
  std::string key_;
};

/// Looks up and validates the members of a JSON object that has a fixed set of keys.
class JsonFields {
 public:
  explicit JsonFields(const JsonValue& object);

  /// Throws a Mistake if the object has a key that is not in `keys`.
  void allow(const std::vector<std::string>& keys) const;
  /// The member called `key`, or null if it is absent.
  [[nodiscard]] const JsonValue* find(std::string_view key) const;
  /// The member called `key`. If it is absent, throws a Mistake that suggests `example` as its value.
  [[nodiscard]] const JsonValue& need(std::string_view key, std::string_view example) const;

 private:
  size_t place_;
  std::vector<JsonValue> members_;
};

}  // namespace parisians::config
