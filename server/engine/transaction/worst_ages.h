// The age that a record keeps for destroyed units, so that restoring them gains no freshness. A
// move adds up the units of many stacks, so it is the worst of all that they may have come from.
#ifndef COFFER_WORST_AGES_H
#define COFFER_WORST_AGES_H

#include "base/map.h"
#include "slots/traits.h"

// By item. All zeros is an empty one.
typedef struct {
    Map by_item;
    int64_t now_ms; // of the last that was noted
} WorstAges;

void worst_ages_note(WorstAges *worst, const Item *item, Age age, int64_t now_ms);
// Notes the stack and its contents.
void worst_ages_note_stack(WorstAges *worst, Stack stack, int64_t now_ms);
// No age, if none was noted.
Age worst_age_of(const WorstAges *worst, const Item *item);
void worst_ages_clear(WorstAges *worst);

#endif
