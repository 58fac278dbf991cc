// The model's state: who holds what. Stacks are kept by key, so a new edition moves nothing.
#ifndef COFFER_SIM_HOLDERS_H
#define COFFER_SIM_HOLDERS_H

#include "base/alloc.h"
#include "base/map.h"
#include "economy.h"
#include "guilds.h"
#include "rarities.h"
#include "timed.h"

// The protocol leaves an inventory's first revision to the server.
enum { REVISION_UNSEEN = -1 };

enum { IN_HAND = 1 << BELT_SLOTS_MAX, ON_BELT = IN_HAND - 1 };

// The hand counts as the place after the belt's last.
static inline int mark_of(int place) {
    return place == BELT_PLACES ? IN_HAND : 1 << place;
}

typedef struct {
    int holder;
    // The server ends a showing without a word, if it finds a chest gone or an owner unreadable.
    bool is_in_doubt;
} Showing;

typedef struct {
    int64_t name;    // a hash
    int64_t ends_ms; // 0 once it has logged out or been taken over
} GameSession;

typedef struct {
    bool exists;
    int64_t revision;
    Rack *racks[RACKS];
    int layout;   // 0 for a chest without one
    int own_name; // a player's account, or a chest's mark

    // A player's.
    int selected;
    Grant banks[RACKS];
    Grant flags[FLAGS];
    Grant groups[GROUPS];
    Showing showings[WATCHED_MAX];
    int showing_count;
    int64_t prompts_lapse_ms;   // of those that their asks to trade have caused
    int64_t rolls[LOOT_TABLES]; // by their own uses and crafts

    // A chest's.
    int slots;
    bool is_public;
    ChestRight rights[GRANTEES][SCOPES];
    Withdrawals counts[PLAYERS][SCOPES];
    int64_t expires_ms;
    bool has_dropper; // a pile that a player's own request has made
    int dropper;
    int doomed_names; // a bit for each erased player whom its stacks or its mark still name
} Holder;

typedef struct {
    EventKind kind;
    int player;
    int pile;
    Lot lot; // for a craft, only the count
    const char *container;
    int slot;
    const char *recipe;
    int64_t bytes;     // the digest of its aim or note, or 0
    int charged_to;    // a player, or NOBODY
    size_t first_made; // a craft's new stacks, among the model's
    size_t end_of_made;

    int table; // these two of a roll
    Totals totals;
    const char *shop;
    int partner;        // of a trade
    size_t first_goods; // a price's parts or a trade's goods, among the model's
    size_t end_of_goods;
} Happening;

typedef struct {
    int item;
    int identity;
} MadeStack;

// What a player hears of a tag that the game changed.
typedef struct {
    int player;
    Lot lot;
    int tag;
    int64_t value;
    bool broke;
} TagNews;

typedef struct {
    bool exists;
    bool is_lossy;
    int64_t confirmed;
} Consumer;

// One write of the open transaction.
typedef struct {
    void *at;
    size_t size;
    size_t old_offset;
    int holder; // these two only for a lot
    Rack *rack;
} Edit;

// What the open transaction has done to a holder, beyond its slots. Each counts as a change.
typedef struct {
    int holder;
    int64_t old_revision;
    bool is_made;
    bool is_rewritten; // it counts as changed in every slot
    bool is_of_queue;  // which by itself sorts nothing, and fills no belt
} Upheaval;

typedef struct {
    const Edition *edition;
    int64_t clock_ms; // the world clock, by which all ages
    int64_t unix_ms;  // only for the dates of records and letters
    int64_t now_ms;   // of the open transaction; in the past while an owner catches up
    int64_t max_events;
    int64_t max_keys;
    Holder holders[HOLDERS];
    int pile_count;
    int64_t supply[ITEMS];  // all that was ever made, less all that was destroyed
    LIST(int64_t) serials;  // by identity, from 1; 0 until the server shows it
    LIST(Happening) events; // all that ever happened
    LIST(MadeStack) made_stacks;
    LIST(Goods) goods;
    LIST(Dose) totals; // of all rolls
    int64_t deleted_events;
    int64_t released_events;      // up to this one, they are nobody's
    int64_t events_held[PLAYERS]; // of the later ones
    Consumer consumers[CONSUMERS];
    LIST(GameSession) game_sessions; // numbered from 1
    Map keys;
    LIST(Rack *) all_racks;
    SavedStock stocks[SHOPS][SHOP_SIDES][ITEMS];
    bool has_joined[PLAYERS]; // the judge keeps this
    TradeSide trades[PLAYERS];
    Mailbox mailboxes[PLAYERS];
    LIST(KeptMailing) mailings; // all that there ever were
    Books books;
    CraftQueue queues[FIRST_PILE];
    Agenda agendas[PARTIES];

    // The open transaction.
    LIST(Edit) edits;
    Buffer old_bytes;
    bool is_touched[PLAYERS];
    int belt_items[PLAYERS][BELT_PLACES]; // as it found them
    LIST(Upheaval) upheavals;
    size_t old_event_count;
    int64_t old_events_in_use;
    Swap swap;
    bool has_checked_guards; // in the operation at hand
    int first_born;          // or NOBODY
    int at_fault;            // the player whom a refusal must name, or NOBODY
    RollOrder roll;
    int met_behind; // a party that it has looked at while something was due there, or NOBODY

    // What the last transaction did.
    LIST(int) changed; // or destroyed
    LIST(TagNews) tag_news;
    LIST(Notice) notices;
    Rarities rarities;
} Model;

