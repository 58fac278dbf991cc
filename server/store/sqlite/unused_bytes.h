// Overwrites the bytes of a database file that SQLite does not use, and in which it leaves old
// data: free pages, the gaps in the pages of a tree, and the end of a row's last overflow page.
// `secure_delete` misses what a tree leaves behind when it moves rows between pages, and VACUUM
// would hold up commits for as long as it takes to copy the file.
//
// The layout is that of https://www.sqlite.org/fileformat2.html. A write changes no byte that is in
// use, so neither a reader nor a crash can tell. The caller must be the only writer, and the log
// must have no newer copy of a page that is to be wiped.
#ifndef COFFER_UNUSED_BYTES_H
#define COFFER_UNUSED_BYTES_H

#include "base/alloc.h"
#include "sqlite/database.h"

// All zeros, but for `db`, is a start.
typedef struct {
    sqlite3 *db;
    LIST(uint32_t) queue; // the pages of trees, level by level
    size_t next;          // in the queue
    Buffer live_pages;    // a bit for each that has been found in a tree
    Buffer wiped_free_pages;
    bool has_met_damage; // a page that does not add up is left as it is

    // The slice at hand.
    sqlite3_file *file;
    uint32_t page_bytes;
    uint32_t usable_bytes;
    uint32_t page_count;
    uint32_t first_trunk;
    size_t written_pages;
    int64_t ends_at_us;
    int error; // SQLite's code for the first read or write that failed
} Wiper;

void wiper_free(Wiper *wiper);

// The work comes in slices of a few milliseconds. The second syncs what was written.
void wiper_begin_slice(Wiper *wiper);
bool wiper_end_slice(Wiper *wiper, Problem *problem);

// Queues a table and its indexes.
bool wiper_add_table(Wiper *wiper, const char *table, Problem *problem);
// Each returns whether it has got to the end. Between two slices the queued trees must not change,
// unless they only grow at their end and `may_grow` is set. The list of free pages may shrink.
bool wiper_wipe_trees(Wiper *wiper, bool may_grow);
bool wiper_wipe_free_pages(Wiper *wiper);

#endif
