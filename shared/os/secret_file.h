// Reads the secret that signs tickets from a file. A problem never shows the secret.
#ifndef COFFER_SECRET_FILE_H
#define COFFER_SECRET_FILE_H

#include "base/bytes.h"
#include "base/problem.h"

// The secret is the file's text without the white space around it, as JWT libraries take it.
// On failure `secret` is as it was.
bool secret_file_read(const char *path, Buffer *secret, Problem *problem);

#endif
