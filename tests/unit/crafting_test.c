// Timed crafts in a world in memory: catching up at once gives what single crafts give, and costs
// no more for a year than for an hour.
#include "forge.h"
#include "random.h"
#include "slots/held.h"

#define ITEMS                                                                                      \
    "'items':[{'key':'ore','max_stack':9,'weight':1},{'key':'coal','max_stack':50},"               \
    "{'key':'oak','max_stack':30,'type':'plank','slot_tags':['fuel']},"                            \
    "{'key':'birch','max_stack':30,'type':'plank'},"                                               \
    "{'key':'meat','max_stack':30,'spoils_after':17,'spoils_into':'coal'},"                        \
    "{'key':'ingot','max_stack':7,'weight':2},{'key':'slag','max_stack':40},{'key':'axe'},"        \
    "{'key':'sand','max_stack':2147483647},{'key':'glass','max_stack':2147483647}],"               \
    "'loot_tables':[{'key':'luck','entries':[{'item':'slag','count':[1,9]},{'item':'axe'}]}],"     \
    "'recipes':[{'key':'smelt','inputs':{'ore':2,'coal':1},'outputs':{'ingot':1,'slag':3},"        \
    "'seconds':2},{'key':'burn','any':{'plank':2,'fuel':1},'outputs':{'slag':1},'seconds':1},"     \
    "{'key':'char','any':{'plank':1},'any_tools':{'fuel':5},'outputs':{'ingot':1},'seconds':3},"   \
    "{'key':'dry','inputs':{'meat':1},'outputs':{'slag':2},'seconds':2},"                          \
    "{'key':'sift','inputs':{'coal':4},'loot':'luck','seconds':3},"                                \
    "{'key':'melt','inputs':{'sand':1},'outputs':{'glass':1},'seconds':1},"                        \
    "{'key':'chop','inputs':{'oak':1},'outputs':{'axe':1}},"                                       \
    "{'key':'hew','inputs':{'birch':1},'tools':{'slag':1},'outputs':{'axe':1},'seconds':1}],"
#define OUTLET "{'key':'out','slots':5,'take_only':true,'max_items':{'slag':90}}"
#define FURNACE(recipes, containers)                                                               \
    "{" ITEMS "'layouts':[{'key':'default','containers':[{'key':'main','slots':7,'max_weight':30}" \
    "]},{'key':'huge','containers':[{'key':'main','slots':400}]}],"                                \
    "'chest_layouts':[{'key':'furnace','auto_craft':[" recipes "],'containers':[" containers       \
    "]}]}"
#define USUAL FURNACE("'smelt','dry','char','burn','sift','melt'", "{'key':'in','slots':6}," OUTLET)

#define ONLY_SAND                                                                                  \
    "{'items':[{'key':'sand','max_stack':999},{'key':'glass','max_stack':999}],"                   \
    "'recipes':[{'key':'melt','inputs':{'sand':1},'outputs':{'glass':1},'seconds':1}]}"

static const char *const STOCK[] = {"ore", "coal", "oak", "birch", "meat", "ingot", "slag", "axe"};
static const char *const RECIPES[] = {"smelt", "burn", "char", "dry", "sift"};

static Forge open_forge(void) {
    return open_forge_with(USUAL, 0);
}

static void act(const Forge *forge, uint64_t random) {
    CofferOwner owner = random_below(&random, 2) ? coffer_chest("oven") : coffer_player("ann");
    uint32_t choice = random_below(&random, 16);
    if (choice < 8) {
        const char *item = STOCK[random_below(&random, 5)];
        coffer_add(forge->game, owner, item, 1 + random_below(&random, 40));
    } else if (choice < 11) {
        const char *item = STOCK[random_below(&random, COUNT_OF(STOCK))];
        bool is_chest = owner.kind == COFFER_OWNER_CHEST;
        int64_t count = is_chest ? count_in(forge->game, oven_of(forge), item)
                                 : count_in(forge->ann, ann_of(forge), item);
        coffer_remove(forge->game, owner, item, MAX_OF(count, 1));
    } else if (choice < 14) {
        coffer_craft_max(forge->ann, RECIPES[random_below(&random, COUNT_OF(RECIPES))]);
    } else if (choice < 15) {
        CofferOrder first = coffer_order(ann_of(forge), 0);
        coffer_cancel_order(forge->ann, MAX_OF(first.number, 1));
    } else {
        coffer_clear(forge->game, coffer_all_of(owner));
    }
}

