// Compares crafts by kind with a search that tries every need for every single unit, and counts
// what the largest of them cost.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "random.h"
#include "rules/craft.h"

enum { ITEMS = 5, BAG = ITEMS - 1, KINDS = 3, SLOTS = 6, SEEDS = 3000 };
enum { NEEDS_MAX = 2 * (ITEMS + KINDS), UNITS_MAX = 3 * (SLOTS + 1) };

typedef struct {
    uint32_t items; // that fit it, as bits
    int64_t count;
    bool is_tool;
} Need;

typedef struct {
    uint32_t item;
    int slot; // -1 if it cannot be spent
} Unit;

typedef struct {
    Catalog *catalog;
    Inventory *player;
    Need needs[NEEDS_MAX];
    size_t need_count;
    Unit units[UNITS_MAX]; // in the order of spending
    size_t unit_count;
} Case;

static Catalog *parse(Buffer *text) {
    Faults faults = {0};
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", buffer_slice(text)}, 1, &faults);
    if (catalog == NULL) {
        fail_msg("%s", buffer_text(&faults.lines));
    }
    buffer_free(text);
    return catalog;
}

static Inventory *make_player(const Catalog *catalog) {
    return inventory_create_player(slice_of("ann"),
                                   catalog_layout(catalog, slice_of(DEFAULT_LAYOUT)));
}

// Writes one member of a list or an object, after a comma unless it is the first.
static Buffer *next(Buffer *text) {
    buffer_printf(text, strchr("[{", text->data[text->size - 1]) ? "" : ",");
    return text;
}

static void write_items(Buffer *text, const uint32_t members[KINDS]) {
    buffer_printf(text, "{\"items\":[{\"key\":\"made\",\"max_stack\":99}");
    for (int item = 0; item < ITEMS; item++) {
        buffer_printf(text, ",{\"key\":\"i%d\",%s,%s\"slot_tags\":[", item,
                      item == BAG ? "\"opens\":{\"slots\":1}" : "\"max_stack\":3",
                      members[0] >> item & 1 ? "\"type\":\"k0\"," : "");
        for (int kind = item % 2; kind < KINDS; kind++) { // some have k0 in both ways
            if (members[kind] >> item & 1) {
                buffer_printf(next(text), "\"k%d\"", kind);
            }
        }
        buffer_printf(text, "]}");
    }
}

static void draw_need(Case *c, Buffer *text, uint64_t *random, const char *name, Need need) {
    need.count = random_below(random, 3) ? 1 : 2;
    buffer_printf(next(text), "\"%s\":%d", name, (int)need.count);
    c->needs[c->need_count++] = need;
}

static void draw_catalog(Case *c, uint64_t *random) {
    uint32_t members[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        members[kind] = 1 + random_below(random, (1 << ITEMS) - 1);
    }
    Buffer text = {0};
    write_items(&text, members);
    buffer_printf(&text, "],\"recipes\":[{\"key\":\"r\",\"outputs\":{\"made\":1}");
    uint32_t named[2] = {random_below(random, 3 * ITEMS)};
    named[1] = random_below(random, 3 * ITEMS);
    for (int is_tool = 0; is_tool <= 1; is_tool++) {
        uint32_t item = named[is_tool];
        buffer_printf(&text, is_tool ? ",\"tools\":{" : ",\"inputs\":{");
        if (item < ITEMS && !(is_tool && item == named[0])) {
            draw_need(c, &text, random, (char[]){'i', (char)('0' + item), 0},
                      (Need){1U << item, 0, is_tool});
        }
        buffer_printf(&text, is_tool ? "},\"any_tools\":{" : "},\"any\":{");
        for (int kind = 0; kind < KINDS; kind++) {
            if (random_below(random, 3) == 0 || (c->need_count == 0 && kind == KINDS - 1)) {
                draw_need(c, &text, random, (char[]){'k', (char)('0' + kind), 0},
                          (Need){members[kind], 0, is_tool});
            }
        }
        buffer_printf(&text, "}");
    }
    buffer_printf(&text, "}]}");
    c->catalog = parse(&text);
}

static void add_units(Case *c, uint32_t item, int slot, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        c->units[c->unit_count++] = (Unit){item, slot};
    }
}

