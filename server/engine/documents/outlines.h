// A request names items, recipes and slots by numbers that hold for one catalog. A catalog's
// outline says what each such number means. It is saved, and outlasts its catalog by the life of a
// session, so a request that was on its way during a reload or a restart can still be understood.
#ifndef COFFER_OUTLINES_H
#define COFFER_OUTLINES_H

#include "documents/cache.h"

#define OUTLINE_PREFIX "outline/"

typedef struct {
    Map entries; // of Buffer
} Outline;

// Outlines the engine's catalog, and saves that. Call at the start, and after each change of
// catalog.
void outlines_adopt_catalog(Engine *engine);
// As cache_get; REASON_STALE_CATALOG if no outline of that catalog is kept.
Reason outline_get(Engine *engine, Waiter *waiter, int64_t catalog_hash, const Outline **outline);
const Outline *outline_current(const Engine *engine);
bool outline_is_sound(Slice cells);

// Keys; empty for a number that meant nothing.
Slice outline_item(const Outline *outline, int64_t id);
Slice outline_recipe(const Outline *outline, int64_t index);

// A slot as a request names it, and what else decides which slot that is.
typedef struct {
    OwnerKind kind;
    Slice layout;
    Slice container;
    int64_t index;
    const Item *bag; // if the container is an open bag
} SlotAddress;

// Whether two catalogs agree on what a recipe or a combine takes and makes, or on a slot.
bool outlines_agree_on_recipe(const Outline *a, const Outline *b, Slice key);
bool outlines_agree_on_combine(const Outline *a, const Outline *b, const Item *one,
                               const Item *other);
bool outlines_agree_on_slot(const Outline *a, const Outline *b, const SlotAddress *slot);

#endif
