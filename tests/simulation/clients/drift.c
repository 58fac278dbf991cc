#include "drift.h"

#include "core/client.h"

bool drift_would_be_told_at_once(const CofferClient *client) {
    for (size_t i = client->requests.sent; i < coffer_pending(client); i++) {
        if (requests_at(&client->requests, i)->upload.size) {
            return false;
        }
    }
    return coffer_pending(client) < ANSWER_WINDOW / 2;
}

void drift_spoil_revision(CofferClient *client) {
    client->mirror.reach.own->revision--;
}
