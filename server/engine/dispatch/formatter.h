// How a host that does not speak the wire, such as the HTTP API, gets its messages.
#ifndef COFFER_FORMATTER_H
#define COFFER_FORMATTER_H

#include "catalog/catalog.h"

// Appends the message for those sections, which must not be empty. It runs as soon as they are
// written, and not when the message leaves, since their item ids hold for that catalog alone.
typedef void Formatter(Catalog *catalog, Slice sections, Buffer *message);

#endif
