// Records as their readers get them, from a search or from a feed. All but the last of these may
// run on a lane's thread.
#ifndef COFFER_SHOWN_RECORDS_H
#define COFFER_SHOWN_RECORDS_H

#include "transaction/pages.h"

// Whether that party of a record is the wanted owner. A mailbox counts as its player.
bool party_is(OwnerName party, OwnerName wanted);
// Whether the record is about that owner, or moves anything from or to them.
bool record_concerns(const SavedRecord *record, OwnerName owner);

// Appends its sections, with as many of its moves as may be sent.
void record_put_shown(Buffer *out, const SavedRecord *record);
// Appends one of those sections, with the key that its item has now.
void record_put_present(Buffer *out, const Catalog *catalog, Section section);

#endif
