// `coffer bench`.
#ifndef COFFER_BENCH_H
#define COFFER_BENCH_H

#include "os/command_line.h"

#define BENCH_OPTIONS "clients seconds depth rate work stacks layout merged changes-only"

// Returns the exit status.
int bench_run(const Invocation *invocation, const char *secret);

#endif
