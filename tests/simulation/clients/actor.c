#include "actor.h"

#include "core/client_core.h"
#include "drift.h"
#include "proto/codec.h"
#include "server.h"

enum { USUAL_QUIET_FRAMES = 30, BURST = ANSWER_WINDOW + 40 };

static void dial(void *context) {
    Actor *actor = context;
    wiretap_reset(&actor->tap);
    network_dial(actor->world->network, &actor->peer);
}

static bool opens_session(Slice message) {
    static const uint8_t none[SESSION_ID_BYTES];
    Reader reader = reader_of(message);
    Section first;
    return message.data[0] == SECTION_LOGIN && wire_get(&reader, &first) == REASON_OK &&
           slice_equal(first.login.session, SLICE_OF_ARRAY(none));
}

static bool asks_for_refresh(Slice message) {
    Reader reader = reader_of(message);
    while (reader.rest.size && reader.rest.data[0] != SECTION_REFRESH) {
        reader_int(&reader, 2);
        reader_sized(&reader, 4);
    }
    return reader.rest.size;
}

static void send_up(void *context, Slice sealed) {
    Actor *actor = context;
    Slice message = wiretap_from_client(&actor->tap, sealed);
    CHECK("protocol", message.size, "the library's message does not open");
    if (asks_for_refresh(message)) {
        CHECK("changes", actor->has_drifted, "the library finds fault with sound changes");
        actor->owes_refresh = false;
        actor->world->coverage->seen[SEEN_REFRESHED]++;
    }
    CHECK("winner", actor->may_open_session || !opens_session(message),
          "the library opens a new session unasked");
    network_send_up(actor->world->network, &actor->peer, sealed, REASON_OK);
}

static void hang_up(void *context) {
    Actor *actor = context;
    network_hang_up(actor->world->network, &actor->peer);
}

static void link_up(Peer *peer) {
    Actor *actor = (Actor *)peer;
    uint8_t nonce[NONCE_BYTES];
    random_fill(&actor->world->random, nonce, sizeof nonce);
    client_link_up(actor->client, nonce);
}

static void receive(Peer *peer, Slice message, const Expectation *expectation) {
    Actor *actor = (Actor *)peer;
    if (expectation->patches_own && !actor->has_drifted &&
        drift_would_be_told_at_once(actor->client) && one_in(&actor->world->random, 200)) {
        drift_spoil_revision(actor->client);
        actor->has_drifted = actor->owes_refresh = true;
    }
    if (actor->tap.challenge.size == 0) {
        wiretap_from_server(&actor->tap, message);
    }
    client_receive(actor->client, message);
    if (actor->owes_refresh) {
        client_flush(actor->client);
    }
    CHECK("changes", !actor->owes_refresh, "the library applies changes to another revision");
    CHECK("winner", !expectation->ends_for_good || coffer_state(actor->client) == COFFER_OFFLINE,
          "the library means to come back after a final goodbye");
    CHECK("clock",
          !expectation->has_clock || coffer_clock_ms(actor->client) == expectation->clock_ms,
          "the library reads %" PRId64 " when it is told %" PRId64, coffer_clock_ms(actor->client),
          expectation->clock_ms);
    if (expectation->has_view) {
        watch_view(actor, "mirror", expectation);
    }
    if (expectation->has_permits) {
        guilds_check_permits(actor, "mirror", expectation->permits);
    }
    watch_events(actor, expectation);
}

static void link_down(Peer *peer, Reason reason) {
    Actor *actor = (Actor *)peer;
    client_link_down(actor->client, reason);
    watch_events(actor, &(Expectation){0});
}

Actor *actor_create(World *world, int player) {
    static const size_t WINDOWS[] = {1, 4, 12, 40};
    Random *random = &world->random;
    Actor *actor = NEW(Actor);
    *actor = (Actor){.peer = {0, link_up, receive, link_down},
                     .world = world,
                     .tap.secret = SECRET,
                     .client = client_create((ClientHost){actor, dial, send_up, hang_up,
                                                          .is_flushed = !one_in(random, 4)}),
                     .player = player,
                     .role = player == NOBODY ? COFFER_GAME : COFFER_PLAYER,
                     .has_sounds = true,
                     .frames_to_wait = USUAL_QUIET_FRAMES};
    if (player != NOBODY && one_in(random, 3)) {
        actor->role = COFFER_CREATIVE_PLAYER;
    }
    if (one_in(random, 3)) {
        actor->frames_to_wait = random_below(random, 500);
        coffer_set_quiet_frames(actor->client, actor->frames_to_wait);
    }
    coffer_set_updates(actor->client,
                       (unsigned)random_below(random, (COFFER_MERGED | COFFER_CHANGES_ONLY) + 1));
    actor->move_odds = random_between(random, 1, 3);
    actor->window = RANDOM_OF(random, WINDOWS);
    actor->consumer = random_below(random, CONSUMERS);
    moves_choose_habits(actor);
    return actor;
}

