// The JSON of what answers and streams both show. schemas.json describes each of these.
#ifndef COFFER_WRITE_THINGS_H
#define COFFER_WRITE_THINGS_H

#include "catalog/catalog.h"

// These two append members to an open object, from the sections that `inspect` and `letters` give.
void write_inventory(Buffer *out, Catalog *catalog, Slice sections);
void write_letters(Buffer *out, Catalog *catalog, Slice sections);

// An object for each `record` section, with the moves that follow it.
void write_records(Buffer *out, Slice sections);
// The member "moves", with all `moved` sections up to the next record.
void write_moves(Buffer *out, Slice sections);
// A member such as {"wood": 2}.
void write_amounts(Buffer *out, const char *name, Packed list);
void write_event(Buffer *out, const WireEvent *event);
// The member "faults", from the lines of a Faults.
void write_faults(Buffer *out, Slice lines);

// The members that tell units apart, as far as they are not empty.
void write_details(Buffer *out, Packed tags, Slice data, Slice bound_to);

// Takes the next section of that type off those that the engine has written.
bool sections_next(Reader *sections, int type, Section *section);

#endif
