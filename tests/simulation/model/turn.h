// What the model's operations are made of.
#ifndef COFFER_SIM_TURN_H
#define COFFER_SIM_TURN_H

#include "model.h"

// One request, while it runs.
typedef struct {
    Model *model;
    Asker *asker;
    const Ask *ask;
    Verdict verdict;
} Turn;

// NOBODY unless it is the asker's own inventory or an open chest.
int holder_reached(const Turn *turn, int64_t handle);
// The key that an empty container name stands for.
Slice container_meant(const Model *model, int holder, Slice name);
Reason find_slot(Model *model, int holder, Slice container, int64_t index, Slot *slot);
Slot cursor_of(const Turn *turn);

bool is_lost(const Slot *slot); // the catalog has taken it away
bool takes(const Model *model, const Slot *slot, int64_t item);
int64_t cap_of(const Model *model, const Slot *slot, int64_t item);
int64_t room_for(const Model *model, const Slot *slot, int64_t item);

void pile_take(Pile *pile, int64_t count);
// Moves as much of `most` as there is, and as fits. Returns how much that was.
int64_t pile_pour(const Model *model, Pile *from, const Slot *to, int64_t most);
// The add rule. What does not fit stays in `from`. Returns the last slot filled, if any.
Slot pour_into_storage(Model *model, Pile *from, int holder);
// Makes items by the add rule; what does not fit stays in `wanted`.
Slot create(Model *model, Pile *wanted, int holder);
// Destroys as much of `wanted` as the slots of that kind hold, in order.
void consume(Model *model, Pile *wanted, int holder, SlotKind kind);
void destroy(Model *model, Pile *pile, int64_t count);

Reason run_click(Turn *turn);
Reason run_shift(Turn *turn);
Reason run_gather(Turn *turn);
Reason run_drag(Turn *turn);
Reason run_move(Turn *turn);
Reason run_take_all(Turn *turn);
Reason run_discard(Turn *turn);
Reason run_sort(Turn *turn);
Reason run_craft(Turn *turn);
Reason run_open(Turn *turn);
Reason run_close(Turn *turn);

Reason run_add(Turn *turn);
Reason run_remove(Turn *turn);
Reason run_set_slot(Turn *turn);
Reason run_create_chest(Turn *turn);
Reason run_destroy_chest(Turn *turn);
Reason run_destroy_chest_into(Turn *turn);
Reason run_allow(Turn *turn);
Reason run_revoke(Turn *turn);
Reason run_set_public(Turn *turn);
Reason run_kick(Turn *turn);
Reason run_erase(Turn *turn);
Reason run_inspect(Turn *turn);

// `own` is the holder that inventory 0 stands for.
Reason check_guards(const Turn *turn, int own);

#endif
