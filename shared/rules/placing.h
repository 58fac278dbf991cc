// The few ways in which units enter and leave slots. Every request is built from these.
//
// Units on their way are a Stack. The last of them to be placed carry its serial and its marks.
#ifndef COFFER_PLACING_H
#define COFFER_PLACING_H

#include "rules/fitting.h"
#include "rules/permits.h"

// Gives the stack the next serial, if it needs one and has none.
Stack stack_numbered(Txn *txn, Stack stack);

// Lifts units out of the slot, which must hold them.
Stack slot_take(Txn *txn, SlotRef ref, int64_t count);
// Places as many of the units as there is room for, counts them off, and returns how many.
int64_t slot_put(Txn *txn, SlotRef ref, Stack *units);
// Places the whole stack in the empty slot, or says why not.
Reason slot_put_whole(Txn *txn, SlotRef ref, Stack stack);
// Places it there whatever the slot's rules say, and binds nothing.
void slot_put_regardless(Txn *txn, SlotRef ref, Stack stack);
// Destroys units, unless they are a bag with contents.
Reason slot_destroy_units(Txn *txn, SlotRef ref, int64_t count);

// Moves up to `count` units, as many as fit, and returns how many.
int64_t slot_pour(Txn *txn, SlotRef from, SlotRef to, int64_t count, bool turn);
// Exchanges two stacks, if each slot may hold the other's. `turn` turns the one from `a`.
Reason slots_swap(Txn *txn, SlotRef a, SlotRef b, bool turn);

typedef enum { ANY_SLOTS, ON_HOTBAR, OFF_HOTBAR } HotbarUse;

// Where the add rule puts things. It can be used again for as long as its slots only fill.
typedef struct {
    size_t count;
    Container *at[CONTAINERS_MAX + OPEN_BAGS_MAX];
    uint32_t first_free[CONTAINERS_MAX + OPEN_BAGS_MAX]; // no slot before it is
    HotbarUse hotbar_use;
    Map *unfilled; // see intake_begin_many
} Intake;

// Where an inventory takes units that come from that container, which may be NULL.
Intake intake_of(const Inventory *inventory, const Container *source);
// Between these, it remembers which stacks can still grow, so that adding many stacks does not
// search the slots for each. Meanwhile only it may write to those slots, and only its latest add be
// rewound.
void intake_begin_many(const Txn *txn, Intake *intake);
void intake_end_many(Intake *intake);

// The add rule: tops up alike stacks in order, then opens empty slots in order. Counts off what it
// places, and returns the last slot filled, which has no container if there is none.
SlotRef intake_insert(Txn *txn, Intake *intake, Stack *units);
// The same, over the containers that take the inventory's new items.
SlotRef inventory_insert(Txn *txn, const Inventory *inventory, Stack *units);
// Inserts new units of the item, and returns how many did not fit.
int64_t inventory_insert_new(Txn *txn, const Inventory *inventory, Amount amount);
// Keeps the stack past the container's end, where it can only drain.
void container_put_past_end(Txn *txn, Container *container, Stack stack);
// A player always has one. For a chest without any, it is the first container of all.
Container *inventory_first_storage(const Inventory *inventory);
// Keeps the stack past the end of a player's first storage.
void inventory_put_past_end(Txn *txn, const Inventory *inventory, Stack stack);

// Sends up to `count` of a slot's units into an inventory by the add rule, and returns how many.
int64_t slot_send_to_inventory(Txn *txn, SlotRef from, int64_t count, const Inventory *to);
int64_t slot_send_to_intake(Txn *txn, SlotRef from, int64_t count, Intake *intake);
// Does that for every stack of `from`'s storage, and returns how many units stayed.
int64_t inventory_send_all(Txn *txn, const Inventory *from, const Inventory *to);
// The same, as far as the permits over `from` let a player withdraw.
void inventory_take_permitted(Txn *txn, const Inventory *from, const Permits *permits,
                              const Inventory *to);
// As the first, but for the hotbar and, if `only_known`, for the items that `to` lacks.
void inventory_deposit(Txn *txn, const Inventory *from, const Inventory *to, bool only_known);

// The stack with those details, and without its serial if that makes it plain. Release it.
Stack stack_revised(Stack stack, Details details);
// Does that to the slot's stack. REASON_NO_ROOM if its inventory would have too much data.
Reason slot_set_details(Txn *txn, SlotRef ref, Details details);
// The empty name frees it.
void slot_bind(Txn *txn, SlotRef ref, Slice name);
// Gives the stack's tag that value, or REASON_LIMIT_REACHED. The stack is gone if it broke.
Reason slot_retag(Txn *txn, SlotRef ref, Slice tag, int64_t value);

#endif
