#include "node/node_secrets.h"

#include "os/file.h"

bool node_read_secrets(Node *node, Problem *problem) {
    Secrets read = {0};
    if (!secrets_read(node->secret_path, &read, problem)) {
        return false;
    }
    bool is_public = node->secret_path && secrets_are_public(&read);
    if (is_public && !node->settings.is_loopback) {
        secrets_free(&read);
        return fail(problem,
                    "%s, or its .previous, holds the development secret, which everyone knows; off "
                    "loopback it is refused",
                    node->secret_path);
    }
    if (is_public) {
        log_write(&node->settings.log, LOG_WARNING,
                  "%s, or its .previous, holds the development secret, which everyone knows",
                  node->secret_path);
    }
    secrets_free(&node->secrets);
    node->secrets = read;
    if (node->secrets.current.size < SECRET_BYTES_ADVISED) {
        log_write(
            &node->settings.log, LOG_WARNING,
            "the secret is short enough to be guessed from one recorded login; use %d random bytes",
            SECRET_BYTES_ADVISED);
    }
    return true;
}

bool node_find_secrets(Node *node, Problem *problem) {
    const NodeSettings *settings = &node->settings;
    if (settings->secret_file) {
        node->secret_path = alloc_text(settings->secret_file);
    } else if (!settings->is_dev) {
        node->secret_path = secrets_default_path(settings->data);
        if (!file_exists(node->secret_path) &&
            !(folder_make(settings->data, problem) && secrets_create(node->secret_path, problem))) {
            return false;
        }
    }
    return node_read_secrets(node, problem);
}
