#include "steward.h"

#include "alloc.h"
#include "link.h"

#include <inttypes.h>
#include <poll.h>
#include <time.h>

enum { REQUESTS_AT_ONCE = 256, SLOTS_FOR_CRAFTING = 10 };

typedef CofferRequest Ask(Steward *steward, size_t index);
typedef void Look(Steward *steward, size_t index, const CofferEvent *answer);

static const CofferEvent *next_event(Steward *steward) {
    const CofferEvent *event = NULL;
    while (!(event = coffer_poll(steward->game))) {
        poll(&(struct pollfd){(int)coffer_socket(steward->game), POLLIN, 0}, 1, LINK_SERVICE_MS);
    }
    return event;
}

static bool is_the_end(const CofferEvent *event) {
    return event->type == COFFER_EVENT_ENDED || event->type == COFFER_EVENT_DISCONNECTED ||
           event->type == COFFER_EVENT_NEEDS_TICKET;
}

static void give_up(Steward *steward, const char *what, CofferReason reason) {
    if (!steward->has_failed) {
        fail(steward->problem, "cannot %s: %s (%s)", what, coffer_reason_text(reason),
             coffer_reason_name(reason));
    }
    steward->has_failed = true;
}

// `look` may be NULL. With no `what`, refusals do not matter.
static bool ask_each(Steward *steward, size_t count, Ask *ask, Look *look, const char *what) {
    for (size_t asked = 0, answered = 0;
         answered < count && coffer_state(steward->game) == COFFER_READY;) {
        while (asked < MIN_OF(count, answered + REQUESTS_AT_ONCE)) {
            ask(steward, asked++);
        }
        const CofferEvent *event = next_event(steward);
        if (is_the_end(event) || (event->type == COFFER_EVENT_ANSWER && event->reason && what)) {
            give_up(steward, what ? what : "tidy up", event->reason);
        } else if (event->type == COFFER_EVENT_ANSWER && look) {
            look(steward, answered, event);
        }
        answered += event->type == COFFER_EVENT_ANSWER;
    }
    return !steward->has_failed;
}

#define NAME(index) bench_name(&(BenchName){0}, steward->workload, (index))

static size_t chest_count(const Steward *steward) {
    return steward->recipe ? (steward->players + PLAYERS_AT_A_CHEST - 1) / PLAYERS_AT_A_CHEST : 0;
}

static CofferRequest make_player(Steward *steward, size_t index) {
    const char *layout = steward->workload->layout;
    return coffer_set_layout(steward->game, NAME(index), layout ? layout : "default");
}

static CofferRequest make_chest(Steward *steward, size_t index) {
    return coffer_create_chest(steward->game, NAME(index), NULL, 27, true);
}

static CofferRequest inspect_player(Steward *steward, size_t index) {
    return coffer_inspect(steward->game, coffer_player(NAME(index)));
}

static CofferRequest inspect_chest(Steward *steward, size_t index) {
    return coffer_inspect(steward->game, coffer_chest(NAME(index)));
}

static CofferRequest erase_player(Steward *steward, size_t index) {
    return coffer_erase(steward->game, NAME(index));
}

static CofferRequest destroy_chest(Steward *steward, size_t index) {
    return coffer_destroy_chest(steward->game, NAME(index), true);
}

static int64_t filler_of_each(const Steward *steward) {
    return steward->workload->stacks * coffer_item_max_stack(steward->filler);
}

static CofferRequest fill_player(Steward *steward, size_t index) {
    CofferClient *game = steward->game;
    CofferOwner player = coffer_player(NAME(index));
    coffer_begin_batch(game);
    coffer_clear(game, coffer_all_of(player));
    coffer_add_to(game, coffer_by_container(player, NULL), coffer_item_key(steward->filler),
                  filler_of_each(steward), COFFER_EXCESS_REFUSED);
    CofferStack input;
    for (size_t i = 0; (input = coffer_recipe_input(game, steward->recipe, i)).item; i++) {
        coffer_add_exact(game, player, coffer_item_key(input.item), input.count * CRAFTS_SUPPLIED);
    }
    return coffer_send_batch(game);
}

static void note_capacity(Steward *steward, size_t index, const CofferEvent *answer) {
    (void)index;
    int64_t capacity = coffer_container_capacity(coffer_find_container(answer->inspected, NULL));
    int64_t *stacks = &steward->workload->stacks;
    *stacks = *stacks ? *stacks : MAX_OF(capacity - (steward->recipe ? SLOTS_FOR_CRAFTING : 1), 1);
}

static void note_revision(Steward *steward, size_t index, const CofferEvent *answer) {
    steward->revisions[index] = coffer_inventory_revision(answer->inspected);
}

// How many of the item one craft makes, or with a negative number takes.
static int64_t crafted_units(const Steward *steward, const CofferItem *item) {
    int64_t units = 0;
    CofferStack amount;
    for (size_t i = 0; (amount = coffer_recipe_input(steward->game, steward->recipe, i)).item;
         i++) {
        units -= amount.item == item ? amount.count : 0;
    }
    for (size_t i = 0; (amount = coffer_recipe_output(steward->game, steward->recipe, i)).item;
         i++) {
        units += amount.item == item ? amount.count : 0;
    }
    return units;
}

