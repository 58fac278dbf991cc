// A file beside the database that holds the number of its last commit. SQLite takes a log that is
// cut short, damaged or missing for one that a crash interrupted, and silently goes back in time;
// this tells the two apart. It is written after each commit and never synced, so it can be behind,
// but never ahead.
#ifndef COFFER_LAST_COMMIT_H
#define COFFER_LAST_COMMIT_H

#include "os/system.h"

// 0 if there is no such file.
int64_t last_commit_read(const char *path);
// When it was last written, in milliseconds since 1970; likewise.
int64_t last_commit_written_ms(const char *path);
// NO_FILE on failure.
File last_commit_open(const char *path, Problem *problem);
// A failure only leaves it behind.
bool last_commit_write(File file, int64_t commit);

#endif
