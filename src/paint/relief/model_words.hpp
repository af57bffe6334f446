#pragma once

#include <stdexcept>

#include "parisians/paint/model.hpp"

namespace parisians::paint {

/// A fault in one line of a model file. The reader adds the file and the line.
struct ModelError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The words of one line of a model file. Each member takes the next words, or throws ModelError.
class ModelWords {
 public:
  /// `line` must outlive this object.
  explicit ModelWords(std::string_view line);

  [[nodiscard]] bool is_done() const { return left_.empty(); }
  /// Throws unless every word has been taken.
  void finish() const;

  std::string keyword();
  std::string_view rest();
  Material material();
  geo::LatLon place();
  float number();
  /// A number above 0.
  float size();
  /// A whole number from 1 to `most`.
  int count(int most);
  /// Two numbers, the second above the first.
  std::pair<float, float> heights();
  geo::Vec2 point();
  geo::Vec3 point_in_space();
  /// Two opposite corners, as a ring.
  geo::Line rectangle();
  /// All the points that remain.
  geo::Line points(size_t least);

 private:
  std::string_view next(std::string_view wanted);
  [[noreturn]] void refuse(std::string_view wanted) const;
  std::array<float, 3> numbers(size_t count, std::string_view wanted);

  std::string_view left_;
  std::string_view last_;
};

}  // namespace parisians::paint