static void one_long_wait_gives_what_many_short_ones_do(void **state) {
    (void)state;
    enum { SEEDS = 6, ROUNDS = 60 };
    int64_t records[2] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Forge forges[2] = {open_forge(), open_forge_with(USUAL, COFFER_CHANGES_ONLY)};
        uint64_t random = seed;
        for (int round = 0; round < ROUNDS; round++) {
            for (uint32_t acts = 1 + random_below(&random, 6); acts; acts--) {
                uint64_t choice = random_below(&random, UINT32_MAX);
                for (size_t i = 0; i < 2; i++) {
                    act(&forges[i], choice);
                    advance(&forges[i], 0);
                }
            }
            uint32_t seconds = random_below(&random, 30);
            advance(&forges[0], seconds);
            for (; seconds; seconds--) {
                advance(&forges[1], 1);
            }
            assert_alike(forges);
        }
        records[0] += records_of(&forges[0]);
        records[1] += records_of(&forges[1]);
        memory_world_destroy(forges[0].world);
        memory_world_destroy(forges[1].world);
    }
    assert_true(3 * records[0] < 2 * records[1]); // so many crafts were worked out together
}

// In reads and writes of slots.
static int64_t effort_of_melting(int64_t seconds) {
    Forge forge = open_forge();
    coffer_add(forge.game, coffer_chest("oven"), "sand", COUNT_MAX);
    coffer_add(forge.game, coffer_player("ann"), "sand", COUNT_MAX);
    memory_world_settle(forge.world);
    coffer_craft_max(forge.ann, "melt");
    memory_world_settle(forge.world);
    TxnEffort before = forge.world->engine->work.slots;
    int64_t records = records_of(&forge);
    advance(&forge, seconds);
    TxnEffort after = forge.world->engine->work.slots;
    assert_int_equal(count_in(forge.game, oven_of(&forge), "glass"), seconds);
    assert_int_equal(count_in(forge.ann, ann_of(&forge), "glass"), seconds);
    assert_int_equal(records_of(&forge) - records, 2);
    memory_world_destroy(forge.world);
    return after.reads + after.writes - before.reads - before.writes;
}

static void a_year_costs_no_more_than_an_hour(void **state) {
    (void)state;
    assert_int_equal(effort_of_melting(YEAR), effort_of_melting(HOUR));
}

static void a_queue_ends_at_its_limits(void **state) {
    (void)state;
    Forge forge = open_forge();
    coffer_set_layout(forge.game, "ann", "huge");
    coffer_add(forge.game, coffer_player("ann"), "birch", 30 * 300);
    coffer_add(forge.game, coffer_player("ann"), "slag", 1);
    coffer_add(forge.game, coffer_player("ann"), "sand", COUNT_MAX);
    coffer_add(forge.game, coffer_player("ann"), "sand", COUNT_MAX);
    memory_world_settle(forge.world);
    coffer_craft(forge.ann, "hew", 30 * 256 + 1);
    coffer_craft_max(forge.ann, "hew");
    for (int i = 0; i < 3; i++) {
        coffer_craft_max(forge.ann, "melt");
    }
    memory_world_settle(forge.world);
    assert_int_equal(coffer_order(ann_of(&forge), 0).times, 30 * 256);
    assert_int_equal(coffer_order(ann_of(&forge), 2).times,
                     (int64_t)100 * YEAR - COUNT_MAX - 30 * 256);
    assert_null(coffer_order(ann_of(&forge), 3).recipe);

    coffer_cancel_order(forge.ann, coffer_order(ann_of(&forge), 2).number);
    for (int i = 0; i < ORDERS_MAX; i++) {
        coffer_craft(forge.ann, "melt", 1);
    }
    memory_world_settle(forge.world);
    assert_non_null(coffer_order(ann_of(&forge), ORDERS_MAX - 1).recipe);
    assert_null(coffer_order(ann_of(&forge), ORDERS_MAX).recipe);
    memory_world_destroy(forge.world);
}

