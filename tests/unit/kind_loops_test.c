// A catalog with recipes by kind has a loop just if the one that spells out each choice has. Its
// warnings are replayed from their text.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "random.h"
#include "warnings/loop_search.h"
#include "warnings/warnings.h"

enum { ITEMS = 5, KINDS = 2, RECIPES = 4, SEEDS = 1000 };

// It takes `counts[k]` of each kind and `counts[KINDS]` of `input`.
typedef struct {
    int counts[KINDS + 1];
    int input;
    int output;
    int made;
} Plan;

typedef struct {
    uint32_t members[KINDS]; // items, as bits; never item 0, which is the money
    Plan plans[RECIPES];
    int bought, cost, sold, proceeds;
} World;

static int draw(uint64_t *random, int least, int most) {
    return least + (int)random_below(random, (uint64_t)most - (uint64_t)least + 1);
}

static World draw_world(uint64_t random) {
    World world = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        world.members[kind] = 2U * (uint32_t)draw(&random, 1, (1 << (ITEMS - 1)) - 1);
    }
    for (Plan *plan = world.plans; plan < world.plans + RECIPES; plan++) {
        plan->counts[draw(&random, 0, KINDS)] = draw(&random, 1, 3);
        plan->counts[draw(&random, 0, KINDS - 1)] = draw(&random, 1, 4);
        plan->input = draw(&random, 0, ITEMS - 1);
        plan->output = draw(&random, 1, ITEMS - 1);
        plan->made = draw(&random, 1, 3);
    }
    world.bought = draw(&random, 1, ITEMS - 1);
    world.cost = draw(&random, 2, 4);
    world.sold = draw(&random, 1, ITEMS - 1);
    world.proceeds = draw(&random, 1, 4);
    return world;
}

static void write_counts(Buffer *text, const char *field, char letter, const int *counts, int n) {
    buffer_printf(text, ",\"%s\":{", field);
    for (int i = 0, written = 0; i < n; i++) {
        if (counts[i]) {
            buffer_printf(text, "%s\"%c%d\":%d", written++ ? "," : "", letter, i, counts[i]);
        }
    }
    buffer_printf(text, "}");
}

// With `choice` at -1, the recipe has its kinds. Otherwise that says which item stands for each.
static void write_recipe(Buffer *text, const World *world, int index, int choice) {
    const Plan *plan = &world->plans[index];
    int inputs[ITEMS] = {0};
    inputs[plan->input] = plan->counts[KINDS];
    for (int kind = 0, rest = choice; choice >= 0 && kind < KINDS; kind++, rest /= ITEMS) {
        if (!(world->members[kind] >> rest % ITEMS & 1)) {
            return;
        }
        inputs[rest % ITEMS] += plan->counts[kind];
    }
    buffer_printf(text, "%s{\"key\":\"r%d.%d\",\"outputs\":{\"i%d\":%d}",
                  text->data[text->size - 1] == '[' ? "" : ",", index, choice, plan->output,
                  plan->made);
    write_counts(text, "inputs", 'i', inputs, ITEMS);
    write_counts(text, "any", 'k', plan->counts, choice < 0 ? KINDS : 0);
    buffer_printf(text, "}");
}

static Catalog *catalog_of(const World *world, bool is_spelt_out) {
    Buffer text = {0};
    buffer_printf(&text, "{\"items\":[");
    for (int item = 0; item < ITEMS; item++) {
        buffer_printf(&text, "%s{\"key\":\"i%d\",\"type\":\"%s\",\"slot_tags\":[\"%s\"]}",
                      item ? "," : "", item, world->members[0] >> item & 1 ? "k0" : "x",
                      world->members[1] >> item & 1 ? "k1" : "x");
    }
    buffer_printf(&text, "],\"recipes\":[");
    for (int index = 0; index < RECIPES; index++) {
        for (int choice = 0; choice < (is_spelt_out ? ITEMS * ITEMS : 1); choice++) {
            write_recipe(&text, world, index, is_spelt_out ? choice : -1);
        }
    }
    buffer_printf(
        &text,
        "],\"shops\":[{\"key\":\"s\",\"sells\":[{\"item\":\"i%d\",\"price\":{\"i0\":%d}}],"
        "\"buys\":[{\"item\":\"i%d\",\"price\":{\"i0\":%d}}]}]}",
        world->bought, world->cost, world->sold, world->proceeds);
    Faults faults = {0};
    Catalog *catalog = catalog_parse(&(CatalogFile){"c.json", buffer_slice(&text)}, 1, &faults);
    assert_non_null(catalog);
    buffer_free(&text);
    return catalog;
}

