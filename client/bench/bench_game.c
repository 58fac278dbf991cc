#include "bench/bench_game.h"

#include "base/alloc.h"
#include "base/json.h"
#include "base/map.h"
#include "net/transport.h"

#include <inttypes.h>
#include <poll.h>
#include <time.h>

enum { REQUESTS_AT_ONCE = 256, SLOTS_FOR_CRAFTING = 10 };

typedef CofferRequest Ask(BenchGame *bench_game, size_t index);
typedef void Look(BenchGame *bench_game, size_t index, const CofferEvent *answer);

static const CofferEvent *next_event(BenchGame *bench_game) {
    const CofferEvent *event = NULL;
    while (!(event = coffer_poll(bench_game->game))) {
        poll(&(struct pollfd){(int)coffer_socket(bench_game->game), POLLIN, 0}, 1, NET_SERVICE_MS);
    }
    return event;
}

static bool is_the_end(const CofferEvent *event) {
    return event->type == COFFER_EVENT_ENDED || event->type == COFFER_EVENT_DISCONNECTED ||
           event->type == COFFER_EVENT_NEEDS_TICKET;
}

static void give_up(BenchGame *bench_game, const char *what, CofferReason reason) {
    if (!bench_game->has_failed) {
        const char *cause = bench_game->trouble.cause.text;
        fail(bench_game->problem, "cannot %s: %s (%s)", what,
             *cause ? cause : coffer_reason_text(reason), coffer_reason_name(reason));
    }
    bench_game->has_failed = true;
}

// `look` may be NULL. With no `what`, refusals do not matter.
static bool ask_each(BenchGame *bench_game, size_t count, Ask *ask, Look *look, const char *what) {
    for (size_t asked = 0, answered = 0;
         answered < count && coffer_state(bench_game->game) == COFFER_READY;) {
        while (asked < MIN_OF(count, answered + REQUESTS_AT_ONCE)) {
            ask(bench_game, asked++);
        }
        const CofferEvent *event = next_event(bench_game);
        if (is_the_end(event) || (event->type == COFFER_EVENT_ANSWER && event->reason && what)) {
            give_up(bench_game, what ? what : "tidy up", event->reason);
        } else if (event->type == COFFER_EVENT_ANSWER && look) {
            look(bench_game, answered, event);
        }
        answered += event->type == COFFER_EVENT_ANSWER;
    }
    return !bench_game->has_failed;
}

#define NAME(index) bench_name(&(BenchName){0}, bench_game->workload, (index))

static size_t chest_count(const BenchGame *bench_game) {
    return bench_game->recipe ? (bench_game->players + PLAYERS_AT_A_CHEST - 1) / PLAYERS_AT_A_CHEST
                              : 0;
}

static CofferRequest make_player(BenchGame *bench_game, size_t index) {
    const char *layout = bench_game->workload->layout;
    return coffer_set_layout(bench_game->game, NAME(index), layout ? layout : "default");
}

static CofferRequest make_chest(BenchGame *bench_game, size_t index) {
    return coffer_create_chest(bench_game->game, NAME(index), NULL, 27, true);
}

static CofferRequest inspect_player(BenchGame *bench_game, size_t index) {
    return coffer_inspect(bench_game->game, coffer_player(NAME(index)));
}

static CofferRequest inspect_chest(BenchGame *bench_game, size_t index) {
    return coffer_inspect(bench_game->game, coffer_chest(NAME(index)));
}

static CofferRequest erase_player(BenchGame *bench_game, size_t index) {
    return coffer_erase(bench_game->game, NAME(index));
}

static CofferRequest destroy_chest(BenchGame *bench_game, size_t index) {
    return coffer_destroy_chest(bench_game->game, NAME(index), true);
}

static int64_t filler_of_each(const BenchGame *bench_game) {
    return bench_game->workload->stacks * coffer_item_max_stack(bench_game->filler);
}

static CofferRequest fill_player(BenchGame *bench_game, size_t index) {
    CofferClient *game = bench_game->game;
    CofferOwner player = coffer_player(NAME(index));
    coffer_begin_batch(game);
    coffer_clear(game, coffer_all_of(player));
    coffer_add_to(game, coffer_by_container(player, NULL), coffer_item_key(bench_game->filler),
                  filler_of_each(bench_game), COFFER_EXCESS_REFUSED);
    CofferStack input;
    for (size_t i = 0; (input = coffer_recipe_input(game, bench_game->recipe, i)).item; i++) {
        coffer_add_exact(game, player, coffer_item_key(input.item), input.count * CRAFTS_SUPPLIED);
    }
    return coffer_send_batch(game);
}

