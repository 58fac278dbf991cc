// The game's calls for guild chests, and what a player's library must know of its rights.
#include "moves.h"

typedef struct {
    int64_t verbs;
    const char *container;
    int64_t quota;
    int64_t period;
    const char *group;
} Clause;

// Quotas are small and often equal, so that they run out and tie. A few terms are unsound.
static Clause choose_clause(Random *random) {
    static const int CONTAINERS[] = {MAIN, MAIN, KEYS, KEYS, POUCH, POUCH, STASH};
    static const int64_t QUOTAS[] = {1, 3, 3, 3, 8, 8, COUNT_MAX};
    static const int64_t PERIODS[] = {1, 2, 2, 60, INT32_MAX};
    Clause clause = {1 + random_below(random, MAY_ALL)};
    clause.verbs = one_in(random, 4) ? MAY_ALL : clause.verbs;
    clause.container = one_in(random, 3) ? NULL : RACK_KEYS[RANDOM_OF(random, CONTAINERS)];
    if (clause.verbs & MAY_WITHDRAW ? !one_in(random, 4) : one_in(random, 30)) {
        clause.quota = one_in(random, 50) ? 0 : RANDOM_OF(random, QUOTAS);
        clause.period = one_in(random, 50) ? 0 : RANDOM_OF(random, PERIODS);
    }
    clause.group = RANDOM_OF(random, GROUP_NAMES);
    return clause;
}

bool is_guild_move(Move move) {
    return (move >= MOVE_ALLOW_ONLY && move <= MOVE_REVOKE_GROUP) || move == MOVE_JOIN_GROUP ||
           move == MOVE_LEAVE_GROUP || move == MOVE_LIST_GROUP_RIGHTS;
}

CofferRequest call_for_guild(Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
    const char *chest = c->chest_name.text;
    Clause terms = choose_clause(&actor->world->random);
    int64_t seconds = c->flag ? c->small : 0;
    switch (move) {
    case MOVE_ALLOW_ONLY:
        return coffer_allow_chest_only(client, chest, c->player_name, terms.verbs, terms.container,
                                       terms.quota, terms.period, seconds);
    case MOVE_REVOKE_CONTAINER:
        return coffer_revoke_container(client, chest, c->player_name,
                                       terms.container ? terms.container : RACK_KEYS[MAIN]);
    case MOVE_ALLOW_GROUP:
        return coffer_allow_group(client, chest, terms.group, terms.verbs, terms.container,
                                  terms.quota, terms.period, seconds);
    case MOVE_REVOKE_GROUP:
        return coffer_revoke_group(client, chest, terms.group, terms.container);
    case MOVE_JOIN_GROUP:
        return coffer_join_group(client, terms.group, c->player_name, seconds);
    case MOVE_LEAVE_GROUP:
        return coffer_leave_group(client, terms.group, c->player_name);
    default:
        REQUIRE(move == MOVE_LIST_GROUP_RIGHTS);
        return coffer_list_group_rights(client, chest, c->small ? NULL : terms.group);
    }
}

// The bag counts for two units, and the player's quota is one or two.
static void put_by_a_bag(Actor *actor, const Choices *c) {
    CofferClient *client = actor->client;
    const char *chest = c->chest_name.text;
    CofferOwner player = coffer_player(c->player_name);
    coffer_set_slot(client, player, RACK_KEYS[BAGS], 0, key_known_to(client, SACK), 1);
    coffer_set_slot(client, player, OPEN_BAG_KEYS[0], 0, key_known_to(client, ORE), 1);
    coffer_transfer(client, coffer_by_slot(player, RACK_KEYS[BAGS], 0),
                    coffer_all_of(coffer_chest(chest)));
    coffer_set_public(client, chest, false);
    coffer_allow_chest_only(client, chest, c->player_name, MAY_ALL, NULL, c->flag ? 1 : 2, 1, 0);
}

void guilds_found_one(Actor *actor, const Choices *c) {
    if (c->small == 0) {
        put_by_a_bag(actor, c);
        return;
    }
    CofferClient *client = actor->client;
    const char *chest = c->chest_name.text;
    coffer_ensure_chest(client, chest, c->chest_layout, c->small + 1, false);
    coffer_set_public(client, chest, false);
    coffer_add(client, coffer_chest(chest), c->item, c->count + 3);
    call_for_guild(actor, MOVE_ALLOW_GROUP, c);
    call_for_guild(actor, MOVE_JOIN_GROUP, c);
}

void guilds_check_permits(const Actor *actor, const char *promise, uint64_t expected) {
    uint64_t sum = 0;
    int64_t handle = 0;
    for (size_t i = 0; (handle = coffer_opened(actor->client, i)) >= 0; i++) {
        Leave leaves[SCOPES];
        for (int scope = 0; scope < SCOPES; scope++) {
            CofferPermit permit = coffer_permit(
                actor->client, handle, scope == WHOLE_CHEST ? "elsewhere" : RACK_KEYS[scope]);
            leaves[scope] =
                (Leave){permit.verbs, permit.quota, permit.period, permit.left, permit.until_ms};
        }
        sum += fingerprint_leaves(leaves, handle).digest;
    }
    CHECK(promise, sum == expected, "link %" PRIu64 " is wrong about its permits",
          actor->peer.link);
}
