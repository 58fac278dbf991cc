// `cofferd check`: what a catalog holds, or each of its faults.
#include "program/catalog_files.h"
#include "program/commands.h"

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

int command_check(const Invocation *invocation) {
    Faults faults = {0};
    Catalog *catalog = catalog_read(invocation->arguments[0], &faults);
    fputs(buffer_text(&faults.lines), stderr);
    buffer_free(&faults.lines);
    if (catalog == NULL) {
        fprintf(stderr, "%zu fault%s\n", faults.errors, faults.errors == 1 ? "" : "s");
        return EXIT_FAILURE;
    }
    Buffer contents = {0};
    catalog_describe(&contents, catalog);
    printf("%s\n", buffer_text(&contents));
    MAP_EACH (entry, catalog->layouts) {
        print_layout("layout", map_value(entry));
    }
    MAP_EACH (entry, catalog->chest_layouts) {
        print_layout("chest layout", map_value(entry));
    }
    buffer_free(&contents);
    catalog_destroy(catalog);
    return EXIT_SUCCESS;
}