static void held_units_are_out_of_reach(void **state) {
    (void)state;
    Forge forge = open_forge();
    coffer_add(forge.game, coffer_player("ann"), "sand", 5);
    memory_world_settle(forge.world);
    coffer_craft(forge.ann, "melt", 5);
    CofferSlot held = {COFFER_OWN, "@0.0", 0};
    coffer_move(forge.ann, held, coffer_main(1));
    coffer_discard(forge.ann, held);
    memory_world_settle(forge.world);
    coffer_clear(forge.game, coffer_by_container(coffer_player("ann"), held.container));
    coffer_remove(forge.game, coffer_player("ann"), "sand", 1);
    memory_world_settle(forge.world);
    assert_int_equal(coffer_confirmed(forge.ann, held).count, 5);
    assert_int_equal(count_in(forge.ann, ann_of(&forge), "sand"), 0);
    memory_world_destroy(forge.world);
}

static CofferReason last_reason(CofferClient *client) {
    CofferReason reason = COFFER_OUTCOME_UNKNOWN;
    for (const CofferEvent *event; (event = client_next_event(client));) {
        reason = event->type == COFFER_EVENT_ANSWER ? event->reason : reason;
    }
    return reason;
}

static void a_container_for_held_units_is_barred_before_it_exists(void **state) {
    (void)state;
    Forge forge = open_forge();
    Guest *bob = memory_world_invite(forge.world, "bob", COFFER_PLAYER);
    memory_world_settle(forge.world);
    bob->keeps_events = true;
    coffer_click(bob->client, (CofferSlot){COFFER_OWN, "@0.0", 0});
    memory_world_settle(forge.world);
    assert_int_equal(last_reason(bob->client), COFFER_NOT_ALLOWED);
    memory_world_destroy(forge.world);
}

// Nobody follows the box, so it is the clean-up that makes it catch up.
static void what_spoils_after_an_erasure_loses_the_name(void **state) {
    (void)state;
    Forge forge = open_forge();
    CofferOwner box = coffer_chest("box");
    coffer_create_chest(forge.game, box.name, NULL, 1, false);
    coffer_add(forge.game, box, "meat", 1);
    coffer_bind(forge.game, coffer_by_slot(box, NULL, 0), "ann");
    advance(&forge, 0);
    coffer_advance_clock(forge.game, 20);
    coffer_erase(forge.game, "ann");
    coffer_follow(forge.game, box);
    memory_world_settle(forge.world);
    CofferStack coal =
        coffer_container_stack(coffer_container(coffer_followed(forge.game, box), 0), 0);
    assert_string_equal(coffer_item_key(coal.item), "coal");
    assert_string_equal(coffer_stack_bound_to(coal), "(erased)");
    memory_world_destroy(forge.world);
}

// The meat's time passes while the catalog lacks it, and it comes back after a restart.
static void old_food_takes_no_order_into_the_past(void **state) {
    (void)state;
    Forge forge = open_forge();
    coffer_add(forge.game, coffer_player("ann"), "meat", 1);
    coffer_add(forge.game, coffer_player("ann"), "sand", 500);
    memory_world_settle(forge.world);
    memory_world_reload(forge.world, parse_sound(ONLY_SAND));
    advance(&forge, HOUR);
    coffer_craft(forge.ann, "melt", 500);
    memory_world_settle(forge.world);
    coffer_disconnect(forge.ann);
    memory_world_settle(forge.world);
    memory_world_crash(forge.world);
    memory_world_wait(forge.world, 5000);
    memory_world_reload(forge.world, parse_sound(USUAL));
    memory_world_settle(forge.world);
    coffer_follow(forge.game, coffer_player("ann"));
    memory_world_settle(forge.world);
    const CofferInventory *ann = coffer_followed(forge.game, coffer_player("ann"));
    assert_int_equal(count_in(forge.game, ann, "coal"), 1);
    assert_in_range(coffer_order(ann, 0).times, 400, 500);
    memory_world_destroy(forge.world);
}

