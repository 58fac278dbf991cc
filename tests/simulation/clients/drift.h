// Spoils the revision that a client's mirror holds, just before changes come that replace it. The
// slots stay right, but the library cannot know that, and must ask for a refresh.
#ifndef COFFER_SIM_DRIFT_H
#define COFFER_SIM_DRIFT_H

#include "coffer.h"

void drift_spoil_revision(CofferClient *client);

#endif
