// Writes an edition as the file that the server reads.
#include "editions.h"

#include <inttypes.h>

void end_list(Buffer *json, const char *closing) {
    json->size -= json->data[json->size - 1] == ',';
    buffer_printf(json, "%s", closing);
}

static void write_flag(Buffer *json, const char *name, bool flag) {
    buffer_printf(json, "\"%s\":%s,", name, flag ? "true" : "false");
}

static void write_weight(Buffer *json, const char *name, int64_t thousandths) {
    buffer_printf(json, "\"%s\":%" PRId64 ".%03" PRId64 ",", name, thousandths / 1000,
                  thousandths % 1000);
}

static void write_names(Buffer *json, const char *name, const char *const *names, int bits) {
    buffer_printf(json, "\"%s\":[", name);
    for (int i = 0; bits >> i; i++) {
        if (bits & 1 << i) {
            buffer_printf(json, "\"%s\",", names[i]);
        }
    }
    end_list(json, "],");
}

static void write_kinds(Buffer *json, const char *name, int kinds) {
    write_names(json, name, KIND_KEYS, kinds);
}

static const char *first_kind(int kinds) {
    int kind = 0;
    while (!(kinds & 1 << kind)) {
        kind++;
    }
    return KIND_KEYS[kind];
}

static void write_doses(Buffer *json, const Edition *edition, const char *name,
                        const Dose doses[DOSES]) {
    buffer_printf(json, "\"%s\":{", name);
    for (int i = 0; i < DOSES && doses[i].count; i++) {
        buffer_printf(json, "\"%s\":%" PRId64 ",", item_key_in(edition, doses[i].item),
                      doses[i].count);
    }
    end_list(json, "},");
}

void write_tags(Buffer *json, const char *name, const TagValues *tags) {
    TagList list;
    tags_spell_out(tags, &list);
    buffer_printf(json, "\"%s\":{", name);
    for (size_t i = 0; i < list.count; i++) {
        buffer_printf(json, "\"%.*s\":%" PRId64 ",", SLICE_ARGS(list.at[i].name), list.at[i].value);
    }
    end_list(json, "},");
}

static void write_shape_and_limits(Buffer *json, const Edition *edition, const BoxRule *rule) {
    if (rule->rack == EQUIPMENT) {
        buffer_printf(json, "\"slots\":[");
        for (int i = 0; i < rule->slots; i++) {
            buffer_printf(json, "\"%s\",", WORN_KEYS[rule->names[i]]);
        }
        end_list(json, "],");
    } else if (rule->width) {
        buffer_printf(json, "\"grid\":[%d,%d],", rule->width, rule->slots / rule->width);
    } else if (rule->slots < SLOTS_MAX) {
        buffer_printf(json, "\"slots\":%d,", rule->slots);
    }
    if (rule->accepts) {
        write_kinds(json, "accepts", rule->accepts);
    }
    if (rule->item_cap.count) {
        write_doses(json, edition, "max_items", (Dose[DOSES]){rule->item_cap});
    }
    if (rule->capped_kind) {
        buffer_printf(json, "\"max_kinds\":{\"%s\":%" PRId64 "},", first_kind(rule->capped_kind),
                      rule->kind_cap);
    }
    if (rule->max_weight) {
        write_weight(json, "max_weight", rule->max_weight);
    }
    if (rule->slowing == SLOWING_STOPPED) {
        write_flag(json, "stops_spoiling", true);
    } else if (rule->slowing) {
        buffer_printf(json, "\"slows_spoiling\":%d,", rule->slowing);
    }
    if (rule->categories[0]) {
        buffer_printf(json, "\"categories\":[\"%s\",\"%s\"],", first_kind(rule->categories[0]),
                      first_kind(rule->categories[1]));
    }
}

