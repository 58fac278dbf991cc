#include "actors.h"

#include "core/client_core.h"
#include "hearing.h"
#include "nodes.h"

static LIST(Actor *) everyone;
static LIST(Actor *) active;
static int64_t last_seen_ms[PLAYERS][WORLDS];

static void dial(void *context) {
    Actor *actor = context;
    actor->link = link_create(actor);
    nodes_dial(actor->world, actor->link);
}

static void send_message(void *actor, Slice message) {
    lane_put(&((Actor *)actor)->link->up, PACKET_MESSAGE, REASON_OK, message);
}

static void hang_up(void *context) {
    Actor *actor = context;
    lane_put(&actor->link->up, PACKET_CLOSE, REASON_CONNECTION_LOST, (Slice){0});
    actor->link = NULL;
}

void actor_start(int player, int world) {
    Actor *actor = NEW(Actor);
    *actor = (Actor){player, world, .started_ms = run.now_ms, .mailed_ms = NEVER_MS};
    LIST_EACH (i, active) {
        if (active.at[i]->player == player && !active.at[i]->has_connected) {
            actor->is_racing = active.at[i]->is_racing = true;
        }
    }
    const char *name = player == THE_GAME ? "game" : PLAYER_NAMES[player];
    trace("%s starts a login in %s", name, WORLD_NAMES[world]);
    char ticket[COFFER_TICKET_BYTES];
    CofferRole role = player == THE_GAME ? COFFER_GAME : COFFER_PLAYER;
    actor->client = client_create((ClientHost){actor, dial, send_message, hang_up});
    // Tickets differ, since a client takes its delays between tries from its own. Each
    // holds by every node's wall clock.
    int64_t expires_at =
        EPOCH_SECONDS + WALL_ERROR_DAYS_MAX * DAY_SECONDS + between(10000, 1000000);
    Reason reason = (Reason)coffer_make_ticket(ticket, SECRET, name, role, expires_at);
    if (!reason) {
        reason = client_start(actor->client, ticket);
    }
    REQUIRE(reason == REASON_OK);
    coffer_set_updates(actor->client, (unsigned)between(0, COFFER_MERGED | COFFER_CHANGES_ONLY));
    LIST_ADD(everyone, actor);
    LIST_ADD(active, actor);
}

void actor_asked(Actor *actor, CofferRequest request, Asking asking, Errand *errand) {
    Asked *asked = NEW(Asked);
    *asked = (Asked){asking, errand, run.now_ms};
    map_put(&actor->asked, MAP_KEY(request), asked);
    if (errand) {
        errand->open_requests[actor->world]++;
    }
}

void actor_cut_link(Actor *actor) {
    if (actor->link) {
        trace("link %" PRIu64 " to %s is cut", actor->link->id, WORLD_NAMES[actor->world]);
        lane_cut(&actor->link->up, between(0, NOTICE_MS_MAX));
        lane_cut(&actor->link->down, between(0, NOTICE_MS_MAX));
        actor->was_cut = true;
        actor->mailed_ms = NEVER_MS;
    }
}

bool actor_is_ready(const Actor *actor) {
    return coffer_state(actor->client) == COFFER_READY;
}

Actor *actor_at(size_t index) {
    return index < active.count ? active.at[index] : NULL;
}

static void hear_all(Actor *actor) {
    for (const CofferEvent *event; (event = client_next_event(actor->client));) {
        hear(actor, event);
    }
}

static void step(Actor *actor) {
    client_tick(actor->client, run.now_ms);
    hear_all(actor);
    for (Packet packet; actor->link && lane_take(&actor->link->down, &packet);) {
        uint8_t nonce[NONCE_BYTES];
        if (packet.kind == PACKET_OPEN) {
            link_nonce(actor->link, nonce);
            client_link_up(actor->client, nonce);
        } else if (packet.kind == PACKET_MESSAGE) {
            actor->link->delivered += packet.bytes.size;
            client_receive(actor->client, buffer_slice(&packet.bytes));
        } else {
            client_link_down(actor->client, packet.reason);
        }
        buffer_free(&packet.bytes);
        hear_all(actor);
    }
    check_deadlines(actor);
}

void actors_step(void) {
    size_t kept = 0;
    LIST_EACH (i, active) {
        Actor *actor = active.at[i];
        if (actor->player != THE_GAME) {
            last_seen_ms[actor->player][actor->world] = run.now_ms;
        }
        step(actor);
        if (!actor->has_ended) {
            active.at[kept++] = actor;
        }
    }
    active.count = kept;
}

int64_t actors_last_seen_ms(int player, int world) {
    return last_seen_ms[player][world];
}

void actors_expect_mail(int player, int world) {
    LIST_EACH (i, active) {
        Actor *actor = active.at[i];
        if (actor->player == player && actor->world != world && actor_is_ready(actor) &&
            !actor->link->down.is_closed) {
            actor->mailed_ms = MIN_OF(actor->mailed_ms, run.now_ms);
        }
    }
}

void actors_free(void) {
    LIST_EACH (i, everyone) {
        coffer_disconnect(everyone.at[i]->client);
        client_destroy(everyone.at[i]->client);
        map_clear(&everyone.at[i]->asked, free);
        free(everyone.at[i]);
    }
    free(everyone.at);
    free(active.at);
    memset(&everyone, 0, sizeof everyone);
    memset(last_seen_ms, 0, sizeof last_seen_ms);
    memset(&active, 0, sizeof active);
}
