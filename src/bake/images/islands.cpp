#include "islands.hpp"

#include <algorithm>

#include "parisians/city/ground.hpp"

namespace parisians::bake::images {
namespace {

constexpr auto kPavement = static_cast<uint8_t>(city::Ground::pavement);
constexpr auto kOpen = static_cast<uint8_t>(city::Ground::open);
constexpr auto kCarriageway = static_cast<uint8_t>(city::Ground::carriageway);
/// Caps the component labels, and so the memory. Only noise has more; components past the cap share one label.
constexpr uint32_t kMostPieces = 4'000'000;

}  // namespace

/// Splits `row` into runs and labels them. Both passes assign the same labels.
void Islands::find_runs(std::span<const uint8_t> row) {
  const auto walkable = [](uint8_t cell) { return cell == kPavement || cell == kOpen || cell == kCarriageway; };
  std::swap(above_, runs_);
  runs_.clear();
  auto neighbour = above_.begin();
  for (auto end = row.begin(), first = end; (first = std::find_if(end, row.end(), walkable)) != row.end();) {
    end = std::find_if_not(first, row.end(), walkable);
    Run run{static_cast<size_t>(first - row.begin()), static_cast<size_t>(end - row.begin())};
    while (neighbour != above_.end() && neighbour->end <= run.first) ++neighbour;
    const bool goes_on = neighbour != above_.end() && neighbour->first < run.end;
    if (!goes_on && pieces_met_ < kMostPieces) ++pieces_met_;
    run.piece = goes_on ? neighbour->piece : pieces_met_ - 1;
    if (run.piece == pavement_cells_.size()) {
      pieces_.add();
      pavement_cells_.push_back(0);
    }
    for (auto other = neighbour; other != above_.end() && other->first < run.end; ++other)
      pieces_.join(run.piece, other->piece);
    runs_.push_back(run);
  }
}

void Islands::survey(std::span<const uint8_t> row) {
  find_runs(row);
  for (const Run& run : runs_)
    pavement_cells_[run.piece] += static_cast<uint32_t>(std::count(&row[run.first], row.data() + run.end, kPavement));
}

void Islands::end_survey() {
  std::vector<uint32_t> joined(pavement_cells_.size());
  for (uint32_t i = 0; i < joined.size(); ++i) joined[pieces_.find(i)] += pavement_cells_[i];
  for (uint32_t i = 0; i < joined.size(); ++i) pavement_cells_[i] = joined[pieces_.find(i)];
  // Keep a component with a twentieth of the largest one's pavement, such as a far bank or a second courtyard, and any
  // with a few kilometres of path.
  constexpr uint32_t kEnoughCells = 40'000;
  if (!joined.empty()) least_cells_ = std::min(*std::max_element(joined.begin(), joined.end()) / 20, kEnoughCells);
  runs_.clear();
  pieces_met_ = 0;
}

void Islands::unpave(std::span<uint8_t> row) {
  find_runs(row);
  for (const Run& run : runs_) {
    if (pavement_cells_[run.piece] < least_cells_)
      std::replace(&row[run.first], row.data() + run.end, kPavement, kOpen);
  }
}

}  // namespace parisians::bake::images
