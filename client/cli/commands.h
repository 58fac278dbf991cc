// coffer's commands. Each returns the exit status.
#ifndef COFFER_COMMANDS_H
#define COFFER_COMMANDS_H

#include "os/command_line.h"
#include "stage/stage.h"

int command_connect(const Invocation *invocation);
int command_run(const Invocation *invocation);
int command_test(const Invocation *invocation);
int command_ticket(const Invocation *invocation);
int command_bench(const Invocation *invocation);
// The command's name and arguments are one statement of the game's.
int command_once(const Invocation *invocation);

// Reads --dev or --secret-file into `secret`. Returns 0, or the exit status after reporting why
// not.
int read_secret(const Invocation *invocation, bool is_needed, Buffer *secret);
// From --role and --creative.
bool read_role(const Invocation *invocation, CofferRole *role, Problem *problem);
// A stage on the server that --server names. It borrows the secret.
Stage stage_for(const Invocation *invocation, Buffer *secret);
// Prints what the stage has for the user, and its failure, and forgets both.
void show_output(Stage *stage);

#endif
