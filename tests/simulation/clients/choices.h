// The arguments of an actor's request: mostly sensible, aimed at what it believes to be there.
#ifndef COFFER_SIM_CHOICES_H
#define COFFER_SIM_CHOICES_H

#include "actor.h"

// Everything that any move might need.
typedef struct {
    CofferSlot slots[5];
    size_t slot_count; // for a drag
    CofferSlot filled; // one with a stack, if a few tries find any
    int64_t chest;     // a handle, or COFFER_OWN
    int holder;
    HolderName holder_name;
    CofferOwner owner;
    CofferTarget stack; // these two are the owner's
    CofferTarget part;
    HolderName other_name;
    CofferTarget destination;
    HolderName chest_name;
    HolderName pile_name;
    const char *player_name;
    const char *stranger_name;
    const char *item;
    const char *recipe;
    const char *kind;
    const char *table;
    int64_t rolls;
    const char *tag;
    const char *data;     // or NULL
    const char *own_name; // to bind to or mark with, or NULL
    const char *bank;
    const char *layout;
    const char *chest_layout; // or NULL
    const char *flag_name;
    Slice aim;
    int64_t count;
    int64_t recent_event;
    int64_t small; // 0 to 3
    bool flag;
} Choices;

// Unless `focus` is NOBODY, the choices are about that holder.
void choose_all(Actor *actor, bool is_drag, int focus, Choices *choices);
// For an aim or a note; at times as many as it may have.
Slice choose_bytes(Random *random, size_t most);
TagValues choose_tags(Random *random);
int choose_data(Random *random);
// It may also be null, have white space around it, or be no JSON.
const char *choose_data_text(Random *random);
int choose_own_name(Random *random);
const char *choose_item_key(Actor *actor);

#endif
