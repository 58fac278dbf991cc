// The secret that tickets are signed with and, while it is being replaced, the one before it,
// which lies beside it as FILE.previous.
#ifndef COFFER_SECRETS_H
#define COFFER_SECRETS_H

#include "base/bytes.h"
#include "base/problem.h"

enum { SECRET_BYTES_ADVISED = 32 };

typedef struct {
    Buffer current;
    Buffer previous;
} Secrets;

// The file in the data folder, for when no other is named. The caller frees it.
char *secrets_default_path(const char *data_folder);

bool secrets_create(const char *path, Problem *problem);
// The present one becomes the previous, unless there still is one.
bool secrets_rotate(const char *path, Problem *problem);
// NULL gives the development secret. On failure `secrets` is as it was.
bool secrets_read(const char *path, Secrets *secrets, Problem *problem);
// Whether either is the development secret.
bool secrets_are_public(const Secrets *secrets);
void secrets_free(Secrets *secrets);

#endif
