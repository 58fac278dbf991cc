// What the core needs of a store. Jobs run one at a time, in the order given, so a load or a scan
// sees every commit before it.
#ifndef COFFER_STORE_H
#define COFFER_STORE_H

#include "cells.h"
#include "problem.h"

typedef enum {
    JOB_COMMIT, // saves the patches in `input`, all or none, and syncs them
    JOB_LOAD, // gives the settled cells of the document whose key is `input`; none if it is absent
    JOB_SCAN, // passes the documents in `range` to `visit`, in any order, and perhaps others
} JobKind;

// The first `limit` keys that have the prefix and are not below `first`. All zeros is every key.
typedef struct {
    Buffer prefix;
    Buffer first;
    size_t limit;
} KeyRange;

bool key_range_has(const KeyRange *range, Slice key);

typedef struct StoreJob StoreJob;

struct StoreJob {
    JobKind kind;
    int64_t unix_ms;
    Buffer input;
    KeyRange range;
    // Runs on the store's thread, so it may touch nothing but the job.
    void (*visit)(StoreJob *job, Slice key, Slice cells);

    bool failed; // a failed commit may or may not have been saved
    Problem problem;
    Buffer cells;
    int64_t total; // for `visit` to count in

    uint64_t asker; // the core's
    StoreJob *next; // for whoever holds the job
};

void store_job_destroy(StoreJob *job);

// A store embeds this first. After a failed commit it fails every job, until it is opened anew.
typedef struct Store Store;

struct Store {
    void (*run)(Store *store, StoreJob *job);
    void (*close)(Store *store);
};

#endif
