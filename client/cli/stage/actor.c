#include "stage/stage.h"
#include "text/narration.h"

#include <time.h>

enum { TICKET_SECONDS = 600, OWN_ADDRESS_BYTES = 32 };

static bool is_players_role(CofferRole role) {
    return role == COFFER_PLAYER || role == COFFER_CREATIVE_PLAYER;
}

bool actor_is_player(const Actor *actor) {
    return is_players_role(actor->role);
}

bool actor_is_online(const Actor *actor) {
    return actor->client && coffer_state(actor->client) != COFFER_OFFLINE;
}

bool actor_is_cut_off(const Actor *actor) {
    const PrivateServer *server = actor->stage->server;
    return proxy_is_cut(actor->proxy) || (server && !server->is_listening);
}

void actor_set_account(Actor *actor, const char *account) {
    free(actor->account);
    actor->account = account ? alloc_text(account) : NULL;
}

void actor_forget_crafted(Actor *actor) {
    LIST_EACH (i, actor->crafted) {
        free(actor->crafted.at[i].item);
    }
    actor->crafted.count = 0;
}

static CofferReason make_ticket(const Actor *actor, char ticket[COFFER_TICKET_BYTES]) {
    const char *secret = actor->stage->access.secret;
    return secret
               ? coffer_make_account_ticket(ticket, secret, actor_login_name(actor), actor->account,
                                            actor->role, time(NULL) + TICKET_SECONDS)
               : COFFER_NOT_ALLOWED;
}

static void retire_client(Actor *actor) {
    if (actor_is_online(actor) && actor_is_player(actor)) {
        LIST_ADD(actor->older, actor->client);
    } else {
        coffer_destroy(actor->client);
    }
}

void actor_stop_composing(Actor *actor) {
    actor->is_composing = actor->is_batching = actor->is_dry_run = actor->is_spoiled = false;
}

static void note_cause(Actor *actor, const char *cause) {
    free(actor->ended_cause);
    actor->ended_cause = *cause ? alloc_text(cause) : NULL;
}

// Without a secret, the game and its onlooker are further logins with a trusted holder's ticket.
static bool holds_ticket(const Actor *actor) {
    const Stage *stage = actor->stage;
    return actor == stage->ticket_holder ||
           (actor->role == COFFER_GAME && stage->access.secret == NULL &&
            !actor_is_player(stage->ticket_holder));
}

void actor_give_ticket(Actor *actor, const char *ticket) {
    Access *access = &actor->stage->access;
    actor->stage->ticket_holder = actor;
    access->ticket = ticket;
    CofferRole role = COFFER_PLAYER;
    // One that cannot be read is explained when it is used.
    coffer_read_ticket(ticket, access->ticket_name, sizeof access->ticket_name, &role);
    if (!is_players_role(role)) {
        actor->role = role;
    }
}

const char *actor_login_name(const Actor *actor) {
    const Access *access = &actor->stage->access;
    return access->ticket && holds_ticket(actor) ? access->ticket_name : actor->name;
}

static CofferReason connect_with_ticket(Actor *actor, const char *address, const char *ticket) {
    CofferReason reason = coffer_connect(actor->client, address, ticket);
    note_cause(actor, actor->trouble.cause.text);
    if (reason == COFFER_BAD_TICKET) {
        char cause[256];
        coffer_check_ticket(ticket, cause, sizeof cause);
        note_cause(actor, cause);
    }
    return reason;
}

static const char *address_for(const Actor *actor, char own_address[OWN_ADDRESS_BYTES]) {
    const Stage *stage = actor->stage;
    if (stage->server == NULL) {
        return stage->access.address;
    }
    uint16_t port = actor->proxy ? proxy_port(actor->proxy) : private_server_port(stage->server);
    snprintf(own_address, OWN_ADDRESS_BYTES, "%s127.0.0.1:%u", stage->is_websocket ? "ws://" : "",
             port);
    return own_address;
}

