// cofferd's commands. Each returns the exit status.
#ifndef COFFER_COMMANDS_H
#define COFFER_COMMANDS_H

#include "os/command_line.h"

int command_serve(const Invocation *invocation);
int command_link(const Invocation *invocation);
int command_check(const Invocation *invocation);
int command_audit(const Invocation *invocation);
int command_move(const Invocation *invocation);
int command_backup(const Invocation *invocation);
int command_restore(const Invocation *invocation);
int command_repair(const Invocation *invocation);
int command_rotate_secret(const Invocation *invocation);

#endif
