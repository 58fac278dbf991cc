// Whole files. A problem names the path.
#ifndef COFFER_FILE_H
#define COFFER_FILE_H

#include "os/system.h"

// For a call of system.h that has just failed: "cannot ACTION PATH: CAUSE". Returns false.
bool file_fail(Problem *problem, const char *action, const char *path);

// Appends the contents.
bool file_read(const char *path, size_t bytes_max, Buffer *out, Problem *problem);

// Syncs `finished`, gives it the name `path`, and syncs the folder. A crash leaves the old or the
// new.
bool file_publish(const char *finished, const char *path, Problem *problem);
// The same for contents, which only their owner may read.
bool file_write_private(const char *path, Slice contents, Problem *problem);

bool file_exists(const char *path);
bool folder_has(const char *folder, const char *name);
// Makes the folder, and those above it, for their owner alone.
bool folder_make(const char *path, Problem *problem);

// `path` as seen from the folder that holds `file`. The caller frees it.
char *path_beside(const char *file, const char *path);

// In either case. Give the ending in lower case.
bool path_ends_with(const char *path, const char *ending);

// Adds `path` if it is a file; else the files with that extension in and below it, in order of
// name. Hidden ones are left out.
bool paths_collect(Paths *paths, const char *path, const char *extension, Problem *problem);
void paths_free(Paths *paths);

#endif
