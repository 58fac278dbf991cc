#include "os/system.h"

#include "base/text.h"
#include "wide.h"

#include <string.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    // A virus scanner or an indexer opens each new file for a moment, and keeps others out.
    BUSY_TRIES = 20,
    BUSY_WAIT_MS = 50,
};

int system_error(void) {
    return (int)GetLastError();
}

Problem system_error_text(int code) {
    wchar_t wide[256] = L"";
    DWORD count = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                     FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                 NULL, (DWORD)code, 0, wide, COUNT_OF(wide), NULL);
    while (count && wcschr(L". ", wide[count - 1])) {
        wide[--count] = L'\0';
    }
    char *text = wide_to_utf8(wide);
    Problem words;
    fail(&words, "%s%s(error %d)", text, count ? " " : "", code);
    free(text);
    return words;
}

// Call after a failure. It waits first, if another try may help.
static bool should_try_again(int *tries) {
    DWORD error = GetLastError();
    bool may_be_busy = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!may_be_busy || ++*tries == BUSY_TRIES) {
        return false;
    }
    Sleep(BUSY_WAIT_MS);
    return true;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *wide = wide_from_utf8(path);
    HANDLE handle = NULL;
    int tries = 0;
    do {
        handle = CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL);
    } while (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION &&
             should_try_again(&tries));
    wide_free(wide);
    return handle;
}

static HANDLE handle_of(File file) {
    return LongToHandle((long)file); // a handle has 32 significant bits
}

File system_open(const char *path, OpenMode mode) {
    static const DWORD DISPOSITIONS[] = {
        [OPEN_TO_READ] = OPEN_EXISTING, [OPEN_TO_WRITE] = OPEN_ALWAYS, [OPEN_NEW] = CREATE_NEW};
    return (File)open_handle(path, mode == OPEN_TO_READ ? GENERIC_READ : GENERIC_WRITE,
                             DISPOSITIONS[mode], FILE_ATTRIBUTE_NORMAL);
}

void system_close(File file) {
    CloseHandle(handle_of(file));
}

int64_t system_read(File file, uint8_t *bytes, size_t room) {
    DWORD got = 0;
    bool is_read = ReadFile(handle_of(file), bytes, (DWORD)MIN_OF(room, MAXDWORD), &got, NULL);
    return is_read ? (int64_t)got : -1;
}

bool system_overwrite(File file, Slice bytes) {
    REQUIRE(bytes.size <= MAXDWORD);
    OVERLAPPED at_start = {0};
    DWORD written = 0;
    return bytes.size == 0 ||
           (WriteFile(handle_of(file), bytes.data, (DWORD)bytes.size, &written, &at_start) &&
            written == bytes.size);
}

bool system_sync(const char *path) {
    HANDLE file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool is_synced = FlushFileBuffers(file);
    DWORD cause = GetLastError();
    CloseHandle(file);
    SetLastError(cause);
    return is_synced;
}

// Windows syncs no folder. Instead the move is written through, and a sync of the file under its
// new name makes NTFS write its log, which holds the move.
bool system_rename(const char *from, const char *to) {
    wchar_t *wide_from = wide_from_utf8(from);
    wchar_t *wide_to = wide_from_utf8(to);
    bool is_moved = false;
    int tries = 0;
    do {
        is_moved =
            MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    } while (!is_moved && should_try_again(&tries));
    wide_free(wide_from);
    wide_free(wide_to);
    return is_moved && system_sync(to);
}

bool system_sync_folder(const char *path) {
    (void)path;
    return true; // system_rename has seen to it
}

bool system_remove(const char *path) {
    wchar_t *wide = wide_from_utf8(path);
    bool is_removed = false;
    int tries = 0;
    do {
        is_removed = DeleteFileW(wide);
    } while (!is_removed && should_try_again(&tries));
    wide_free(wide);
    return is_removed || GetLastError() == ERROR_FILE_NOT_FOUND ||
           GetLastError() == ERROR_PATH_NOT_FOUND;
}

// It takes the rights of the folder above, which in a user's profile are that user's alone.
bool system_make_folder(const char *path) {
    wchar_t *wide = wide_from_utf8(path);
    bool is_made = CreateDirectoryW(wide, NULL);
    wide_free(wide);
    return is_made;
}

bool system_remove_folder(const char *path) {
    wchar_t *wide = wide_from_utf8(path);
    bool is_removed = RemoveDirectoryW(wide);
    wide_free(wide);
    return is_removed;
}

static int64_t join(DWORD high, DWORD low) {
    return (int64_t)((uint64_t)high << 32 | low);
}

// By its handle, since a folder's entry lags behind a file that is being written.
FileStatus system_status(const char *path) {
    static const int64_t MS_FROM_1601_TO_1970 = 11644473600000;
    HANDLE file = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) {
        return (FileStatus){0};
    }
    FileStatus status = {.exists = true};
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileInformationByHandle(file, &facts)) {
        FILETIME written = facts.ftLastWriteTime; // in tenths of a microsecond
        status.is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        status.is_file = !status.is_folder;
        status.bytes = join(facts.nFileSizeHigh, facts.nFileSizeLow);
        status.written_ms =
            join(written.dwHighDateTime, written.dwLowDateTime) / 10000 - MS_FROM_1601_TO_1970;
    }
    CloseHandle(file);
    return status;
}

bool system_can_write_in(const char *folder) {
    HANDLE handle = open_handle(folder, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

bool system_list(const char *folder, Paths *names) {
    char *pattern = alloc_printf("%s\\*", folder);
    wchar_t *wide = wide_from_utf8(pattern);
    free(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    wide_free(wide);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND; // an empty drive has not even "."
    }
    do {
        if (entry.cFileName[0] != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN)) {
            LIST_ADD(*names, wide_to_utf8(entry.cFileName));
        }
    } while (FindNextFileW(search, &entry));
    DWORD cause = GetLastError();
    FindClose(search);
    SetLastError(cause);
    return cause == ERROR_NO_MORE_FILES;
}

bool system_is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

static size_t skip_parts(const char *path, size_t at, int count) {
    for (; count > 0; count--) {
        at += strcspn(path + at, "/\\");
        at += path[at] ? 1 : 0;
    }
    return at;
}

size_t system_root_bytes(const char *path) {
    if (system_is_separator(path[0])) {
        // "\\?\C:\" has the form of "\\host\share\" too.
        return system_is_separator(path[1]) ? skip_parts(path, 2, 2) : 1;
    }
    if (path[0] && path[1] == ':') {
        return system_is_separator(path[2]) ? 3 : 2;
    }
    return 0;
}
