#pragma once

#include "parisians/engine/simulation.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::cli {

/// Where everyone is, as CSV.
class Trace {
 public:
  /// Puppets need three more columns.
  Trace(const std::string& file, const city::City& city, bool has_puppets);

  void write_rows(const engine::Simulation& simulation, sim::TimeMs time);
  void commit() { file_.commit(); }
  /// For whoever reads it through a pipe as it is written.
  void flush() { file_.flush(); }

 private:
  platform::OutputFile file_;
  const city::City& city_;
  bool has_puppets_;
};

}  // namespace parisians::cli
