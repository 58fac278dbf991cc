#include "forge.h"

#include "catalog/catalog_parse.h"
#include "formats/export.h"

Catalog *parse_quoted(const char *quoted, Faults *faults) {
    char *text = alloc_text(quoted);
    for (char *at = text; (at = strchr(at, '\'')); at++) {
        *at = '"';
    }
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", slice_of(text)}, 1, faults);
    free(text);
    return catalog;
}

Catalog *parse_sound(const char *quoted) {
    Faults faults = {0};
    Catalog *catalog = parse_quoted(quoted, &faults);
    assert_non_null(catalog);
    buffer_free(&faults.lines);
    return catalog;
}

Forge open_forge_with(const char *catalog, unsigned update_choices) {
    MemoryWorld *world = memory_world_create(parse_sound(catalog));
    world->engine->settings.has_test_clock = true;
    Forge forge = {world, memory_world_invite(world, "game", COFFER_GAME)->client,
                   memory_world_invite(world, "ann", COFFER_PLAYER)->client};
    coffer_set_updates(forge.game, update_choices);
    coffer_set_updates(forge.ann, update_choices);
    memory_world_settle(world);
    coffer_create_chest(forge.game, "oven", "furnace", 0, true);
    coffer_follow(forge.game, coffer_chest("oven"));
    memory_world_settle(world);
    return forge;
}

const CofferInventory *oven_of(const Forge *forge) {
    return coffer_followed(forge->game, coffer_chest("oven"));
}

const CofferInventory *ann_of(const Forge *forge) {
    return coffer_inventory(forge->ann, COFFER_OWN);
}

int64_t count_in(const CofferClient *client, const CofferInventory *inventory, const char *item) {
    return coffer_count(inventory, coffer_find_item(client, item));
}

void advance(const Forge *forge, int64_t seconds) {
    memory_world_settle(forge->world);
    coffer_advance_clock(forge->game, seconds);
    coffer_advance_clock(forge->game, 0);
    coffer_sync(forge->game); // since many steps at once leave a follower behind
    memory_world_settle(forge->world);
    assert_int_equal(coffer_pending(forge->game), 0);
}

// All but revisions and serials, which count transactions.
static void describe(Buffer *out, const CofferInventory *inventory) {
    inventory_export(out, inventory, EXPORT_WITHOUT_CLOCK);
    CofferOrder order;
    for (size_t i = 0; (order = coffer_order(inventory, i)).recipe; i++) {
        buffer_printf(out, "%s %lld from %lld %d\n", order.recipe, (long long)order.times,
                      (long long)order.begins_ms, order.is_waiting);
    }
}

void assert_alike(const Forge forges[2]) {
    Buffer seen[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        describe(&seen[i], ann_of(&forges[i]));
        describe(&seen[i], oven_of(&forges[i]));
        assert_int_equal(forges[i].world->stats.conservation_failures, 0);
    }
    assert_string_equal(buffer_text(&seen[0]), buffer_text(&seen[1]));
    buffer_free(&seen[0]);
    buffer_free(&seen[1]);
}

int64_t records_of(const Forge *forge) {
    return forge->world->engine->world->counters.records;
}
