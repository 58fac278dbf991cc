// What the model's operations are made of.
#ifndef COFFER_SIM_TURN_H
#define COFFER_SIM_TURN_H

#include "model.h"

enum { BAG_ROOM = 4 };

// One request, while it runs.
typedef struct {
    Model *model;
    const Asker *asker;
    const Ask *ask;
    Verdict verdict;
} Turn;

typedef struct {
    Box box;
    int index;
} Slot;

// journal.c. Whatever a refusal must undo is written through these.
void remember(Model *model, void *at, size_t size);
#define REMEMBER(model, place) remember((model), &(place), sizeof(place))
void write_lot(Model *model, int holder, Rack *rack, Lot *at, Lot lot);
void write_slot(Model *model, const Slot *slot, Lot lot);
void undo_to(Model *model, size_t edit_count);
// What a lot that the transaction has written was at its start.
Lot lot_as_it_was(const Model *model, const Lot *lot);
// With a NULL rack, whether any of the holder's has.
bool has_changed(const Model *model, int holder, const Rack *rack);
Rack *new_rack(Model *model, int room);

// lots.c
bool lots_are_equal(const Lot *a, const Lot *b);
bool lots_are_alike(const Model *model, const Lot *a, const Lot *b);
bool has_contents(const Lot *lot);
// Whether the test holds for its item, or for one anywhere inside it.
bool has_within(const Model *model, const Lot *lot, bool (*test)(const ItemRule *rule));
bool item_is_bound(const ItemRule *rule);
Lot new_units(const Model *model, Dose dose);
Lot turned_over(const Model *model, Lot lot);
void give_identity(Model *model, Lot *lot);

// boxes.c
Lot *lot_in(const Slot *slot);
Box bag_box(const Model *model, int holder, const Lot *bag);
bool find_box(Model *model, int holder, Slice name, Box *box);
Reason find_slot(Model *model, int holder, Slice container, int64_t index, Slot *slot);
Slot cursor_of(const Turn *turn);
// NOBODY unless it is the asker's own inventory or an open chest.
int holder_reached(const Turn *turn, int64_t handle);
// A player's places, each as the very cell that it names, or as the slot of the stack that covers
// it.
Reason find_cells(const Turn *turn, const Place *places, int count, Slot *slots);
Reason find_places(const Turn *turn, const Place *places, int count, Slot *slots);
bool is_in_reach(const Box *box);

// room.c
bool takes(const Model *model, const Slot *slot, const Lot *lot);
int64_t cap_of(const Model *model, const Slot *slot, const Lot *lot);
int covering_slot(const Model *model, const Slot *cell);
// Whether the lot would lie on free cells, with its corner in the slot.
bool fits_on_cells(const Model *model, const Slot *slot, const Lot *lot);
int64_t room_for(const Model *model, const Slot *slot, const Lot *lot);
// Why an empty slot cannot have all of the lot.
Reason check_whole(const Model *model, const Slot *slot, const Lot *lot);

// flow.c. A lot that is passed by pointer is in no slot, and keeps what is not put down.
Lot lift(Model *model, const Slot *from, int64_t most);
// Writes the lot with the serial that it must have, and without the marks that it must not.
void lay_in(Model *model, const Slot *slot, Lot lot);
// Puts down that many units, whatever the slot's rules.
void put_down(Model *model, Lot *lot, const Slot *to, int64_t count);
int64_t pour_into(Model *model, Lot *lot, const Slot *to);
int64_t pour_between(Model *model, const Slot *from, const Slot *to, int64_t most, bool turns);
// The add rule. These return the last slot filled, whose key is NULL if there is none.
Slot add_to_box(Model *model, Lot *lot, const Box *box);
Slot add_to_holder(Model *model, Lot *lot, int holder, int duties);
void send_to_holder(Model *model, const Slot *from, int64_t most, int holder, int duties);
void send_all(Model *model, int chest, int heir);
// Counts the lot as made, or as destroyed for a sign of -1.
void account_for(Model *model, const Lot *lot, int64_t sign);
Slot create(Model *model, Lot *wanted, int holder);
void destroy(Model *model, const Slot *slot, int64_t most);
// Returns whether there was enough.
bool consume(Model *model, Dose wanted, int holder, int duties);
// Destroys all that the holder has. Returns whether there was anything.
bool clear_out(Model *model, int holder);

