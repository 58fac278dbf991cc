// The engine's counts in Prometheus's text format.
#ifndef COFFER_METRICS_H
#define COFFER_METRICS_H

#include "common/stats.h"

// Appends Prometheus's text format. The only label with users' text is a consumer's name.
void metrics_print(Buffer *out, const Stats *stats, bool is_ready);

#endif
