#include "history/dues.h"

// The moves that have one key in the index.
typedef struct {
    LIST(Due *) dues;
    size_t first; // those before it are finished
} Chain;

typedef enum { BY_SERIAL, BY_DETAILS, BY_SERIAL_AND_DETAILS } Lookup;

static void put_key(Buffer *key, Lookup lookup, OwnerName giver, Stack stack) {
    buffer_put(key, lookup, 1);
    buffer_put(key, giver.name.size ? (uint64_t)giver.kind : 0, 1);
    buffer_put_sized(key, giver.name, 1);
    buffer_put(key, stack.item->id, 4);
    buffer_put(key, lookup == BY_DETAILS ? 0 : (uint64_t)stack.serial, 8);
    if (lookup != BY_SERIAL) {
        details_put_key(key, stack_details(stack));
    }
}

static void add_to_index(Dues *dues, Lookup lookup, Due *due) {
    Buffer key = {0};
    put_key(&key, lookup, due->move->from, due->move->before);
    Chain *chain = map_get(&dues->index, buffer_slice(&key));
    if (chain == NULL) {
        chain = NEW(Chain);
        map_put(&dues->index, buffer_slice(&key), chain);
    }
    LIST_ADD(chain->dues, due);
    buffer_free(&key);
}

void dues_init(Dues *dues, const Moves *plan) {
    *dues = (Dues){0};
    LIST_EACH (i, *plan) {
        LIST_ADD(dues->all, (Due){&plan->at[i], plan->at[i].before.count});
    }
    LIST_EACH (i, dues->all) {
        Due *due = &dues->all.at[i];
        Stack units = due->move->before;
        if (due->move->naming == SERIAL_OF_UNIT) {
            add_to_index(dues, BY_SERIAL, due);
            continue;
        }
        if (units.serial) {
            add_to_index(dues, BY_SERIAL_AND_DETAILS, due);
        }
        add_to_index(dues, BY_DETAILS, due);
        if (!map_get(&dues->stacking_items, MAP_KEY(units.item->id))) {
            map_put(&dues->stacking_items, MAP_KEY(units.item->id), dues);
        }
    }
}

static void destroy_chain(void *chain) {
    free((void *)((Chain *)chain)->dues.at);
    free(chain);
}

void dues_free(Dues *dues) {
    map_clear(&dues->index, destroy_chain);
    map_clear(&dues->stacking_items, NULL);
    free(dues->all.at);
}

static Due *look_up(const Dues *dues, Lookup lookup, OwnerName giver, Stack stack) {
    // Most of a giver's stacks are not due, and their data need not be read.
    if (lookup != BY_SERIAL && !map_get(&dues->stacking_items, MAP_KEY(stack.item->id))) {
        return NULL;
    }
    uint8_t room[256];
    Buffer key = BUFFER_OVER(room);
    put_key(&key, lookup, giver, stack);
    Chain *chain = map_get(&dues->index, buffer_slice(&key));
    buffer_free(&key);
    for (; chain && chain->first < chain->dues.count; chain->first++) {
        if (chain->dues.at[chain->first]->left) {
            return chain->dues.at[chain->first];
        }
    }
    return NULL;
}

Due *dues_find_by_serial(const Dues *dues, OwnerName giver, Stack stack) {
    if (stack.serial == 0) {
        return NULL;
    }
    Due *due = look_up(dues, BY_SERIAL, giver, stack);
    return due ? due : look_up(dues, BY_SERIAL_AND_DETAILS, giver, stack);
}

Due *dues_find(const Dues *dues, OwnerName giver, Stack stack) {
    Due *due = dues_find_by_serial(dues, giver, stack);
    return due ? due : look_up(dues, BY_DETAILS, giver, stack);
}