static bool choose_items(Steward *steward) {
    CofferClient *game = steward->game;
    const char *recipe = NULL;
    for (size_t i = 0; steward->workload->work == WORK_MIXED && !steward->recipe &&
                       (recipe = coffer_recipe(game, i));
         i++) {
        steward->recipe =
            coffer_recipe_flag(game, recipe, 0) || coffer_recipe_tool(game, recipe, 0).item
                ? NULL
                : recipe;
        steward->workload->recipe = (int64_t)i;
    }
    const CofferItem *item = NULL;
    for (size_t i = 0; (item = coffer_item(game, i)); i++) {
        // One that stacks a little, if there is one: the others have serials, or overflow a count.
        int64_t rank = coffer_item_max_stack(item) == 1 ? INT16_MAX : coffer_item_max_stack(item);
        const CofferItem *best = steward->filler;
        if (!coffer_item_is_bound(item) && !coffer_item_starting_tag(item, 0).name &&
            crafted_units(steward, item) == 0 &&
            (best == NULL ||
             rank < (coffer_item_max_stack(best) == 1 ? INT16_MAX : coffer_item_max_stack(best)))) {
            steward->filler = item;
        }
    }
    return (steward->filler ||
            fail(steward->problem, "the catalog has no plain item to fill inventories with")) &&
           (steward->recipe || steward->workload->work != WORK_MIXED ||
            fail(steward->problem, "the catalog has no recipe that anyone can craft"));
}

static bool log_in(Steward *steward, const char *address) {
    char ticket[COFFER_TICKET_BYTES];
    CofferReason reason = coffer_make_ticket(ticket, steward->workload->secret, "bench",
                                             COFFER_GAME, time(NULL) + 600);
    reason = reason ? reason : coffer_connect(steward->game, address, ticket);
    while (!reason && coffer_state(steward->game) != COFFER_READY) {
        const CofferEvent *event = next_event(steward);
        reason = is_the_end(event) ? event->reason : COFFER_OK;
    }
    if (reason) {
        give_up(steward, "log in", reason);
    }
    return !reason;
}

bool steward_prepare(Steward *steward, const char *address) {
    steward->game = coffer_create();
    steward->revisions = alloc_zeroed(steward->players, sizeof(int64_t));
    return log_in(steward, address) && choose_items(steward) &&
           ask_each(steward, steward->players, make_player, NULL, "make a player") &&
           ask_each(steward, chest_count(steward), make_chest, NULL, "make a chest") &&
           ask_each(steward, 1, inspect_player, note_capacity, "inspect a player") &&
           ask_each(steward, steward->players, fill_player, NULL, "fill an inventory") &&
           ask_each(steward, steward->players, inspect_player, note_revision, "inspect a player");
}

static void count_filler(Steward *steward, size_t index, const CofferEvent *answer) {
    (void)index;
    steward->filler_found += coffer_count(answer->inspected, steward->filler);
}

static void expect(Steward *steward, const char *who, const char *what, int64_t found,
                   int64_t due) {
    if (found != due && !steward->has_failed) {
        steward->has_failed =
            !fail(steward->problem, "%s: expected %" PRId64 " %s, but found %" PRId64, who, due,
                  what, found);
    }
}

static void check_player(Steward *steward, size_t index, const CofferEvent *answer) {
    const Deeds *deeds = &steward->deeds[index];
    count_filler(steward, index, answer);
    expect(steward, NAME(index), "changes",
           coffer_inventory_revision(answer->inspected) - steward->revisions[index],
           deeds->changes);
    const CofferItem *made = coffer_recipe_output(steward->game, steward->recipe, 0).item;
    if (made && crafted_units(steward, made) ==
                    coffer_recipe_output(steward->game, steward->recipe, 0).count) {
        expect(steward, NAME(index), coffer_item_key(made), coffer_count(answer->inspected, made),
               deeds->crafts * crafted_units(steward, made));
    }
}

// Its link has not been polled during the run.
static void come_back(Steward *steward) {
    coffer_reconnect(steward->game);
    for (time_t until = time(NULL) + 10;
         coffer_state(steward->game) == COFFER_CONNECTING && time(NULL) < until;) {
        while (coffer_poll(steward->game)) {
        }
        poll(&(struct pollfd){(int)coffer_socket(steward->game), POLLIN, 0}, 1, LINK_SERVICE_MS);
    }
}

bool steward_check(Steward *steward, const Deeds *deeds) {
    come_back(steward);
    if (coffer_state(steward->game) != COFFER_READY) {
        give_up(steward, "count the items", COFFER_UNREACHABLE);
    }
    steward->deeds = deeds;
    if (ask_each(steward, steward->players, inspect_player, check_player, "inspect a player") &&
        ask_each(steward, chest_count(steward), inspect_chest, count_filler, "inspect a chest")) {
        expect(steward, "in all", coffer_item_key(steward->filler), steward->filler_found,
               filler_of_each(steward) * (int64_t)steward->players);
    }
    return !steward->has_failed;
}

void steward_finish(Steward *steward) {
    if (steward->deeds == NULL && coffer_state(steward->game) != COFFER_OFFLINE) {
        come_back(steward);
    }
    Problem ignored;
    steward->problem = &ignored;
    ask_each(steward, steward->filler ? steward->players : 0, erase_player, NULL, NULL);
    ask_each(steward, chest_count(steward), destroy_chest, NULL, NULL);
    steward->problem = NULL;
    coffer_destroy(steward->game);
    free(steward->revisions);
}
