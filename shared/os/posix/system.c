#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int system_error(void) {
    return errno;
}

Problem system_error_text(int code) {
    Problem words;
    fail(&words, "%s", strerror(code));
    return words;
}

File system_open(const char *path, OpenMode mode) {
    static const int FLAGS[] = {[OPEN_TO_READ] = O_RDONLY,
                                [OPEN_TO_WRITE] = O_WRONLY | O_CREAT,
                                [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, FLAGS[mode] | O_CLOEXEC, 0600);
}

void system_close(File file) {
    close((int)file);
}

int64_t system_read(File file, uint8_t *bytes, size_t room) {
    return read((int)file, bytes, room);
}

// A write that is cut short gives no cause, so the rest is tried.
bool system_overwrite(File file, Slice bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = pwrite((int)file, bytes.data + done, bytes.size - done, (off_t)done);
        if (written <= 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool system_sync(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool is_synced = fsync(file) == 0;
    int cause = errno;
    close(file);
    errno = cause;
    return is_synced;
}

bool system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool system_sync_folder(const char *path) {
    return system_sync(path);
}

bool system_remove(const char *path) {
    return unlink(path) == 0 || errno == ENOENT;
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0700) == 0;
}

bool system_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

FileStatus system_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileStatus){0};
    }
    return (FileStatus){.exists = true,
                        .is_file = S_ISREG(status.st_mode),
                        .is_folder = S_ISDIR(status.st_mode),
                        .bytes = status.st_size,
                        .written_ms = (int64_t)status.st_mtim.tv_sec * 1000 +
                                      status.st_mtim.tv_nsec / 1000000};
}

bool system_can_write_in(const char *folder) {
    return access(folder, W_OK) == 0;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

bool system_list(const char *folder, Paths *names) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, NULL);
    for (int i = 0; i < count; i++) {
        LIST_ADD(*names, alloc_text(entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

bool system_is_separator(char byte) {
    return byte == '/';
}

size_t system_root_bytes(const char *path) {
    return path[0] == '/' ? 1 : 0;
}
