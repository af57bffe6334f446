#pragma once

#include <array>
#include <bit>
#include <functional>
#include <span>

#include "parisians/people/sites.hpp"

namespace parisians::people {

enum class Occupation : uint8_t {
  work,
  waiter,       ///< Works until the small hours.
  baker,        ///< Starts in the small hours.
  early_shift,  ///< Starts at dawn.
  study,
  retirement,
  visit,  ///< Stays at a hotel.
  school,
  dog,
};

/// A person or a dog.
struct Member {
  static constexpr int kAdultAge = 18;
  /// Younger children are taken to school and fetched.
  static constexpr int kIndependentAge = 11;

  uint32_t id = 0;
  uint8_t age = 0;
  Occupation occupation = Occupation::work;

  [[nodiscard]] bool is_dog() const { return occupation == Occupation::dog; }
  [[nodiscard]] bool is_adult() const { return !is_dog() && age >= kAdultAge; }
  [[nodiscard]] bool is_child() const { return !is_dog() && age < kAdultAge; }
  [[nodiscard]] bool is_small() const { return !is_dog() && age < kIndependentAge; }
};

/// Some members of a household: bit `rank` stands for `members[rank]`.
using MemberSet = uint8_t;

constexpr MemberSet only(int rank) { return static_cast<MemberSet>(1U << static_cast<unsigned>(rank)); }
constexpr bool has(MemberSet set, int rank) { return (set & only(rank)) != 0; }
constexpr MemberSet without(MemberSet set, MemberSet others) { return static_cast<MemberSet>(set & ~others); }
/// The lowest rank in a set, which leads it on foot.
constexpr int first_of(MemberSet set) { return std::countr_zero(set); }

/// Those who share a home: the adults, then the children, then the dogs.
struct Household {
  static constexpr size_t kMostMembers = 8;

  uint32_t number = 0;
  uint64_t key = 0;  ///< Seeds all that is drawn at random about it.
  Site home;
  std::array<Member, kMostMembers> members;
  uint8_t size = 0;
  bool is_owners = false;     ///< It comes from the names file.
  bool is_night_owl = false;  ///< Its first adult often walks at night.
  /// For one of the regulars who keep the opening view from being empty: their place in the rota.
  std::optional<uint16_t> regular;

  [[nodiscard]] std::span<const Member> all() const { return {members.data(), size}; }
  [[nodiscard]] const Member& operator[](int rank) const { return members[static_cast<size_t>(rank)]; }
  [[nodiscard]] bool are_visitors() const { return size > 0 && members[0].occupation == Occupation::visit; }

  template <class Test>
  [[nodiscard]] MemberSet those(Test test) const {
    MemberSet set = 0;
    for (int rank = 0; rank < size; ++rank) set |= std::invoke(test, (*this)[rank]) ? only(rank) : 0;
    return set;
  }
  [[nodiscard]] std::optional<int> rank_of(uint32_t id) const {
    const MemberSet set = those([id](const Member& member) { return member.id == id; });
    return set == 0 ? std::nullopt : std::optional(first_of(set));
  }
};

}  // namespace parisians::people
