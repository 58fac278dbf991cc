// Reads the members of one operation into its section.
#ifndef COFFER_READ_FIELDS_H
#define COFFER_READ_FIELDS_H

#include "api/input.h"
#include "api/operations.h"
#include "catalog/catalog.h"

// A batch's steps and an import's document are the caller's to read. An item or a recipe that the
// catalog lacks gets an id that it lacks too, so that the engine refuses it in its usual order.
Section read_fields(Object *object, const Operation *operation, const Catalog *catalog);

// "player" or "chest". The second also takes "mailbox", or none of them, which gives no name.
OwnerName read_owner(Object *object);
OwnerName read_party(Object *object);

#endif
