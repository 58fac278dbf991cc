// Reads what items spoil into, and how containers slow that.
#include "catalog/entry.h"

void read_slowing(Entry *entry, ContainerPlan *plan) {
    plan->slowing = entry_int(entry, "slows_spoiling", 1, SLOWING_MAX, 0);
    if (entry_bool(entry, "stops_spoiling", false)) {
        if (plan->slowing) {
            entry_fault(entry, "give \"slows_spoiling\" or \"stops_spoiling\", not both");
        }
        plan->slowing = SLOWING_STOPPED;
    }
}

bool read_spoiling(Entry *entry, Item *item) {
    item->spoils_after_ms = entry_int(entry, "spoils_after", 1, INT32_MAX, 0) * 1000;
    entry->parse->catalog->has_spoiling |= item->spoils_after_ms > 0;
    if (item->spoils_after_ms && json_member(entry->json, "opens")) {
        entry_fault(entry, "a bag cannot spoil");
    }
    bool has_product = entry_get(entry, "spoils_into") != NULL;
    if (has_product && !json_member(entry->json, "spoils_after")) {
        entry_fault(entry, "\"spoils_into\" needs \"spoils_after\"");
        return false;
    }
    return has_product && !entry->parse->is_published; // only the server makes products
}

// The product takes the place of what has spoilt, so it must need no more cells.
static void check_product(const Entry *entry, Item *item) {
    const Item *product = item->spoils_into;
    if (product->opens) {
        entry_fault(entry, "\"spoils_into\" names the bag \"%s\"", product->key);
    }
    if (product->size[0] > item->size[0] || product->size[1] > item->size[1]) {
        entry_fault(entry, "\"spoils_into\" names \"%s\", which is wider or taller", product->key);
    }
    const Item *later = product;
    for (int steps = 1; later && later != item && steps < SPOILING_STEPS_MAX; steps++) {
        later = later->spoils_into;
    }
    if (later == item) {
        entry_fault(entry, "\"spoils_into\" makes a cycle: by way of \"%s\", it spoils into itself",
                    product->key);
        item->spoils_into = NULL; // so that the cycle's other items do not report it again
    } else if (later && later->spoils_after_ms) {
        entry_fault(entry, "\"spoils_into\" leads into a cycle, or spoils over %d times in a row",
                    SPOILING_STEPS_MAX);
    }
}

void finish_spoiling(Parse *parse) {
    LIST_EACH (i, parse->spoiling) {
        UnfinishedItem *waiting = &parse->spoiling.at[i];
        Item *product = (Item *)entry_named_item(&waiting->entry, "spoils_into");
        if (product) {
            waiting->item->spoils_into = product;
            waiting->item->next_source = product->first_source;
            product->first_source = waiting->item;
        }
    }
    LIST_EACH (i, parse->spoiling) {
        const UnfinishedItem *waiting = &parse->spoiling.at[i];
        if (waiting->item->spoils_into) {
            check_product(&waiting->entry, waiting->item);
        }
    }
}
