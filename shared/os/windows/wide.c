#include "wide.h"

#include "base/alloc.h"
#include "base/require.h"

wchar_t *wide_from_utf8(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    if (count == 0) {
        return wide_from_utf8("<not UTF-8>");
    }
    wchar_t *wide = alloc_zeroed((size_t)count, sizeof *wide);
    REQUIRE(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count) == count);
    return wide;
}

void wide_free(wchar_t *text) {
    DWORD error = GetLastError();
    free(text);
    SetLastError(error);
}

char *wide_to_utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    REQUIRE(size > 0);
    char *narrow = alloc_zeroed((size_t)size, 1);
    REQUIRE(WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL) == size);
    return narrow;
}
