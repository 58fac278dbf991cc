// Between Coffer's UTF-8 and the UTF-16 of Windows. The calls that take `char` are of no use, since
// they read it in the user's code page.
#ifndef COFFER_WIDE_H
#define COFFER_WIDE_H

#include <windows.h>

// Text that is not UTF-8 becomes a name that Windows refuses, so the call that gets it fails.
wchar_t *wide_from_utf8(const char *text);
// Frees it, and leaves the last error as it is.
void wide_free(wchar_t *text);
// The caller frees it.
char *wide_to_utf8(const wchar_t *text);

#endif
