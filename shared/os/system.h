// The system's own calls on files, with one meaning on every platform. posix/ and windows/ each
// implement them, and file.h builds on them. Paths are UTF-8. After a call has failed,
// system_error gives the cause.
#ifndef COFFER_SYSTEM_H
#define COFFER_SYSTEM_H

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/problem.h"

// The code of this thread's last failure, also of a socket's, and the system's words for a code.
int system_error(void);
Problem system_error_text(int code);

// A child process never inherits one.
typedef intptr_t File;
enum { NO_FILE = -1 };

// Where the system has modes, a file or folder that is made here is for its owner alone.
typedef enum {
    OPEN_TO_READ,
    OPEN_TO_WRITE, // makes it if need be, and keeps what it holds
    OPEN_NEW,      // to write; fails if it exists
} OpenMode;

File system_open(const char *path, OpenMode mode);
void system_close(File file);
// How many bytes it has read: 0 at the end, and -1 on failure.
int64_t system_read(File file, uint8_t *bytes, size_t room);
// Writes all the bytes over the start of the file.
bool system_overwrite(File file, Slice bytes);

bool system_sync(const char *path);
// Replaces any file of that name, in one step. It is on the disk once its folder has been synced.
bool system_rename(const char *from, const char *to);
bool system_sync_folder(const char *path);
// Succeeds too if there is no such file.
bool system_remove(const char *path);
bool system_make_folder(const char *path);
// Only an empty one.
bool system_remove_folder(const char *path);

// All zeros for what is not there, or cannot be seen.
typedef struct {
    bool exists;
    bool is_file; // an ordinary one
    bool is_folder;
    int64_t bytes;
    int64_t written_ms; // since 1970
} FileStatus;

FileStatus system_status(const char *path);
bool system_can_write_in(const char *folder);

typedef LIST(char *) Paths;

// Adds the names in the folder, in no order, but for the hidden ones. The caller frees them.
bool system_list(const char *folder, Paths *names);

bool system_is_separator(char byte);
// The length of what ties a path to a place and cannot be made, such as "/", "C:\" or
// "\\host\share\". It is 0 for a relative path.
size_t system_root_bytes(const char *path);

#endif