// Adds each `N "iM"` between the two places.
static void add_counts(int64_t sums[ITEMS], const char *from, const char *end, int sign) {
    for (const char *at = from; (at = strchr(at + 1, ' ')) && at < end;) {
        char *rest = NULL;
        int64_t count = strtoll(at, &rest, 10);
        if (count && strncmp(rest, " \"i", 3) == 0) {
            sums[rest[3] - '0'] += sign * count;
        }
    }
}

// By Hall's theorem, the units fill the kinds if each set of kinds has enough, and none is over.
static void check_craft(const World *world, const char *step, int64_t spent[ITEMS]) {
    const Plan *plan = &world->plans[step[strlen(" craft 'r")] - '0'];
    const char *after = step + strlen(" craft 'r0.-1'");
    int64_t times = *after == ',' ? 1 : strtoll(after, NULL, 10);
    spent[plan->input] -= times * plan->counts[KINDS];
    int64_t total = 0;
    for (int item = 0; item < ITEMS; item++) {
        assert_true(spent[item] >= 0);
        total += spent[item];
    }
    assert_int_equal(total, times * (plan->counts[0] + plan->counts[1]));
    for (int set = 1; set <= 3; set++) {
        uint32_t fitting = (set & 1 ? world->members[0] : 0) | (set & 2 ? world->members[1] : 0);
        int64_t over = -times * ((set & 1 ? plan->counts[0] : 0) + (set & 2 ? plan->counts[1] : 0));
        for (int item = 0; item < ITEMS; item++) {
            over += fitting >> item & 1 ? spent[item] : 0;
        }
        assert_true(over >= 0);
    }
}

static void replay_warning(const World *world, const char *line, const char *end) {
    const char *step = strchr(line + strlen("warning:"), ':');
    REQUIRE(step != NULL);
    int64_t gains[ITEMS] = {0};
    add_counts(gains, line, step, 1);
    assert_memory_not_equal(gains, (int64_t[ITEMS]){0}, sizeof gains);
    for (const char *next = NULL; step < end; step = next) {
        next = step + 1 + strcspn(step + 1, ";\n");
        bool is_craft = step[2] == 'c';
        const char *middle = strstr(step, is_craft ? " into" : " for");
        int sign = step[2] == 'b' ? -1 : 1;
        add_counts(gains, step, middle, sign);
        add_counts(gains, middle, next, -sign);
        if (is_craft) {
            int64_t spent[ITEMS] = {0};
            add_counts(spent, step, middle, 1);
            check_craft(world, step + 1, spent);
        }
    }
    assert_memory_equal(gains, (int64_t[ITEMS]){0}, sizeof gains);
}

static Faults warnings_of(const World *world, bool is_spelt_out) {
    Faults faults = {0};
    Catalog *catalog = catalog_of(world, is_spelt_out);
    warn_of_loops(catalog, &faults);
    catalog_destroy(catalog);
    return faults;
}

static void every_loop_by_kind_is_warned_of_and_every_warning_is_true(void **state) {
    (void)state;
    size_t warned = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        World world = draw_world(seed);
        Faults by_kind = warnings_of(&world, false);
        Faults spelt_out = warnings_of(&world, true);
        assert_int_equal(by_kind.warnings > 0, spelt_out.warnings > 0);
        const char *line = buffer_text(&by_kind.lines);
        for (const char *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
            replay_warning(&world, line, end);
        }
        warned += by_kind.warnings > 0;
        buffer_free(&by_kind.lines);
        buffer_free(&spelt_out.lines);
    }
    assert_in_range(warned, SEEDS / 5, SEEDS * 4 / 5);
}

static void the_search_by_cost_goes_through_kinds(void **state) {
    (void)state;
    const Plan plan = {.counts = {2}, .output = 3, .made = 1};
    for (int proceeds = 4; proceeds <= 5; proceeds++) {
        World world = {{1 << 1 | 1 << 2, 1 << 4}, {plan, plan, plan, plan}, 2, 2, 3, proceeds};
        Catalog *catalog = catalog_of(&world, false);
        Economy economy = economy_of(catalog);
        LoopSearch search = loop_search_of(&economy);
        find_loops_by_cost(&search);
        assert_int_equal(search.loops.count > 0, proceeds == 5);
        loop_search_free(&search);
        economy_free(&economy);
        catalog_destroy(catalog);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_loop_by_kind_is_warned_of_and_every_warning_is_true),
        cmocka_unit_test(the_search_by_cost_goes_through_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