// What ends a transaction.
void sort_box(Model *model, const Box *box);
void note_belt(Model *model, int player);
void mend_belt(Model *model, int player);
bool belt_takes(const Model *model, const LayoutRule *layout, int place, const Lot *lot);

// game.c. `own` is the holder that a guard's inventory 0 stands for.
Reason check_guards(const Turn *turn, int own);
Reason find_guarded(const Turn *turn, int64_t kind, Slice name, int *holder);
Reason check_exists(const Turn *turn, int holder);
Reason find_existing(const Turn *turn, int64_t kind, Slice name, int *holder);
Reason find_receiver(const Turn *turn, OwnerName owner, int *holder);
// `tags` is NULL for the item's own.
Reason find_units(const Turn *turn, int64_t id, int64_t count, const Packed *tags, Lot *units);
int64_t end_of_right(const Model *model, int64_t seconds);
void bring_about(Model *model, int holder);
void give_birth(Model *model, int player, int layout);
bool wipe(Model *model, int holder);

// ground.c. Whether the transaction has put into a pile what cannot be discarded.
bool has_abandoned_kept_items(const Model *model);

// news.c
bool has_room_for_events(const Model *model, int64_t count);
void record_event(Model *model, Happening happening);

// spending.c
Reason use_slot(Turn *turn, const Slot *slot);

// clang-format off
// Each operation that the model knows, and who may ask for it.
#define OPERATION_TABLE(X) \
    X(CLICK, click, BY_PLAYER) X(SHIFT, shift, BY_PLAYER) X(GATHER, gather, BY_PLAYER) \
    X(DRAG, drag, BY_PLAYER) X(MOVE, move, BY_PLAYER) X(SORT, sort, BY_PLAYER) \
    X(TAKE_ALL, take_all, BY_PLAYER) X(DISCARD, discard, BY_PLAYER) X(CRAFT, craft, BY_PLAYER) \
    X(OPEN, open, BY_PLAYER) X(CLOSE, close, BY_PLAYER) X(TURN, turn, BY_PLAYER) \
    X(USE, use, BY_PLAYER) X(COMBINE, combine, BY_PLAYER) X(BELT, belt, BY_PLAYER) \
    X(UNBELT, unbelt, BY_PLAYER) X(PRESS, press, BY_PLAYER) X(DROP, drop, BY_PLAYER) \
    X(PICK_UP, pick_up, BY_PLAYER) X(ADD, add, BY_PLAYER | BY_GAME) X(REMOVE, remove, BY_GAME) \
    X(CREATE_CHEST, create_chest, BY_GAME) X(DESTROY_CHEST, destroy_chest, BY_GAME) \
    X(DESTROY_CHEST_INTO, destroy_chest_into, BY_GAME) X(ALLOW, allow, BY_GAME) \
    X(REVOKE, revoke, BY_GAME) X(SET_PUBLIC, set_public, BY_GAME) X(SET_SLOT, set_slot, BY_GAME) \
    X(KICK, kick, BY_GAME) X(ERASE, erase, BY_GAME) X(SPEND, spend, BY_GAME) \
    X(RETAG, retag, BY_GAME) X(SET_LAYOUT, set_layout, BY_GAME) X(IMPORT, import, BY_GAME) \
    X(ALLOW_BANK, allow_bank, BY_GAME) X(REVOKE_BANK, revoke_bank, BY_GAME) \
    X(MAKE_PILE, make_pile, BY_GAME) X(SHOW, show, BY_GAME) X(HIDE, hide, BY_GAME) \
    X(CONFIRM, confirm, BY_GAME) X(FORGET, forget, BY_GAME) X(INSPECT, inspect, BY_GAME) \
    X(LISTEN, listen, BY_GAME)
// clang-format on

#define X(TYPE, name, roles) Reason run_##name(Turn *turn);
OPERATION_TABLE(X)
#undef X

#endif