static void note_capacity(BenchGame *bench_game, size_t index, const CofferEvent *answer) {
    (void)index;
    int64_t capacity = coffer_container_capacity(coffer_find_container(answer->inspected, NULL));
    int64_t *stacks = &bench_game->workload->stacks;
    *stacks =
        *stacks ? *stacks : MAX_OF(capacity - (bench_game->recipe ? SLOTS_FOR_CRAFTING : 1), 1);
}

static void note_revision(BenchGame *bench_game, size_t index, const CofferEvent *answer) {
    bench_game->revisions[index] = coffer_inventory_revision(answer->inspected);
}

// How many of the item one craft makes, or with a negative number takes.
static int64_t crafted_units(const BenchGame *bench_game, const CofferItem *item) {
    int64_t units = 0;
    CofferStack amount;
    for (size_t i = 0; (amount = coffer_recipe_input(bench_game->game, bench_game->recipe, i)).item;
         i++) {
        units -= amount.item == item ? amount.count : 0;
    }
    for (size_t i = 0;
         (amount = coffer_recipe_output(bench_game->game, bench_game->recipe, i)).item; i++) {
        units += amount.item == item ? amount.count : 0;
    }
    return units;
}

// Adds the keys of those in one of the catalog's lists that have the field.
static void collect_keys(const cJSON *list, const char *field, Map *keys) {
    for (cJSON *entry = list ? list->child : NULL; entry; entry = entry->next) {
        const cJSON *value = json_member(entry, field);
        if (value && !json_is_unset(value)) {
            map_put(keys, slice_of(cJSON_GetStringValue(json_member(entry, "key"))), keys);
        }
    }
}

// What chance or time would change, so that the totals after a run could not be checked.
typedef struct {
    Map items;   // that spoil
    Map recipes; // with loot
} Unsteady;

static Unsteady find_unsteady(CofferClient *game) {
    Unsteady unsteady = {0};
    cJSON *catalog = cJSON_Parse(coffer_catalog_text(game));
    collect_keys(json_member(catalog, "items"), "spoils_after", &unsteady.items);
    collect_keys(json_member(catalog, "recipes"), "loot", &unsteady.recipes);
    cJSON_Delete(catalog);
    return unsteady;
}

static bool spoils(const Unsteady *unsteady, const CofferItem *item) {
    return map_get(&unsteady->items, slice_of(coffer_item_key(item))) != NULL;
}

static bool is_plain_recipe(const CofferClient *game, const Unsteady *unsteady,
                            const char *recipe) {
    const CofferItem *item = NULL;
    bool is_unsteady =
        coffer_recipe_seconds(game, recipe) || map_get(&unsteady->recipes, slice_of(recipe));
    for (size_t i = 0; (item = coffer_recipe_input(game, recipe, i).item); i++) {
        is_unsteady |= spoils(unsteady, item);
    }
    for (size_t i = 0; (item = coffer_recipe_output(game, recipe, i).item); i++) {
        is_unsteady |= spoils(unsteady, item);
    }
    bool needs_more =
        coffer_recipe_flag(game, recipe, 0) || coffer_recipe_tool(game, recipe, 0).item ||
        coffer_recipe_any(game, recipe, 0).name || coffer_recipe_any_tool(game, recipe, 0).name;
    return !is_unsteady && !needs_more;
}

static bool choose_items(BenchGame *bench_game) {
    CofferClient *game = bench_game->game;
    Unsteady unsteady = find_unsteady(game);
    const char *recipe = NULL;
    for (size_t i = 0; bench_game->workload->work == WORK_MIXED && !bench_game->recipe &&
                       (recipe = coffer_recipe(game, i));
         i++) {
        bench_game->recipe = is_plain_recipe(game, &unsteady, recipe) ? recipe : NULL;
        bench_game->workload->recipe = (int64_t)i;
    }
    const CofferItem *item = NULL;
    for (size_t i = 0; (item = coffer_item(game, i)); i++) {
        // One that stacks a little, if there is one: the others have serials, or overflow a count.
        int64_t rank = coffer_item_max_stack(item) == 1 ? INT16_MAX : coffer_item_max_stack(item);
        const CofferItem *best = bench_game->filler;
        if (!coffer_item_is_bound(item) && !coffer_item_starting_tag(item, 0).name &&
            !spoils(&unsteady, item) && crafted_units(bench_game, item) == 0 &&
            (best == NULL ||
             rank < (coffer_item_max_stack(best) == 1 ? INT16_MAX : coffer_item_max_stack(best)))) {
            bench_game->filler = item;
        }
    }
    map_clear(&unsteady.items, NULL);
    map_clear(&unsteady.recipes, NULL);
    return (bench_game->filler ||
            fail(bench_game->problem, "the catalog has no plain item to fill inventories with")) &&
           (bench_game->recipe || bench_game->workload->work != WORK_MIXED ||
            fail(bench_game->problem, "the catalog has no recipe that anyone can craft at once, "
                                      "without loot or spoiling"));
}

