#pragma once

#include "parisians/engine/simulation.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::cli {

/// Writes the CSV file of `simulate --trace`: a row with each actor's state and position at each sampled time.
class Trace {
 public:
  /// `has_puppets` adds the columns puppet_kind, name and height_m.
  Trace(const std::string& file, const city::City& city, bool has_puppets);

  void write_rows(const engine::Simulation& simulation, sim::TimeMs time);
  void commit() { file_.commit(); }
  /// Flushes the rows, for a reader that follows the trace through a pipe.
  void flush() { file_.flush(); }

 private:
  platform::OutputFile file_;
  const city::City& city_;
  bool has_puppets_;
};

}  // namespace parisians::cli
