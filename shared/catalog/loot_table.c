// The worst case of a loot table, by which rolls are refused before anything is drawn.
#include "catalog/loot_table.h"

#include <string.h>

static LootAmounts scaled(LootAmounts amounts, int64_t times) {
    double factor = (double)times;
    return (LootAmounts){amounts.steps * factor, amounts.units * factor, amounts.drops * factor,
                         amounts.whole_stacks * factor, amounts.merged_stacks * factor};
}

static LootAmounts sum_of(LootAmounts a, LootAmounts b) {
    return (LootAmounts){a.steps + b.steps, a.units + b.units, a.drops + b.drops,
                         a.whole_stacks + b.whole_stacks, a.merged_stacks + b.merged_stacks};
}

static LootAmounts largest_of(LootAmounts a, LootAmounts b) {
    return (LootAmounts){MAX_OF(a.steps, b.steps), MAX_OF(a.units, b.units),
                         MAX_OF(a.drops, b.drops), MAX_OF(a.whole_stacks, b.whole_stacks),
                         MAX_OF(a.merged_stacks, b.merged_stacks)};
}

static LootAmounts worst_of_entry(const LootEntry *entry) {
    LootAmounts own_step = {.steps = 1};
    if (entry->table) {
        return sum_of(own_step, scaled(entry->table->worst, entry->count.most));
    }
    if (entry->item == NULL) {
        return own_step;
    }
    int64_t units = entry->count.most;
    int64_t whole = (units + entry->item->max_stack - 1) / entry->item->max_stack;
    double merged = entry->tags.count ? (double)whole : (double)units / entry->item->max_stack;
    return (LootAmounts){(double)(1 + entry->tags.count), (double)units, 1, (double)whole, merged};
}

static int64_t tag_bytes_of(const LootEntry *entry) {
    size_t bytes = 0;
    LIST_EACH (i, entry->item->tags) {
        bytes += strlen(entry->item->tags.at[i].name);
    }
    LIST_EACH (i, entry->tags) {
        const char *name = entry->tags.at[i].name;
        bytes += tags_get(entry->item->tags, slice_of(name)) ? 0 : strlen(name);
    }
    return (int64_t)bytes;
}

static void take_in(LootTable *table, const LootEntry *entry) {
    const LootTable *inner = entry->table;
    if (inner) {
        REQUIRE(inner->depth > 0);
        table->item_entries += inner->item_entries;
        table->tag_bytes = MAX_OF(table->tag_bytes, inner->tag_bytes);
        table->depth = MAX_OF(table->depth, inner->depth + 1);
        table->has_bound_item |= inner->has_bound_item;
    } else if (entry->item) {
        int64_t tag_bytes = tag_bytes_of(entry);
        table->item_entries++;
        table->tag_bytes = MAX_OF(table->tag_bytes, tag_bytes);
        table->has_bound_item |= entry->item->is_bound;
    }
}

void loot_table_measure(LootTable *table) {
    LootAmounts certain = {.steps = 1};
    LootAmounts pick = {0};
    table->depth = 1;
    LIST_EACH (i, table->always) {
        certain = sum_of(certain, worst_of_entry(&table->always.at[i]));
        take_in(table, &table->always.at[i]);
    }
    LIST_EACH (i, table->weighted) {
        pick = largest_of(pick, worst_of_entry(&table->weighted.at[i]));
        take_in(table, &table->weighted.at[i]);
    }
    table->worst = sum_of(certain, scaled(pick, table->rolls.most));
}

double loot_table_most_items(const LootTable *table, int64_t times) {
    return MIN_OF(table->worst.drops * (double)times, table->item_entries);
}

// Each item has at most one stack that is not full, unless its tags are drawn.
double loot_table_most_stacks(const LootTable *table, int64_t times) {
    LootAmounts worst = scaled(table->worst, times);
    double full = (double)(int64_t)MIN_OF(worst.merged_stacks, COUNT_MAX);
    double merged = full + loot_table_most_items(table, times);
    return MIN_OF(worst.whole_stacks, merged);
}
