// Runs seeds in several processes, and sums what they reached.
#ifndef COFFER_SIM_WORKERS_H
#define COFFER_SIM_WORKERS_H

#include "coverage.h"

enum { JOBS_MAX = 64 };

typedef void (*Job)(const void *context, int job, Coverage *coverage);

// A single job runs in this process. Returns false as soon as one fails, and stops the others.
bool workers_run(int count, Job job, const void *context, Coverage *sum);

#endif
