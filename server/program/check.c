// `cofferd check`: what a catalog holds, or each of its faults.
#include "documents/former_items.h"
#include "loot/odds.h"
#include "maintenance/saved_worlds.h"
#include "node/catalog_files.h"
#include "program/commands.h"
#include "program/target.h"
#include "transaction/gone_items.h"

static void print_layout(const char *kind, const Layout *layout) {
    printf("%s %s:", kind, layout->key);
    LIST_EACH (i, layout->containers) {
        const ContainerPlan *plan = &layout->containers.at[i];
        printf("%s %s", i ? "," : "", plan->key);
        if (plan->shape == SHAPE_GRID) {
            printf(" (%u by %u)", plan->grid[0], plan->grid[1]);
        } else if (plan->shape == SHAPE_LIST) {
            printf(" (a list)");
        } else {
            printf(" (%u slot%s)", plan->slots, plan->slots == 1 ? "" : "s");
        }
    }
    printf("\n");
}

static void print_odds(const Catalog *catalog) {
    OddsBook book = {0};
    MAP_EACH (entry, catalog->loot_tables) {
        Buffer lines = {0};
        odds_print(&lines, &book, map_value(entry));
        fputs(buffer_text(&lines), stdout);
        buffer_free(&lines);
    }
    odds_book_free(&book);
}

static bool compare_with_store(StoreTarget target, Catalog *catalog, Faults *faults,
                               Problem *problem) {
    Store *store = target_inspect(target, READ_BESIDE_SERVER, problem);
    if (store == NULL) {
        return false;
    }
    SavedWorlds worlds = {0};
    bool has_damage;
    bool is_read = saved_worlds_read(store, &worlds, &has_damage, problem);
    if (is_read && has_damage) {
        is_read = fail(problem, "the world is damaged; `cofferd repair` mends it");
    }
    store->close(store);
    LIST_EACH (i, worlds) {
        former_items_recall(&worlds.at[i], catalog, faults);
    }
    if (faults->errors == 0) {
        gone_items_warn(worlds.at, worlds.count, true, catalog, faults);
    }
    saved_worlds_free(&worlds);
    return is_read;
}

// Data that the command line names must be readable. The usual place may well have none yet.
static void compare_with_data(const Invocation *invocation, Catalog *catalog, Faults *faults) {
    StoreTarget target;
    Problem problem;
    if (target_read(invocation, &target, &problem) &&
        compare_with_store(target, catalog, faults, &problem)) {
        return;
    }
    if (option_is_typed(invocation, "data") || option_is_typed(invocation, "database")) {
        faults_add_error(faults, "%s", problem.text);
    }
}

int command_check(const Invocation *invocation) {
    Faults faults = {0};
    Catalog *catalog = catalog_read((CatalogSource){invocation->arguments[0]}, &faults);
    if (catalog) {
        compare_with_data(invocation, catalog, &faults);
    }
    fputs(buffer_text(&faults.lines), stderr);
    buffer_free(&faults.lines);
    if (faults.errors) {
        catalog_destroy(catalog);
        fprintf(stderr, "%zu fault%s\n", faults.errors, faults.errors == 1 ? "" : "s");
        return EXIT_FAILURE;
    }
    REQUIRE(catalog != NULL);
    Buffer contents = {0};
    catalog_describe(&contents, catalog);
    printf("%s\n", buffer_text(&contents));
    MAP_EACH (entry, catalog->layouts) {
        print_layout("layout", map_value(entry));
    }
    MAP_EACH (entry, catalog->chest_layouts) {
        print_layout("chest layout", map_value(entry));
    }
    print_odds(catalog);
    buffer_free(&contents);
    catalog_destroy(catalog);
    return EXIT_SUCCESS;
}
