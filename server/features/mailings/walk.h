// A mailing's walk through the records of names, which notes its recipients a few at a time.
#ifndef COFFER_WALK_H
#define COFFER_WALK_H

#include "mailings/mailing.h"

// The scan for the next few; NULL while it has enough to go on with, and once the walk is over.
StoreJob *walk_next_scan(const Mailing *mailing);
// Takes that scan, which may have failed.
void walk_note_recipients(Mailing *mailing, const StoreJob *scan);

#endif