static void a_reload_loses_nothing(void **state) {
    (void)state;
    Forge forge = open_forge();
    coffer_add(forge.game, coffer_player("ann"), "sand", 5);
    coffer_add(forge.game, coffer_chest("oven"), "sand", 5);
    coffer_add(forge.game, coffer_chest("oven"), "birch", 2);
    memory_world_settle(forge.world);
    coffer_craft(forge.ann, "melt", 5);
    advance(&forge, 2);
    memory_world_reload(
        forge.world,
        parse_sound(
            "{'items':[{'key':'birch','max_stack':30},{'key':'glass','max_stack':30}],"
            "'recipes':[{'key':'fuse','inputs':{'birch':1},'outputs':{'glass':10},'seconds':4}],"
            "'chest_layouts':[{'key':'furnace','auto_craft':['fuse'],'containers':["
            "{'key':'in','slots':6},{'key':'out','slots':5,'take_only':true}]}]}"));
    advance(&forge, 7);
    assert_null(coffer_order(ann_of(&forge), 0).recipe);
    assert_int_equal(count_in(forge.game, oven_of(&forge), "glass"), 2 + 10);
    memory_world_reload(forge.world, parse_sound(USUAL));
    advance(&forge, 0);
    assert_int_equal(count_in(forge.ann, ann_of(&forge), "sand"), 3);
    assert_int_equal(count_in(forge.ann, ann_of(&forge), "glass"), 2);
    assert_string_equal(coffer_order(oven_of(&forge), 0).recipe, "melt");
    memory_world_destroy(forge.world);
}

// Ann has yet to fetch the new catalog when the hidden container changes.
static void a_reload_betrays_no_hidden_change(void **state) {
    (void)state;
    Forge forge = open_forge();
    coffer_set_public(forge.game, "oven", false);
    coffer_allow_chest_only(forge.game, "oven", "ann", COFFER_MAY_VIEW, "out", 0, 0, 0);
    memory_world_settle(forge.world);
    coffer_open(forge.ann, "oven");
    memory_world_settle(forge.world);
    Guest *ann = forge.world->guests.at[1];
    ann->is_cut_off = true;
    memory_world_reload(forge.world,
                        parse_sound(FURNACE("'smelt'", "{'key':'in','slots':6}," OUTLET)));
    memory_world_settle(forge.world);
    coffer_add(forge.game, coffer_chest("oven"), "axe", 1);
    memory_world_settle(forge.world);
    ann->is_cut_off = false;
    memory_world_settle(forge.world);
    const CofferInventory *seen = coffer_inventory(forge.ann, coffer_find_chest(forge.ann, "oven"));
    assert_int_equal(count_in(forge.game, oven_of(&forge), "axe"), 1);
    assert_int_equal(coffer_inventory_revision(seen), 1);
    memory_world_destroy(forge.world);
}

static void assert_refused(const char *catalog, const char *cause) {
    Faults faults = {0};
    assert_null(parse_quoted(catalog, &faults));
    assert_non_null(strstr(buffer_text(&faults.lines), "chest_layouts[0] \"furnace\""));
    assert_non_null(strstr(buffer_text(&faults.lines), cause));
    buffer_free(&faults.lines);
}

static void a_furnace_that_could_not_catch_up_is_refused(void **state) {
    (void)state;
    assert_refused(FURNACE("'smelt'", "{'key':'in','slots':6}"), "needs a \"take_only\"");
    assert_refused(FURNACE("'smolt'", OUTLET), "\"smolt\", which is no recipe");
    assert_refused(FURNACE("'chop'", OUTLET), "\"chop\", which has no \"seconds\"");
    assert_refused(FURNACE("'hew','dry'", OUTLET), "makes \"slag\", a tool of \"hew\"");
    assert_refused(FURNACE("'dry'", "{'key':'in','slots':252}," OUTLET), "at most 256 slots");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_long_wait_gives_what_many_short_ones_do),
        cmocka_unit_test(a_year_costs_no_more_than_an_hour),
        cmocka_unit_test(a_queue_ends_at_its_limits),
        cmocka_unit_test(held_units_are_out_of_reach),
        cmocka_unit_test(a_container_for_held_units_is_barred_before_it_exists),
        cmocka_unit_test(what_spoils_after_an_erasure_loses_the_name),
        cmocka_unit_test(old_food_takes_no_order_into_the_past),
        cmocka_unit_test(a_reload_loses_nothing),
        cmocka_unit_test(a_reload_betrays_no_hidden_change),
        cmocka_unit_test(a_furnace_that_could_not_catch_up_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
