// Whether saved cells can be what their key says, without a catalog. A store without checksums has
// no other way to tell damage. A key that no feature knows is damage too.
#ifndef COFFER_SOUNDNESS_H
#define COFFER_SOUNDNESS_H

#include "common/feature.h"

// Followed by the key of a damaged document that a repair has set aside.
#define ASIDE_PREFIX "damaged/"

// For a document of that stored format.
bool document_is_sound(Features features, Slice key, Slice cells, int64_t format);

#endif
