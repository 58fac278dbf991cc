// Whether saved cells can be what their key says, without a catalog. A store without checksums has
// no other way to tell damage.
#ifndef COFFER_SOUNDNESS_H
#define COFFER_SOUNDNESS_H

#include "store.h"

// Followed by the key of a damaged document that a repair has set aside.
#define ASIDE_PREFIX "damaged/"

// For a document of that stored format.
bool document_is_sound(Slice key, Slice cells, int64_t format);

#endif
