#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

/// Marks a text for xgettext where it is written, as in a table. `tr` translates it where it is used.
#define N_(text) text

/// The words on the screen and on the phone's page, in the reader's language. docs/languages.md says how to add one.
namespace parisians::base {

/// The translations of one gettext PO file, by their English text.
using Catalogue = std::map<std::string, std::string, std::less<>>;
/// A placeholder's name, and the text to put in its place.
using Fillings = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Sets the language of the calling thread alone, because each phone may read another than the wall. Null is English.
/// `catalogue` must last until the next call.
void use_catalogue(const Catalogue* catalogue);

/// `english` in the thread's language, with each {placeholder} filled in. The fillings stay as they are.
std::string tr(std::string_view english, Fillings fillings = {});

}  // namespace parisians::base