CofferReason actor_connect(Actor *actor, CofferRole role) {
    const Stage *stage = actor->stage;
    retire_client(actor);
    actor->role = role;
    actor_stop_composing(actor);
    note_cause(actor, "");
    actor->is_due = true;
    actor->is_first_login = true;
    char own_address[OWN_ADDRESS_BYTES];
    const char *address = address_for(actor, own_address);
    actor->client = client_for_address(address, &actor->trouble);
    REQUIRE(actor->client != NULL);
    coffer_set_timeout(actor->client, stage->login_ms);
    coffer_set_sounds(actor->client, !actor->is_muted);
    coffer_set_updates(actor->client, actor->update_choices);
    for (int64_t i = 0; i < actor->frames; i++) {
        coffer_frame(actor->client);
    }
    if (stage->access.ticket && holds_ticket(actor)) {
        return connect_with_ticket(actor, address, stage->access.ticket);
    }
    char ticket[COFFER_TICKET_BYTES];
    CofferReason reason = make_ticket(actor, ticket);
    if (reason) {
        return reason;
    }
    return connect_with_ticket(actor, address, ticket);
}

static void note_answer(Actor *actor, const CofferEvent *event) {
    Awaited *awaited = &actor->awaited;
    if (event->request == awaited->request) {
        awaited->has_come = true;
        awaited->reason = event->reason;
        awaited->value = event->value;
        awaited->is_repeated = event->is_repeated;
        if (awaited->look) {
            awaited->look(awaited->context, event);
        }
    }
}

static void renew_ticket(const Actor *actor) {
    char ticket[COFFER_TICKET_BYTES];
    if (make_ticket(actor, ticket) == COFFER_OK) {
        coffer_set_ticket(actor->client, ticket);
    } else if (coffer_state(actor->client) == COFFER_NEEDS_TICKET) {
        coffer_disconnect(actor->client);
    }
}

static bool has_hopeless_login(const Actor *actor) {
    return actor->is_first_login && actor->trouble.is_hopeless;
}

static void note_end(Actor *actor, const CofferEvent *event) {
    actor->ended = has_hopeless_login(actor) ? COFFER_UNREACHABLE : event->reason;
    note_cause(actor, *event->text ? event->text : actor->trouble.cause.text);
}

static void note(Actor *actor, const CofferEvent *event) {
    switch (event->type) {
    case COFFER_EVENT_ANSWER:
        note_answer(actor, event);
        break;
    case COFFER_EVENT_CONNECTED:
        actor->is_first_login = false;
        coffer_set_timeout(actor->client, actor->stage->silence_ms);
        break;
    case COFFER_EVENT_NEEDS_TICKET:
        renew_ticket(actor);
        break;
    case COFFER_EVENT_ENDED:
        note_end(actor, event);
        break;
    default:
        record_event(actor, event);
        break;
    }
}

static void poll_older(Actor *actor) {
    for (size_t i = actor->older.count; i-- > 0;) {
        CofferClient *client = actor->older.at[i];
        for (const CofferEvent *event; (event = coffer_poll(client));) {
            actor->ended = event->type == COFFER_EVENT_ENDED ? event->reason : actor->ended;
        }
        if (coffer_state(client) == COFFER_OFFLINE) {
            coffer_destroy(client);
            actor->older.at[i] = actor->older.at[--actor->older.count];
        }
    }
}

void actor_poll(Actor *actor) {
    actor->is_due = false;
    poll_older(actor);
    if (actor->client && has_hopeless_login(actor)) {
        coffer_disconnect(actor->client); // the library would go on dialling until its timeout
    }
    for (const CofferEvent *event; actor->client && (event = coffer_poll(actor->client));) {
        if (actor == actor->stage->narrated) {
            narrate(&actor->stage->output, actor->client, event);
        }
        note(actor, event);
    }
}

void actor_destroy(void *actor) {
    Actor *self = actor;
    proxy_destroy(self->proxy); // first, so that no client waits for an answer through it
    LIST_EACH (i, self->older) {
        coffer_destroy(self->older.at[i]);
    }
    LIST_EACH (i, self->crashed) {
        coffer_destroy(self->crashed.at[i]);
    }
    coffer_destroy(self->client);
    buffer_free(&self->cues);
    buffer_free(&self->handling);
    buffer_free(&self->changes);
    buffer_free(&self->events);
    buffer_free(&self->news);
    buffer_free(&self->rolled);
    actor_forget_crafted(self);
    free(self->crafted.at);
    free(self->account);
    free(self->older.at);
    free(self->crashed.at);
    free(self->marks.at);
    free(self->ended_cause);
    free(self->name);
    free(self);
}