// The last stack lies on the cursor. Some are special, and so are spent last; some bags are full.
static void draw_stacks(Case *c, uint64_t *random) {
    c->player = make_player(c->catalog);
    Data *data = data_create(slice_of("1"));
    uint32_t specials = random_below(random, 1 << SLOTS);
    specials &= random_below(random, 1 << SLOTS);
    for (uint32_t is_special = 0; is_special <= 1; is_special++) {
        for (uint32_t slot = 0; slot <= SLOTS; slot++) {
            if ((specials >> slot & 1) != is_special) {
                continue;
            }
            uint32_t item = random_below(random, ITEMS);
            Stack plain = {c->catalog->items.at[1 + item], 1};
            plain.count += item == BAG ? 0 : random_below(random, 3);
            uint32_t is_full = item == BAG && random_below(random, 2);
            Stack stack = stack_with(plain, (Details){.data = is_special ? data : NULL},
                                     &(Stack){c->catalog->items.at[0], 1}, is_full);
            SlotRef stored = {c->player->containers.at[0], slot};
            slot_set(slot < SLOTS ? stored : inventory_cursor(c->player), stack);
            stack_release(stack);
            add_units(c, item, slot < SLOTS && !is_full ? (int)slot : -1, plain.count);
        }
    }
    data_release(data);
}

// Whether the units from `first` on can fill what is lacking, with those in `spent` among the
// inputs.
static bool can_finish(const Case *c, size_t first, int64_t lacking[NEEDS_MAX], uint32_t spent) {
    int64_t total = 0;
    for (size_t i = 0; i < c->need_count; i++) {
        total += lacking[i];
    }
    if (total == 0 || total > (int64_t)(c->unit_count - first)) {
        return total == 0 && spent >> first == 0;
    }
    Unit unit = c->units[first];
    bool must_be_spent = spent >> first & 1;
    for (size_t i = 0; i < c->need_count; i++) {
        bool may_serve = c->needs[i].is_tool ? !must_be_spent : unit.slot >= 0;
        if (may_serve && lacking[i] && c->needs[i].items >> unit.item & 1) {
            lacking[i]--;
            bool can = can_finish(c, first + 1, lacking, spent);
            lacking[i]++;
            if (can) {
                return true;
            }
        }
    }
    return !must_be_spent && can_finish(c, first + 1, lacking, spent);
}

static bool can_craft(const Case *c, int64_t times, uint32_t spent) {
    int64_t lacking[NEEDS_MAX];
    for (size_t i = 0; i < c->need_count; i++) {
        lacking[i] = c->needs[i].count * (c->needs[i].is_tool ? 1 : times);
    }
    return can_finish(c, 0, lacking, spent);
}

static void check_spent(const Case *c, int64_t times) {
    int64_t expected[SLOTS] = {0};
    uint32_t spent = 0;
    for (size_t i = 0; i < c->unit_count; i++) {
        if (c->units[i].slot >= 0 && can_craft(c, times, spent | 1U << i)) {
            spent |= 1U << i;
            expected[c->units[i].slot]++;
        }
    }
    Txn txn = {0};
    assert_true(craft_take_inputs(&txn, c->player, c->catalog->recipes.at[0], times));
    for (SlotRef ref = {c->player->containers.at[0], 0}; ref.index < SLOTS; ref.index++) {
        assert_int_equal(txn_read(&CONFIRMED, ref).count - txn_read(&txn, ref).count,
                         expected[ref.index]);
    }
    txn_rewind(&txn, 0);
    txn_free(&txn);
}

static Reason try_craft(const Inventory *player, const Recipe *recipe, int64_t *times, bool up_to,
                        TxnEffort *effort) {
    Txn txn = {.effort = effort};
    Reason reason = craft_recipe(&txn, player, recipe, times, up_to);
    txn_rewind(&txn, 0);
    txn_free(&txn);
    return reason;
}

