// A scenario file, parsed whole before any of it runs.
#ifndef COFFER_SCENARIO_H
#define COFFER_SCENARIO_H

#include "language/statement.h"

enum { SCENARIO_BYTES_MAX = 16 * 1024 * 1024 };

typedef LIST(Statement) Scenario;

// Appends a line "PATH:LINE: cause" to `errors` for each mistake, and returns whether there was
// none. Without `has_rig`, statements that control the network or the server are mistakes.
bool scenario_parse(Scenario *scenario, const char *path, Slice text, bool has_rig, Buffer *errors);
void scenario_free(Scenario *scenario);

#endif