void actor_destroy(Actor *actor) {
    client_destroy(actor->client);
    wiretap_reset(&actor->tap);
    hearing_reset(actor);
    free(actor->awaited.at);
    free(actor->followed_units.at);
    free(actor);
}

// Several players share the first account. One may also have its player's name.
static int choose_account(Random *random, int player) {
    int accounts[] = {NO_NAME,
                      NO_NAME,
                      FIRST_ACCOUNT,
                      FIRST_ACCOUNT,
                      FIRST_ACCOUNT,
                      FIRST_ACCOUNT + 1,
                      FIRST_PLAYERS_NAME + player};
    return RANDOM_OF(random, accounts);
}

void actor_make_ticket(Actor *actor, char ticket[COFFER_TICKET_BYTES]) {
    World *world = actor->world;
    const char *name = actor->player == NOBODY ? "game" : HOLDER_NAMES[actor->player];
    if (actor->player != NOBODY && one_in(&world->random, 4)) {
        actor->account = choose_account(&world->random, actor->player);
    }
    int64_t expires_at = world_unix_ms(world) / 1000 + random_between(&world->random, 1, 20);
    CofferReason reason =
        actor->account
            ? coffer_make_account_ticket(ticket, SECRET, name, own_name_text(actor->account),
                                         actor->role, expires_at)
            : coffer_make_ticket(ticket, SECRET, name, actor->role, expires_at);
    REQUIRE(reason == COFFER_OK);
}

static void log_in(Actor *actor) {
    char ticket[COFFER_TICKET_BYTES];
    actor_make_ticket(actor, ticket);
    Reason reason = client_start(actor->client, ticket);
    REQUIRE(reason == REASON_OK);
    actor->may_open_session = true;
    actor->units = 0;
    hearing_reset(actor);
}

static bool is_offline(const Actor *actor) {
    return actor == NULL || coffer_state(actor->client) == COFFER_OFFLINE;
}

void actor_come_back(Actor *actor) {
    if (is_offline(actor) && is_offline(actor->rival)) {
        log_in(actor);
    }
}

void actor_tick(Actor *actor) {
    if (coffer_pending(actor->client) > 2 || one_in(&actor->world->random, 3)) { // a round
        client_flush(actor->client);
    }
    client_tick(actor->client, actor->world->now_ms);
    watch_events(actor, &(Expectation){0});
    coffer_frame(actor->client);
    actor->frames_to_wait--;
}

void actor_await(Actor *actor, Awaited awaited) {
    LIST_ADD(actor->awaited, awaited);
    hearing_note_request(actor, awaited);
    size_t pending = actor->awaited.count;
    watch_events(actor, &(Expectation){0});
    bool is_sent = actor->awaited.count == pending && pending <= ANSWER_WINDOW;
    if (is_sent && actor->player != NOBODY && actor->predicted_for == 0 &&
        coffer_state(actor->client) == COFFER_READY) {
        actor->predicted_for = awaited.request;
        actor->prediction = watch_stacks(actor, true);
    }
}

static void open_everything(Actor *actor) {
    int latest = FIRST_PILE - 1 + (int)actor->world->latest_pile;
    for (int chest = PLAYERS; chest <= latest; chest++) {
        if (chest < FIRST_PILE || chest > latest - OPEN_CHESTS_MAX) {
            actor_await(actor, (Awaited){coffer_open(actor->client, holder_name(chest).text)});
        }
    }
}

