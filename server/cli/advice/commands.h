#ifndef POLYRULES_SERVER_CLI_ADVICE_COMMANDS_H_
#define POLYRULES_SERVER_CLI_ADVICE_COMMANDS_H_

#include "server/cli/options.h"

namespace polyrules::cli {

// The subcommands forms, risk and pet.
void AddAdvisers(CLI::App& app, Arguments& args);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_ADVICE_COMMANDS_H_
