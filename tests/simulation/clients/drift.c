#include "drift.h"

#include "client.h"

void drift_spoil_revision(CofferClient *client) {
    client->mirror.reach.own->revision--;
}
