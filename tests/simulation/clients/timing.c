// Keeps queues and furnaces busy, which moves that are chosen apart seldom do.
#include "actor.h"
#include "editions.h"

enum { ODDS = 40 }; // in each step

int64_t timing_choose_order(const Actor *actor, int64_t place) {
    const CofferInventory *own = coffer_inventory(actor->client, COFFER_OWN);
    while (place > 0 && !coffer_order(own, (size_t)place).recipe) {
        place--;
    }
    return MAX_OF(coffer_order(own, (size_t)place).number, 1);
}

static void place_order(Actor *actor, const RecipeRule *recipe) {
    World *world = actor->world;
    world->latest_orderer = actor->player;
    world->latest_craft_order = timing_choose_order(actor, 0);
    int64_t times = random_between(&world->random, 1, 3);
    actor_await(actor, (Awaited){coffer_craft(actor->client, recipe->key, times)});
}

// A furnace that stays unopened is left alone for long enough to fall behind.
static void bring_inputs(Actor *actor, const RecipeRule *recipe) {
    Random *random = &actor->world->random;
    CofferClient *client = actor->client;
    int holder = random_below(random, FIRST_PILE);
    holder = holder >= FIRST_STRANGER && holder < PLAYERS ? holder - FIRST_STRANGER : holder;
    CofferOwner owner = {holder >= PLAYERS, HOLDER_NAMES[holder]};
    coffer_begin_batch(client);
    if (holder >= PLAYERS) {
        coffer_ensure_chest(client, owner.name, LAYOUT_KEYS[FURNACE], 1, one_in(random, 2));
    }
    for (int i = 0; i < DOSES && recipe->inputs[i].count; i++) {
        int64_t count = recipe->inputs[i].count * random_between(random, 1, 5);
        coffer_add(client, owner, key_known_to(client, recipe->inputs[i].item), count);
    }
    actor_await(actor, (Awaited){coffer_send_batch(client), .is_unpredictable = true});
}

void timing_play(Actor *actor) {
    Random *random = &actor->world->random;
    if (!actor->world->timed.crafts || !one_in(random, ODDS) ||
        coffer_state(actor->client) != COFFER_READY ||
        coffer_pending(actor->client) >= actor->window) {
        return;
    }
    const RecipeRule *recipe = &RANDOM_OF(random, ALL_RECIPES);
    (actor->player == NOBODY ? bring_inputs : place_order)(actor, recipe);
}
