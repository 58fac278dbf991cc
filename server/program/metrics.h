// The engine's counts in Prometheus's text format.
#ifndef COFFER_METRICS_H
#define COFFER_METRICS_H

#include "common/stats.h"

// Appends Prometheus's text format. Labels come from fixed tables, never from users' text.
void metrics_print(Buffer *out, const Stats *stats, bool is_ready);

#endif
