// The containers of one player or chest. Once built, an inventory changes only through a Txn.
#ifndef COFFER_INVENTORY_H
#define COFFER_INVENTORY_H

#include "proto/sections.h"
#include "slots/traits.h"

typedef struct CofferInventory Inventory;
typedef struct CofferContainer Container;

// Bits, so that several can be asked for at once.
typedef enum {
    PURPOSE_STORAGE = 1,
    PURPOSE_EQUIPMENT = 2,
    PURPOSE_CURSOR = 4,
    PURPOSE_OUTPUT = 8, // a chest's take-only container
    PURPOSE_BANK = 16,
    PURPOSE_HELD = 32, // the inputs of a player's timed crafts: see held.h
    PURPOSES_STORED = PURPOSE_STORAGE | PURPOSE_OUTPUT,
    PURPOSES_CARRIED = PURPOSES_STORED | PURPOSE_EQUIPMENT | PURPOSE_CURSOR,
    PURPOSES_ALL = PURPOSES_CARRIED | PURPOSE_BANK | PURPOSE_HELD,
} Purpose;

typedef struct {
    Container *container;
    uint32_t index;
} SlotRef;

typedef struct {
    Stack stack;
    uint32_t staged; // 1 + the index of the open transaction's last write here, or 0
} Slot;

// Slots from `capacity` on are left from a larger layout, and can only drain. A container that the
// layout has lost is one of capacity 0; so is a lost named slot, under the key "container:name".
//
// A bag slot has a container too, which stores nothing: it is a window on the contents of whatever
// stack lies in `bag_slot`. Read containers through txn.h, which hides the difference.
struct CofferContainer {
    Inventory *inventory;
    const ContainerPlan *plan; // NULL unless the layout lists it
    char key[NAME_BYTES_MAX + 1];
    Purpose purpose;
    uint32_t capacity;
    LIST(Slot) slots; // up to the highest that was ever written
    ContainerTotals held;
    int64_t checksum;       // of what is held, as the protocol defines it
    ContainerTotals staged; // the difference that the open transaction makes
    SlotRef bag_slot;
    bool is_locked; // a bank that the game has not allowed, or a held one
    uint8_t lane;   // these two are a held one's
    uint8_t origin;
};

typedef LIST(Container *) Containers;

// Timed crafts of one recipe. The times are those of the next.
typedef struct {
    int64_t number;
    char recipe[NAME_BYTES_MAX + 1];
    int64_t times;
    int64_t begins_ms;
    int64_t ends_ms;
    bool is_waiting;
    uint8_t lane; // of its held units; only the server knows it
} Order;

typedef LIST(Order) Orders;

struct CofferInventory {
    OwnerKind kind;
    char name[NAME_BYTES_MAX + 1];
    char own_name[NAME_BYTES_MAX + 1]; // a player's account, or a chest's mark; may be empty
    int64_t revision;
    const Layout *layout; // NULL for a plain chest
    // In the layout's order, each followed by its bags; then the cursor; then the lost ones by key.
    Containers containers;
    Containers intake; // those that take new items, in order
    Container *cursor; // the hand, in an outfit
    Container *hotbar; // may be NULL
    size_t first_lost;
    uint32_t selected; // read it through inventory_selected
    bool has_banks;
    bool is_watched;
    bool is_followed; // a client's
    int64_t handle;   // a client's
    Orders orders;    // a client's
    void *keeper;     // for whoever holds the inventory
};

enum { SLOT_NAME_BYTES = NAME_BYTES_MAX + 8, SLOT_NUMBER_MAX = SLOTS_MAX + 2 * PLAYER_STACKS_MAX };

#define PILE_PREFIX "pile."

Inventory *inventory_create_player(Slice name, const Layout *layout);
// `slots` counts only without a layout.
Inventory *inventory_create_chest(Slice name, const Layout *layout, uint32_t slots);
// What others may see of a player: the equipment, and a slot for the hand.
Inventory *inventory_create_outfit(Slice name, const Layout *layout);
// An empty one with the same owner and that layout.
Inventory *inventory_create_like(const Inventory *inventory, const Layout *layout);
Inventory *inventory_copy(const Inventory *inventory);
// A carried container of that plan, alone, for filling a bag that is in no bag slot.
Inventory *inventory_create_scratch(const ContainerPlan *plan);
void inventory_destroy(Inventory *inventory);

// The empty key means "main", or without one the first container.
Container *inventory_container(const Inventory *inventory, Slice key);
// Finds the container, or adds it as a lost one.
Container *inventory_keep_container(Inventory *inventory, Slice key);
// Removes the lost containers that are empty. No transaction may be open.
void inventory_drop_drained(Inventory *inventory);
SlotRef inventory_cursor(const Inventory *inventory);
int64_t inventory_stacks_max(const Inventory *inventory);
int64_t inventory_data_bytes_max(const Inventory *inventory);
// Without open bags.
int64_t inventory_capacity(const Inventory *inventory);
uint32_t inventory_hotbar_length(const Inventory *inventory);
uint32_t inventory_selected(const Inventory *inventory);

bool container_is_window(const Container *container);
bool container_is_carried(const Container *container);
bool container_is_in_reach(const Container *container);
bool container_holds_bags(const Container *container);

bool slot_refs_are_equal(SlotRef a, SlotRef b);
bool slot_is_on_hotbar(SlotRef ref);
// Grows the container to reach the slot.
Slot *slot_storage(SlotRef ref);
// Sets a slot outside any transaction.
void slot_set(SlotRef ref, Stack stack);

// slot_names.c
// The slot's name in a container of named slots, else NULL.
const char *slot_name(SlotRef ref);
// The name that a save knows the slot by, whatever the layout becomes: "main:3", "equipment:head".
void slot_saved_name(SlotRef ref, char name[SLOT_NAME_BYTES]);
// Finds the slot of that name among those of the layout.
bool inventory_locate(const Inventory *inventory, Slice saved_name, SlotRef *ref);
// Puts a saved stack back. Returns false for a name that slot_saved_name cannot have made.
bool inventory_restore(Inventory *inventory, Slice saved_name, Stack stack);

#endif