static void write_item(Buffer *json, const Edition *edition, const ItemRule *rule) {
    buffer_printf(json,
                  "\"id\":%" PRId64 ",\"max_stack\":%" PRId64 ",\"pile_seconds\":%" PRId64
                  ",\"size\":[%d,%d],",
                  rule->id, rule->max_stack, rule->pile_seconds, rule->width, rule->height);
    if (rule->worn_on != NOT_WORN) {
        buffer_printf(json, "\"equip\":\"%s\",", WORN_KEYS[rule->worn_on]);
    }
    if (rule->kinds) {
        buffer_printf(json, "\"type\":\"%s\",", first_kind(rule->kinds));
        write_kinds(json, "slot_tags", rule->kinds & (rule->kinds - 1));
    }
    if (rule->breaks) {
        write_names(json, "breaks_at_zero", TAG_KEYS, rule->breaks);
    }
    if (rule->binds) {
        buffer_printf(json, "\"binds\":\"%s\",",
                      rule->binds == ON_PICKUP ? "on_pickup" : "on_equip");
    }
    if (rule->spoils_after) {
        buffer_printf(json, "\"spoils_after\":%" PRId64 ",", rule->spoils_after);
    }
    if (rule->spoils_into) {
        buffer_printf(json, "\"spoils_into\":\"%s\",", item_key_in(edition, rule->spoils_into));
    }
    if (rule->opens.slots) {
        buffer_printf(json, "\"opens\":{");
        write_shape_and_limits(json, edition, &rule->opens);
        end_list(json, "},");
    }
    loot_write_name(json, rule->loot);
    write_weight(json, "weight", rule->weight);
    write_tags(json, "tags", &rule->tags);
    write_tags(json, "max_tags", &rule->max_tags);
    write_flag(json, "can_discard", !rule->is_kept);
    if (rule->can_use || !rule->loot) {
        write_flag(json, "can_use", rule->can_use);
    }
    write_flag(json, "kept_on_use", rule->is_kept_on_use);
    write_flag(json, "bound", rule->is_bound);
    write_flag(json, "merges_tags", rule->merges_tags);
}

static void write_items(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"items\":[");
    for (int item = 1; item < ITEMS; item++) {
        if (edition->items[item].exists) {
            buffer_printf(json, "{\"key\":\"%s\",\"data\":\"%*s\",", item_key_in(edition, item),
                          edition->padding, "");
            if (edition->items[item].lists_other_key) {
                buffer_printf(json, "\"was\":[\"%s\"],",
                              edition->items[item].is_renamed ? ITEM_KEYS[item]
                                                              : RENAMED_KEYS[item]);
            }
            write_item(json, edition, &edition->items[item]);
            end_list(json, "},");
        }
    }
    end_list(json, "],");
}

static void write_kind_doses(Buffer *json, const char *name, const KindDose doses[DOSES]) {
    buffer_printf(json, "\"%s\":{", name);
    for (int i = 0; i < DOSES && doses[i].count; i++) {
        buffer_printf(json, "\"%s\":%" PRId64 ",", first_kind(doses[i].kind), doses[i].count);
    }
    end_list(json, "},");
}

static void write_requirements(Buffer *json, const Edition *edition, const RecipeRule *recipe) {
    if (recipe->tool.count) {
        write_doses(json, edition, "tools", (Dose[DOSES]){recipe->tool});
    }
    if (recipe->any[0].count) {
        write_kind_doses(json, "any", recipe->any);
    }
    if (recipe->any_tool.count) {
        write_kind_doses(json, "any_tools", (KindDose[DOSES]){recipe->any_tool});
    }
    if (recipe->seconds) {
        buffer_printf(json, "\"seconds\":%" PRId64 ",", recipe->seconds);
    }
    if (recipe->flags) {
        write_names(json, "requires", FLAG_NAMES, recipe->flags);
    }
}

static void write_exchanges(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"recipes\":[");
    for (int i = 0; i < edition->recipe_count; i++) {
        buffer_printf(json, "{\"key\":\"%s\",", edition->recipes[i].key);
        write_doses(json, edition, "inputs", edition->recipes[i].inputs);
        write_doses(json, edition, "outputs", edition->recipes[i].outputs);
        write_requirements(json, edition, &edition->recipes[i]);
        loot_write_name(json, edition->recipes[i].loot);
        end_list(json, "},");
    }
    end_list(json, "],\"combines\":[");
    for (int i = 0; i < edition->combine_count; i++) {
        const CombineRule *rule = &edition->combines[i];
        buffer_printf(json, "{\"apply\":\"%s\",\"to\":\"%s\",", item_key_in(edition, rule->applied),
                      item_key_in(edition, rule->to));
        if (rule->up_to) {
            buffer_printf(json, "\"raises\":\"%s\",\"up_to\":%d", TAG_KEYS[CHARGE], rule->up_to);
        } else {
            write_doses(json, edition, "makes", rule->makes);
            write_flag(json, "keeps", rule->keeps);
            write_flag(json, "fresh", rule->is_fresh);
        }
        end_list(json, "},");
    }
    end_list(json, "],");
}

static void write_offers(Buffer *json, const Edition *edition, const char *side,
                         const OfferRule offers[ITEMS]) {
    buffer_printf(json, "\"%s\":[", side);
    for (int item = 1; item < ITEMS; item++) {
        if (offers[item].price[0].count) {
            buffer_printf(json, "{\"item\":\"%s\",", item_key_in(edition, item));
            write_doses(json, edition, "price", offers[item].price);
            if (offers[item].ignores_wear) {
                write_flag(json, "ignores_wear", true);
            }
            if (offers[item].has_own_period) {
                buffer_printf(json, "\"restock_seconds\":%" PRId64 ",",
                              offers[item].restock_seconds);
            }
            if (offers[item].has_stock) {
                buffer_printf(json, "\"stock\":%" PRId64, offers[item].stock);
            }
            end_list(json, "},");
        }
    }
    end_list(json, "],");
}

