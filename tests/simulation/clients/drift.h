// Spoils the revision that a client's mirror holds, just before changes come that replace it. The
// slots stay right, but the library cannot know that, and must ask for a refresh.
#ifndef COFFER_SIM_DRIFT_H
#define COFFER_SIM_DRIFT_H

#include "coffer.h"

// Whether no request would hold the refresh back.
bool drift_would_be_told_at_once(const CofferClient *client);
void drift_spoil_revision(CofferClient *client);

#endif
