#include "loot/rolling.h"

static void add_units(Drops *drops, Amount amount, Details details) {
    uint8_t room[256];
    Buffer key = BUFFER_OVER(room);
    buffer_put(&key, amount.item->id, 4);
    details_put_key(&key, details);
    Stack *lot = map_get(&drops->lots, buffer_slice(&key));
    if (lot == NULL) {
        lot = NEW(Stack);
        *lot = stack_with_details((Stack){amount.item, amount.count}, details);
        map_put(&drops->lots, buffer_slice(&key), lot);
    } else {
        lot->count += amount.count;
    }
    buffer_free(&key);
}

static void drop_item(const LootEntry *entry, int64_t count, Draws *draws, Drops *drops) {
    TagSet tags;
    tags_copy(entry->item->tags, &tags);
    LIST_EACH (i, entry->tags) {
        const TagRange *tag = &entry->tags.at[i];
        bool is_set = tags_set(&tags, slice_of(tag->name), draw_from(draws, tag->value));
        REQUIRE(is_set); // the catalog has made sure of room
        drops->steps++;
    }
    add_units(drops, (Amount){entry->item, count}, (Details){tags_of(&tags)});
}

static void drop_entry(const LootEntry *entry, Draws *draws, Drops *drops) {
    drops->steps++;
    int64_t count = draw_from(draws, entry->count);
    if (entry->item && count) {
        drop_item(entry, count, draws, drops);
    }
    for (int64_t i = 0; entry->table && i < count; i++) {
        roll_table(entry->table, draws, drops);
    }
}

static const LootEntry *pick(const LootEntries *entries, Draws *draws) {
    size_t first = 0;
    size_t last = entries->count - 1;
    int64_t drawn = draw_from(draws, (Range){1, entries->at[last].weight_up_to});
    while (first < last) {
        size_t middle = first + (last - first) / 2;
        if (entries->at[middle].weight_up_to < drawn) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return &entries->at[first];
}

void roll_table(const LootTable *table, Draws *draws, Drops *drops) {
    REQUIRE(table->depth >= 1 && table->depth <= LOOT_DEPTH_MAX);
    drops->steps++;
    LIST_EACH (i, table->always) {
        drop_entry(&table->always.at[i], draws, drops);
    }
    int64_t picks = table->weighted.count ? draw_from(draws, table->rolls) : 0;
    for (; picks > 0; picks--) {
        drop_entry(pick(&table->weighted, draws), draws, drops);
    }
}

static void destroy_lot(void *lot) {
    stack_release(*(Stack *)lot);
    free(lot);
}

void drops_free(Drops *drops) {
    map_clear(&drops->lots, destroy_lot);
    drops->steps = 0;
}