static bool log_in(BenchGame *bench_game, const char *address) {
    char ticket[COFFER_TICKET_BYTES];
    CofferReason reason = coffer_make_ticket(ticket, bench_game->workload->secret, "bench",
                                             COFFER_GAME, time(NULL) + 600);
    if (!reason) {
        reason = coffer_connect(bench_game->game, address, ticket);
    }
    while (!reason && coffer_state(bench_game->game) != COFFER_READY) {
        const CofferEvent *event = next_event(bench_game);
        reason = is_the_end(event) ? event->reason : COFFER_OK;
    }
    if (reason) {
        give_up(bench_game, "log in", reason);
    }
    return !reason;
}

bool bench_game_prepare(BenchGame *bench_game, const char *address) {
    bench_game->game = client_for_address(address, &bench_game->trouble);
    bench_game->revisions = alloc_zeroed(bench_game->players, sizeof(int64_t));
    return log_in(bench_game, address) && choose_items(bench_game) &&
           ask_each(bench_game, bench_game->players, make_player, NULL, "make a player") &&
           ask_each(bench_game, chest_count(bench_game), make_chest, NULL, "make a chest") &&
           ask_each(bench_game, 1, inspect_player, note_capacity, "inspect a player") &&
           ask_each(bench_game, bench_game->players, fill_player, NULL, "fill an inventory") &&
           ask_each(bench_game, bench_game->players, inspect_player, note_revision,
                    "inspect a player");
}

static void count_filler(BenchGame *bench_game, size_t index, const CofferEvent *answer) {
    (void)index;
    bench_game->filler_found += coffer_count(answer->inspected, bench_game->filler);
}

static void expect(BenchGame *bench_game, const char *who, const char *what, int64_t found,
                   int64_t due) {
    if (found != due && !bench_game->has_failed) {
        bench_game->has_failed =
            !fail(bench_game->problem, "%s: expected %" PRId64 " %s, but found %" PRId64, who, due,
                  what, found);
    }
}

static void check_player(BenchGame *bench_game, size_t index, const CofferEvent *answer) {
    const PlayerTotals *totals = &bench_game->totals[index];
    count_filler(bench_game, index, answer);
    expect(bench_game, NAME(index), "changes",
           coffer_inventory_revision(answer->inspected) - bench_game->revisions[index],
           totals->changes);
    const CofferItem *made = coffer_recipe_output(bench_game->game, bench_game->recipe, 0).item;
    if (made && crafted_units(bench_game, made) ==
                    coffer_recipe_output(bench_game->game, bench_game->recipe, 0).count) {
        expect(bench_game, NAME(index), coffer_item_key(made),
               coffer_count(answer->inspected, made),
               totals->crafts * crafted_units(bench_game, made));
    }
}

// Its link has not been polled during the run.
static void come_back(BenchGame *bench_game) {
    coffer_reconnect(bench_game->game);
    for (time_t until = time(NULL) + 10;
         coffer_state(bench_game->game) == COFFER_CONNECTING && time(NULL) < until;) {
        while (coffer_poll(bench_game->game)) {
        }
        poll(&(struct pollfd){(int)coffer_socket(bench_game->game), POLLIN, 0}, 1, NET_SERVICE_MS);
    }
}

bool bench_game_check(BenchGame *bench_game, const PlayerTotals *totals) {
    come_back(bench_game);
    if (coffer_state(bench_game->game) != COFFER_READY) {
        give_up(bench_game, "count the items", COFFER_UNREACHABLE);
    }
    bench_game->totals = totals;
    if (ask_each(bench_game, bench_game->players, inspect_player, check_player,
                 "inspect a player") &&
        ask_each(bench_game, chest_count(bench_game), inspect_chest, count_filler,
                 "inspect a chest")) {
        expect(bench_game, "in all", coffer_item_key(bench_game->filler), bench_game->filler_found,
               filler_of_each(bench_game) * (int64_t)bench_game->players);
    }
    return !bench_game->has_failed;
}

void bench_game_finish(BenchGame *bench_game) {
    if (bench_game->totals == NULL && coffer_state(bench_game->game) != COFFER_OFFLINE) {
        come_back(bench_game);
    }
    Problem ignored;
    bench_game->problem = &ignored;
    ask_each(bench_game, bench_game->filler ? bench_game->players : 0, erase_player, NULL, NULL);
    ask_each(bench_game, chest_count(bench_game), destroy_chest, NULL, NULL);
    bench_game->problem = NULL;
    coffer_destroy(bench_game->game);
    free(bench_game->revisions);
}
