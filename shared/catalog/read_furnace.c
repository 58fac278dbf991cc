// Reads the recipes that a chest works through by itself. It refuses a furnace whose own work could
// let a recipe run that could not before, since that could only be caught up craft by craft.
#include "catalog/entry.h"

enum { FURNACE_RECIPES_MAX = 64, FURNACE_SLOTS_MAX = 256 };

static bool is_tool_of(const Recipe *recipe, const Item *item) {
    LIST_EACH (i, recipe->tools) {
        if (recipe->tools.at[i].item == item) {
            return true;
        }
    }
    LIST_EACH (i, recipe->any_tools) {
        if (item_is_of(item, recipe->any_tools.at[i].kind)) {
            return true;
        }
    }
    return false;
}

static void check_makes_no_tool(const Entry *entry, const Layout *layout, const Recipe *maker) {
    LIST_EACH (output, maker->outputs) {
        const Item *item = maker->outputs.at[output].item;
        LIST_EACH (user, layout->auto_craft) {
            if (is_tool_of(layout->auto_craft.at[user], item)) {
                entry_fault(entry, "in \"auto_craft\", \"%s\" makes \"%s\", a tool of \"%s\"",
                            maker->key, item->key, layout->auto_craft.at[user]->key);
                return;
            }
        }
    }
}

static void check_containers(const Entry *entry, const Layout *layout) {
    int64_t slots = 0;
    bool has_outlet = false;
    LIST_EACH (i, layout->containers) {
        slots += layout->containers.at[i].slots;
        has_outlet |= layout->containers.at[i].is_take_only;
    }
    if (!has_outlet) {
        entry_fault(entry, "\"auto_craft\" needs a \"take_only\" container for its outputs");
    }
    if (slots > FURNACE_SLOTS_MAX) {
        entry_fault(entry, "a layout with \"auto_craft\" has at most %d slots", FURNACE_SLOTS_MAX);
    }
}

void read_auto_craft(Entry *entry, Layout *layout) {
    if (entry->parse->is_published) {
        return;
    }
    Names keys = {0};
    entry_names(entry, "auto_craft", FURNACE_RECIPES_MAX, NAME_BYTES_MAX, &keys);
    LIST_EACH (i, keys) {
        const Recipe *recipe = catalog_recipe(entry->parse->catalog, slice_of(keys.at[i]));
        if (recipe && recipe->duration_ms) {
            LIST_ADD(layout->auto_craft, recipe);
        } else {
            entry_fault(entry, "\"auto_craft\" names \"%s\", which %s", keys.at[i],
                        recipe ? "has no \"seconds\"" : "is no recipe");
        }
        free(keys.at[i]);
    }
    if (keys.count) {
        check_containers(entry, layout);
    }
    LIST_EACH (i, layout->auto_craft) {
        check_makes_no_tool(entry, layout, layout->auto_craft.at[i]);
    }
    free((void *)keys.at);
}
