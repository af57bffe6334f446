#include "parisians/cli/command_line.hpp"

int main(int argc, char** argv) { return parisians::cli::run_command_line(argc, argv); }