static void write_shops(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"shops\":[");
    for (int i = 0; i < SHOPS; i++) {
        if (edition->shops[i].exists) {
            buffer_printf(json, "{\"key\":\"%s\",", SHOP_KEYS[i]);
            buffer_printf(json, "\"restock_seconds\":%" PRId64 ",",
                          edition->shops[i].restock_seconds);
            write_offers(json, edition, "sells", edition->shops[i].offers[SELLS]);
            write_offers(json, edition, "buys", edition->shops[i].offers[BUYS]);
            end_list(json, "},");
        }
    }
    end_list(json, "],");
}

static void write_letter_life(Buffer *json, const char *from, int64_t seconds) {
    if (seconds) {
        buffer_printf(json, "{\"from\":\"%s\",\"seconds\":%" PRId64 "},", from, seconds);
    }
}

static void write_belt(Buffer *json, const LayoutRule *layout) {
    buffer_printf(json, "\"belt\":{\"slots\":[");
    for (int i = 0; i < layout->belt_slots; i++) {
        buffer_printf(json, "{");
        if (layout->belt_accepts[i]) {
            write_kinds(json, "accepts", layout->belt_accepts[i]);
        }
        end_list(json, "},");
    }
    end_list(json, "],");
    write_flag(json, "auto_fill", layout->auto_fills);
    write_kinds(json, "refills", layout->refills);
    end_list(json, "},");
}

static void write_layout(Buffer *json, const Edition *edition, const LayoutRule *layout,
                         bool is_for_chests) {
    buffer_printf(json, "\"containers\":[");
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        buffer_printf(json, "{\"key\":\"%s\",", RACK_KEYS[rule->rack]);
        write_shape_and_limits(json, edition, rule);
        write_flag(json, "sorted", rule->is_sorted);
        if (is_for_chests) {
            write_flag(json, "take_only", rule->is_take_only);
        } else {
            write_flag(json, "in_reach", !rule->is_out_of_reach);
            write_flag(json, "holds_bags", rule->rack == BAGS);
            write_flag(json, "bank", rule->is_bank);
        }
        end_list(json, "},");
    }
    end_list(json, "],");
    if (layout->fill_count) {
        buffer_printf(json, "\"fill_order\":[");
        for (int i = 0; i < layout->fill_count; i++) {
            buffer_printf(json, "\"%s\",", RACK_KEYS[layout->fill_order[i]]);
        }
        end_list(json, "],");
    }
    if (layout->auto_craft_count) {
        buffer_printf(json, "\"auto_craft\":[");
        for (int i = 0; i < layout->auto_craft_count; i++) {
            buffer_printf(json, "\"%s\",", edition->recipes[layout->auto_crafts[i]].key);
        }
        end_list(json, "],");
    }
    if (layout->belt_slots) {
        write_belt(json, layout);
    }
    if (layout->hotbar_slots) {
        buffer_printf(json, "\"hotbar\":{\"container\":\"%s\",\"slots\":%d},",
                      RACK_KEYS[layout->hotbar_rack], layout->hotbar_slots);
    }
    if (!is_for_chests) {
        write_doses(json, edition, "starting_items", layout->starting_items);
    }
}

Buffer edition_write(const Edition *edition) {
    Buffer json = {0};
    buffer_printf(&json, "{");
    if (edition == NULL) {
        return json;
    }
    write_items(&json, edition);
    write_exchanges(&json, edition);
    write_shops(&json, edition);
    loot_tables_write(&json, edition);
    buffer_printf(&json, "\"letters\":[");
    write_letter_life(&json, "player", edition->players_letter_seconds);
    write_letter_life(&json, "game", edition->games_letter_seconds);
    end_list(&json, "],");
    buffer_printf(&json, "\"layouts\":[");
    for (int i = 0; i < ALL_LAYOUTS; i++) {
        if (i == LAYOUTS) {
            end_list(&json, "],\"chest_layouts\":[");
        }
        if (edition->layouts[i].exists) {
            buffer_printf(&json, "{\"key\":\"%s\",", LAYOUT_KEYS[i]);
            write_layout(&json, edition, &edition->layouts[i], i >= LAYOUTS);
            end_list(&json, "},");
        }
    }
    end_list(&json, "]}");
    return json;
}
