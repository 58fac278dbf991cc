// `cofferd rotate-secret`.
#include "base/alloc.h"
#include "node/secrets.h"
#include "program/commands.h"

int command_rotate_secret(const Invocation *invocation) {
    const char *named = option_text(invocation, "secret-file");
    char *path = named ? alloc_text(named) : secrets_default_path(option_text(invocation, "data"));
    Problem problem;
    bool is_rotated = secrets_rotate(path, &problem);
    if (is_rotated) {
        printf("%s holds a new secret. After a SIGHUP, cofferd accepts it and %s.previous.\n", path,
               path);
    }
    free(path);
    return is_rotated ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
