#pragma once

namespace parisians::cli {

/// Runs the program. Returns 0 for success, 1 for a failure and 2 for a wrong call.
int run_command_line(int argc, const char* const* argv);

}  // namespace parisians::cli
