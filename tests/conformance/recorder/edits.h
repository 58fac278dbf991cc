// Changes to the server's messages, for what today's server never sends. See `edit` in recording.h.
#ifndef COFFER_CONFORMANCE_EDITS_H
#define COFFER_CONFORMANCE_EDITS_H

#include "base/bytes.h"

// All that a later server of version 2 may add: sections, later fields, a cause and a reason.
void edit_into_future(Buffer *sections);
// A challenge that offers only the first version, or only the next.
void edit_to_version_1(Buffer *sections);
void edit_to_version_3(Buffer *sections);
// What a client whose mirror had drifted would find in changes.
void edit_checksums(Buffer *sections);
void edit_bases(Buffer *sections);
// The goodbye of a server that is stopping, in place of the message.
void edit_to_shutdown(Buffer *sections);
// The message is lost with its link.
void edit_away(Buffer *sections);

#endif
