#pragma once

#include <map>

#include "model_words.hpp"

namespace parisians::paint {

/// For each word of a model file, the function that reads the rest of its line into a mesh.
using ShapeWords = std::map<std::string, void (*)(ModelWords&, Material, Mesh&), std::less<>>;

const ShapeWords& solid_words();
/// The words that add to the solid before them.
const ShapeWords& detail_words();

}  // namespace parisians::paint
