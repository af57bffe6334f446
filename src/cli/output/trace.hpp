#pragma once

#include "parisians/platform/output_file.hpp"
#include "parisians/sim/world.hpp"

namespace parisians::cli {

/// Where everyone is, as CSV.
class Trace {
 public:
  /// Puppets need three more columns.
  Trace(const std::string& file, const city::City& city, bool has_puppets);

  void write_rows(const sim::World& world, sim::TimeMs time);
  void commit() { file_.commit(); }
  /// For whoever reads it through a pipe as it is written.
  void flush() { file_.flush(); }

 private:
  platform::OutputFile file_;
  const city::City& city_;
  bool has_puppets_;
};

}  // namespace parisians::cli
