// The table of options, which both reads the command line and writes the help.
#pragma once

#include "command.h"

// Reads the arguments after a command's name, which end in NULL, and reorders them. A failure is a wrong call.
bool read_arguments(const command *chosen, char **arguments, settings *out, pc_error *err);
void print_options(const command *chosen);