// In the order in which a remove takes from them.
typedef enum {
    FOR_STORAGE = 1,
    FOR_EQUIPMENT = 2,
    FOR_CURSOR = 4,
    FOR_TAKING = 8,
    FOR_BANK = 16,
    FOR_HOLDING = 32 // the inputs of an order
} Duty;

enum { CARRIED = FOR_STORAGE | FOR_EQUIPMENT | FOR_CURSOR, EVERYTHING = CARRIED | FOR_TAKING };

// A container as the present edition has it.
typedef struct {
    int holder;
    const char *key;
    const BoxRule *rule;
    Duty duty;
    int capacity;
    Rack *rack;
    const int *names;      // where in the rack each slot lies, if they are named
    const BoxRule *outer;  // for an open bag, the rule of the container that it is in
    int hotbar;            // how many of its first slots are the hotbar
    bool is_named_by_game; // so it takes stacks even if it is take-only
    int first_to_fill;     // these two narrow the add rule
    int last_to_fill;      // one past it; 0 for all
} Box;

// An order holds units from at most the storage containers, the bags and what is lost.
enum { BOXES_MAX = RACKS + WORN_PLACES + BAG_PLACES + QUEUE_LENGTH_MAX * (4 + BAG_PLACES + 1) };

typedef struct {
    Box at[BOXES_MAX];
    int count;
} Boxes;

#define EACH_BOX(box, boxes)                                                                       \
    for (const Box *box = (boxes).at; box < (boxes).at + (boxes).count; box++)

// boxes.c
// A chest without a layout, or whose layout is gone, has one without containers.
const LayoutRule *layout_in_force(const Model *model, int holder);
const LayoutRule *layout_under(const Edition *edition, const Model *model, int holder);
// In the order of a snapshot, with each open bag after the container of its slot.
void list_boxes(Model *model, int holder, Boxes *boxes);
// How many slots are worth a look: all that are filled, and enough of the empty ones.
int box_span(const Box *box);
Lot *box_lot(const Box *box, int index);
bool box_is_locked(const Model *model, const Box *box);

// holding.c
// As list_boxes, with the containers in which orders hold their inputs.
void list_boxes_and_held(Model *model, int holder, Boxes *boxes);
// Goes through their racks, from a `position` of 0. NULL after the last.
Rack *next_held_rack(const Model *model, int holder, int *position);

// rights.c
bool grant_is_in_force(const Model *model, Grant grant);
// A bit for each flag.
int flags_held(const Model *model, int player);

// leaves.c
// WHOLE_CHEST for an open bag.
int rack_of(const Model *model, const Box *box);
// A bit for each rack on which the player lacks the verb.
int racks_without(const Model *model, int player, int chest, int verb);

// hotbar.c
int selected_slot(const Model *model, int holder);

// pointing.c. NULL if that belt slot or the hand points at nothing.
const Lot *pointed_at(Model *model, int player, int place);

// lots.c
const ItemRule *rule_of(const Model *model, const Lot *lot);
// Whether they have equal tags, data and binding, however the data is spelt.
bool have_equal_traits(const Lot *a, const Lot *b);
int64_t lot_weight(const Model *model, const Lot *lot);
// Adds its units, and those inside it, to `totals`.
void lot_tally(const Lot *lot, int64_t sign, int64_t totals[ITEMS]);
int64_t rack_units(const Rack *rack);
// Of all in it, but for the belt and the hand.
uint64_t lot_digest(const Lot *lot);

#endif
