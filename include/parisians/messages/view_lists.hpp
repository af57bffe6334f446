#pragma once

#include <any>
#include <map>
#include <typeindex>
#include <vector>

namespace parisians::messages {

/// One vector for each type of record, so that a new kind of actor adds its records without changing Snapshot.
class ViewLists {
 public:
  template <class View>
  std::vector<View>& all() & {
    const auto clear_items = [](std::any& items) { std::any_cast<std::vector<View>&>(items).clear(); };
    List& list = lists_[typeid(View)];
    if (!list.items.has_value()) list = {std::vector<View>(), clear_items};
    return std::any_cast<std::vector<View>&>(list.items);
  }

  template <class View>
  [[nodiscard]] const std::vector<View>& all() const& {
    static const std::vector<View> none;
    const auto found = lists_.find(typeid(View));
    return found == lists_.end() ? none : std::any_cast<const std::vector<View>&>(found->second.items);
  }

  /// A temporary's vector would be gone before a loop over it began.
  template <class View>
  void all() const&& = delete;

 protected:
  /// Empties every vector, but keeps its allocation.
  void clear_lists() {
    for (auto& [type, list] : lists_) list.clear(list.items);
  }

 private:
  /// A type-erased std::vector<View>, and the function that empties it.
  struct List {
    std::any items;
    void (*clear)(std::any&) = nullptr;
  };

  std::map<std::type_index, List> lists_;
};

}  // namespace parisians::messages