static void a_craft_succeeds_if_it_can_and_spends_the_earliest_units(void **state) {
    (void)state;
    size_t outcomes[3] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t random = seed;
        Case c = {0};
        draw_catalog(&c, &random);
        draw_stacks(&c, &random);
        const Recipe *recipe = c.catalog->recipes.at[0];
        int64_t most = 0;
        while (can_craft(&c, most + 1, 0)) {
            check_spent(&c, ++most);
        }
        Reason refusal = can_craft(&c, 0, 0) ? REASON_NOT_ENOUGH : REASON_MISSING_TOOL;
        assert_int_equal(craft_times_possible(c.player, NULL, recipe), most);
        assert_int_equal(try_craft(c.player, recipe, &(int64_t){most + 1}, false, NULL), refusal);
        int64_t times = COUNT_MAX;
        assert_int_equal(try_craft(c.player, recipe, &times, true, NULL), most ? 0 : refusal);
        assert_true(most == 0 || times == most);
        outcomes[most ? 0 : 1 + (refusal == REASON_MISSING_TOOL)]++;
        inventory_destroy(c.player);
        catalog_destroy(c.catalog);
    }
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        assert_true(outcomes[i] > SEEDS / 20);
    }
}

enum { MANY_STACKS = 4096 };

// Every item is of a few kinds, and the recipe wants `unit` of each kind, as an input and as a
// tool.
static Catalog *make_tangle(uint64_t *random, int kinds_each, int unit) {
    Buffer text = {0};
    buffer_printf(&text, "{\"items\":[");
    for (int item = 0; item < MANY_STACKS; item++) {
        buffer_printf(next(&text), "{\"key\":\"i%d\",\"max_stack\":%d,\"slot_tags\":[", item,
                      COUNT_MAX);
        for (int i = 0, kind = item * AMOUNTS_MAX / MANY_STACKS; i < kinds_each; i++) {
            buffer_printf(next(&text), "\"k%d\"", kind % AMOUNTS_MAX);
            kind += 1 + (int)random_below(random, 3);
        }
        buffer_printf(&text, "]}");
    }
    buffer_printf(&text, "],\"recipes\":[{\"key\":\"r\",\"outputs\":{\"i0\":1}");
    for (int is_tool = 0; is_tool <= 1; is_tool++) {
        buffer_printf(&text, is_tool ? ",\"any_tools\":{" : ",\"any\":{");
        for (int kind = 0; kind < AMOUNTS_MAX; kind++) {
            buffer_printf(next(&text), "\"k%d\":%d", kind, unit * (1 + kind / 16));
        }
        buffer_printf(&text, "}");
    }
    buffer_printf(&text,
                  "}],\"layouts\":[{\"key\":\"default\",\"containers\":[{\"key\":\"main\","
                  "\"slots\":%d}]}]}",
                  MANY_STACKS);
    return parse(&text);
}

// In reads, of which a write is worth 20.
static int64_t effort_of_most(int kinds_each, int64_t stack_size) {
    uint64_t random = 1;
    Catalog *catalog = make_tangle(&random, kinds_each, 3);
    Inventory *player = make_player(catalog);
    for (uint32_t slot = 0; slot < MANY_STACKS; slot++) {
        int64_t count = stack_size - random_below(&random, (uint64_t)stack_size / 2);
        slot_set((SlotRef){player->containers.at[0], slot},
                 (Stack){catalog->items.at[slot], count});
    }
    TxnEffort effort = {0};
    int64_t times = COUNT_MAX;
    assert_int_equal(try_craft(player, catalog->recipes.at[0], &times, true, &effort), REASON_OK);
    assert_true(times > stack_size);
    assert_int_equal(try_craft(player, catalog->recipes.at[0], &(int64_t){times + 1}, false, NULL),
                     REASON_NOT_ENOUGH);
    inventory_destroy(player);
    catalog_destroy(catalog);
    return effort.reads + 20 * effort.writes;
}

static void the_cost_is_bounded_whatever_the_counts(void **state) {
    (void)state;
    for (int kinds_each = 2; kinds_each <= WORDS_MAX; kinds_each *= 8) {
        int64_t few = effort_of_most(kinds_each, 64);
        int64_t many = effort_of_most(kinds_each, 100000000);
        assert_true(many < 2 * few);
        assert_true(many < 20000000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_craft_succeeds_if_it_can_and_spends_the_earliest_units),
        cmocka_unit_test(the_cost_is_bounded_whatever_the_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
