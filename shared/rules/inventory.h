// The slots of one player or chest. Once built, an inventory changes only through a Txn.
#ifndef COFFER_INVENTORY_H
#define COFFER_INVENTORY_H

#include "sections.h"
#include "tally.h"

typedef struct CofferInventory Inventory;

typedef enum { PURPOSE_STORAGE, PURPOSE_EQUIPMENT, PURPOSE_CURSOR } Purpose;

typedef struct {
    Stack stack;
    uint32_t staged; // 1 + the index of the open transaction's last write here, or 0
} Slot;

// Slots from `capacity` on are left from a larger layout, and can only drain. A container that the
// layout has lost is one of capacity 0; so is a lost named slot, under the key "container:name".
typedef struct CofferContainer {
    Inventory *inventory;
    const ContainerPlan *plan; // NULL unless the layout lists it
    char key[NAME_BYTES_MAX + 1];
    Purpose purpose;
    uint32_t capacity;
    LIST(Slot) slots;
    Tally tally;
} Container;

// Containers stand in the layout's order, then the cursor, then the lost ones by key.
struct CofferInventory {
    OwnerKind kind;
    char name[NAME_BYTES_MAX + 1];
    int64_t revision;
    const Layout *layout; // NULL for a chest
    LIST(Container *) containers;
    void *keeper; // for whoever holds the inventory
};

typedef struct {
    Container *container;
    uint32_t index;
} Spot;

enum { SPOT_NAME_BYTES = NAME_BYTES_MAX + 8 };

Inventory *inventory_create_player(Slice name, const Layout *layout);
Inventory *inventory_create_chest(Slice name, uint32_t slots);
void inventory_destroy(Inventory *inventory);

// The empty key means "main", or without one the first container.
Container *inventory_container(const Inventory *inventory, Slice key);
// Finds the container, or adds it as a lost one.
Container *inventory_keep_container(Inventory *inventory, Slice key);
Spot inventory_cursor(const Inventory *inventory);

int64_t inventory_count(const Inventory *inventory, const Item *item);
// How often the storage slots hold the recipe's inputs. Room for the outputs is not looked at.
int64_t inventory_craftable(const Inventory *inventory, const Recipe *recipe);

// The slot's name in a container of named slots, else NULL.
const char *spot_slot_name(Spot spot);
// The name that a save knows the slot by, whatever the layout becomes: "main:3", "equipment:head".
void spot_saved_name(Spot spot, char name[SPOT_NAME_BYTES]);
// Sets a slot outside any transaction, growing the container to reach it.
void spot_set(Spot spot, Stack stack);

// Puts a saved stack back. Returns false for a name that spot_saved_name cannot have made.
bool inventory_restore(Inventory *inventory, Slice saved_name, Stack stack);
// The same stacks under another catalog.
Inventory *inventory_rebase(const Inventory *inventory, Catalog *catalog);

#endif