// Half of it shuts out players' letters. All of it shuts out those that an erasure would return.
static void fill_a_mailbox(Actor *actor) {
    CofferClient *client = actor->client;
    int player = actor->world->latest_sender;
    bool fills_all = one_in(&actor->world->random, 2);
    for (int i = 0; i < (fills_all ? LETTERS_MAX : LETTERS_MAX / 2); i++) {
        actor_await(actor, (Awaited){coffer_mail_new(client, HOLDER_NAMES[player], NULL,
                                                     key_known_to(client, ORE), 1)});
    }
    for (int other = 0; fills_all && other < PLAYERS; other++) {
        if (other != player) {
            actor_await(actor, (Awaited){coffer_erase(client, HOLDER_NAMES[other])});
        }
    }
}

// Before the clean-up can end the showing, a watcher who was away may meet the successor.
static void replace_a_shown_player(Actor *actor) {
    CofferClient *client = actor->client;
    const char *name =
        HOLDER_NAMES[FIRST_STRANGER + random_below(&actor->world->random, STRANGERS)];
    for (int watcher = 0; watcher < FIRST_STRANGER; watcher++) {
        actor_await(actor,
                    (Awaited){coffer_show(client, coffer_player(name), HOLDER_NAMES[watcher])});
    }
    actor_await(actor, (Awaited){coffer_erase(client, name)});
    actor_await(actor,
                (Awaited){coffer_add(client, coffer_player(name), key_known_to(client, ORE), 1)});
}

// Likewise, an erased player's letter to a stranger may be due back while a successor has the name.
static void replace_a_sender(Actor *actor) {
    CofferClient *client = actor->client;
    const char *name = HOLDER_NAMES[actor->world->latest_sender];
    actor_await(actor, (Awaited){coffer_erase(client, name)});
    actor_await(actor,
                (Awaited){coffer_add(client, coffer_player(name), key_known_to(client, ORE), 1)});
    for (int stranger = FIRST_STRANGER; stranger < PLAYERS; stranger++) {
        actor_await(actor, (Awaited){coffer_erase(client, HOLDER_NAMES[stranger])});
    }
}

static void act_on_a_whim(Actor *actor) {
    Random *random = &actor->world->random;
    switch (random_below(random, 3000)) {
    case 0:
        coffer_disconnect(actor->client);
        break;
    case 1:
        coffer_reconnect(actor->client);
        break;
    case 2:
        actor->has_sounds = !actor->has_sounds;
        coffer_set_sounds(actor->client, actor->has_sounds);
        break;
    case 3:
        for (int i = one_in(random, 8) ? BURST : 0; i > 0; i--) {
            actor_await(actor, moves_make_one(actor));
        }
        break;
    case 4:
        open_everything(actor);
        break;
    case 5:
        if (actor->player == NOBODY && one_in(random, 8)) {
            fill_a_mailbox(actor);
        }
        break;
    case 6:
    case 7:
        if (actor->player == NOBODY && coffer_state(actor->client) == COFFER_READY) {
            server_lag(actor->world->server, actor->peer.link);
        }
        break;
    case 8:
        if (actor->player == NOBODY) {
            (one_in(random, 4) ? replace_a_sender : replace_a_shown_player)(actor);
        }
        break;
    default:
        return;
    }
    watch_events(actor, &(Expectation){0});
}

void actor_play(Actor *actor) {
    Random *random = &actor->world->random;
    if (is_offline(actor) && one_in(random, is_offline(actor->rival) ? 10 : 500)) {
        log_in(actor);
    }
    int64_t odds = coffer_state(actor->client) == COFFER_READY ? actor->move_odds : 20;
    if (coffer_pending(actor->client) < actor->window && one_in(random, odds)) {
        actor_await(actor, moves_make_one(actor));
    }
    act_on_a_whim(actor);
    greed_play(actor);
    post_rounds_play(actor);
    timing_play(actor);
}

bool actor_is_settled(const Actor *actor) {
    bool is_in_place =
        is_offline(actor) ? !is_offline(actor->rival) : coffer_state(actor->client) == COFFER_READY;
    return is_in_place && actor->awaited.count == 0;
}

void actor_check_converged(Actor *actor) {
    if (is_offline(actor)) {
        return;
    }
    Expectation last = judge_final_view(actor->world->judge, actor->peer.link);
    watch_view(actor, "convergence", &last);
    guilds_check_permits(actor, "convergence", last.permits);
    following_check_kept_up(actor, "convergence", &last.followed);
    CHECK("convergence", watch_stacks(actor, true) == watch_stacks(actor, false),
          "a prediction outlives its request");
    actor->world->coverage->seen[SEEN_CONVERGED]++;
}
