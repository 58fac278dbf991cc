// What the engine needs of a store. Each job runs in one of three lanes, in the order given, and
// the lanes run side by side. So no commit waits for a read, and no load for a scan. A read sees
// every commit that had finished when it was given, and a scan sees one moment's state.
//
// A store may be shared by the nodes of several worlds. Each world then has its own documents, but
// for those with a shared key. A node holds such a one from its load until it lets go, or is fenced
// off: from then on all its jobs fail. An "erasure/" is shared but never held: one node writes it,
// under a new key, and from then on only the node of the world that the key names changes it.
// Nor is a "directory/" held, which is written by the node that holds its "name/".
//
// Damage never reads as absence. A load of a damaged document fails, a scan passes over it, and
// either reports it in `damage`. So may any other job that comes across one.
#ifndef COFFER_STORE_H
#define COFFER_STORE_H

#include "base/problem.h"
#include "store/cells.h"

typedef enum {
    JOB_COMMIT, // saves the patches in `input`, all or none, and syncs them
    JOB_LOAD,   // gives the normalized cells of the document whose key is `input`; none if it is
                // absent
    JOB_SCAN,   // passes the documents in `range` to `visit`, in any order, and perhaps others
    JOB_TASK,   // calls `work`, which is too slow for the engine's thread, and needs no store
                // Only for a store that is not shared.
    JOB_WIPE,   // one slice of overwriting all that earlier commits have replaced or deleted
                // Only for a store that is shared.
    JOB_OPEN,   // takes the world's lease, and gives its number, from 1, in `total`
    JOB_POLL,   // gives the notes that other nodes have left on what this one holds
} JobKind;

// What a JOB_WIPE gives in `total`. Until it is done, the next such job goes on with it.
typedef enum { WIPE_DONE, WIPE_UNFINISHED, WIPE_BLOCKED /* by a reader, for now */ } WipeProgress;

typedef enum { LANE_WRITING, LANE_LOADING, LANE_SCANNING, LANES } JobLane;

JobLane job_lane(JobKind kind);

bool key_is_shared(Slice key);

// Stands in `damage` for a fault in the store's own structure, which hides no document.
#define STRUCTURE_KEY "(structure)"

// A note is a cell: a shared key, then one of these bytes and perhaps a text.
typedef enum {
    NOTE_NONE,
    NOTE_ASKED,    // for it, unless it is in use
    NOTE_DEMANDED, // whatever its use
    NOTE_NOTICE,   // for whoever holds that player, with a text
    NOTE_LET_GO,   // it passes to a node that has asked or demanded, or else is free
    NOTE_DECLINED, // what was only asked for
} Note;

// The first `limit` keys that have the prefix and are not below `first`. All zeros is every key.
typedef struct {
    Buffer prefix;
    Buffer first;
    size_t limit;
    bool is_everywhere; // in all worlds, each with that limit
    Buffer keys;        // if there are any, just these: see key_range_add_key
    // The store may leave out any cell but the first `cell_limit` of each of these ranges or,
    // without ranges, of the document. 0 wants every cell.
    size_t cell_limit;
    Buffer cell_ranges;
} KeyRange;

// They must be added in rising order, as must the ranges of cells. `end` is not included.
void key_range_add_key(KeyRange *range, Slice key);
void key_range_add_cells(KeyRange *range, Slice first, Slice end);
bool key_range_has(const KeyRange *range, Slice key);
// Appends those of a document's normalized cells that a range with a `cell_limit` wants.
void key_range_select_cells(const KeyRange *range, Slice cells, Buffer *out);

// The `total` of a JOB_OPEN that has failed. The problem of one that has not may be advice for the
// log.
enum { OPEN_FAILED_FOR_NOW = 0, OPEN_STANDS_BY = -1, OPEN_REFUSED = -2 };

typedef struct StoreJob StoreJob;

struct StoreJob {
    JobKind kind;
    // The world clock, by which documents expire. An open or a poll gives back the time that all
    // worlds share.
    int64_t clock_ms;
    // After a restore, a new world of a shared store must count from here. An edit's commit raises
    // it, and an open gives it.
    int64_t number_floor;
    int64_t catalog; // a poll's: the hash of the one that this node serves
    Buffer input;
    Buffer notes; // that a commit leaves, with its patches
    Note want;    // that a load leaves, if another node holds the document
    KeyRange range;
    // These run on the lane's thread, so they may touch nothing but the job.
    void (*visit)(StoreJob *job, Slice key, Slice cells);
    void (*work)(StoreJob *job);

    bool failed; // a failed commit may or may not have been saved
    Problem problem;
    Buffer cells;
    Buffer damage; // a cell for each damaged document: its key, and its bytes as they were found
    Buffer other_catalog_in; // after a poll, a world that is served with another catalog
    int64_t total;           // for `visit` to count in
    void *result;            // of `work`
    void (*release_result)(void *result);
    const char *world;    // of the document being visited, if it belongs to one of several
    int64_t world_number; // that world's; else 0. In an edit, a commit is to this world.
    Buffer held_by; // a world's name, if a load did not get its document. The cells are then only a
                    // preview.
    bool is_declined;      // since this node last asked for it
    int64_t lease_ends_ms; // on the steady clock, if the job has renewed it

    // The submitter's, which the store leaves alone.
    void (*finished)(void *context, StoreJob *job);
    uint64_t ticket;
    StoreJob *next; // for whoever holds the job
};

// Frees what a job holds, and the second the job too.
void store_job_release(StoreJob *job);
void store_job_destroy(StoreJob *job);

// A store embeds this first. After a failed commit it fails every job, until it is opened anew.
typedef struct Store Store;

enum { STORED_FORMAT = 2 };

struct Store {
    void (*run)(Store *store, StoreJob *job);
    void (*close)(Store *store);
    int64_t format;         // of its documents; a store that is served has STORED_FORMAT
    int64_t last_served_ms; // by the wall clock; 0 if that is unknown
    // For a store that is served: another way into it, for one thread's loads or scans. It must be
    // closed first. NULL on failure.
    Store *(*open_reader)(Store *store, Problem *problem);
    // Runs several loads at once, as `run` would each.
    void (*load_all)(Store *store, StoreJob *const *jobs, size_t count);
    // A reader's, and any thread may call it: makes a job that is running fail soon. `close` must
    // follow.
    void (*abandon)(Store *reader);
};

// Changes a whole store while nobody serves it. It may scan and commit, and a scan sees the commits
// before it. They are all saved once it has returned true, and else none is, whenever a crash
// comes. It must leave the documents in STORED_FORMAT.
typedef struct {
    bool (*run)(void *context, Store *store, Problem *problem);
    void *context;
} Editor;

// A backup of several worlds has their documents side by side, each world's under a prefix.
typedef struct {
    int64_t number; // 0 for a shared document
    char name[UINT8_MAX + 1];
} BackupWorld;

// For the document that the job is visiting.
void backup_key_put(Buffer *out, const StoreJob *job, Slice key);
// Takes the prefix off, if there is one.
void backup_key_strip(Slice *key, BackupWorld *world);

#endif
