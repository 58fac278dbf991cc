// The server's engine behind a login. Two players and the game send what they like, rightly sealed,
// between commits, reloads and crashes. All that the server says must decode, and all that it saves
// must load.
#include "fuzz.h"
#include "memory_host.h"

// A step's action is one of these, plus ACTIONS times the caller's number.
enum { OPERATION, REQUEST, MESSAGE, RESEND, LOG_IN, SETTLE, PASS_TIME, RELOAD, CRASH, ACTIONS };
enum { ALICE, BOB, GAME, SPEAKERS };
enum { SECTION_HEADER_BYTES = 6 };

static void log_in(Host *host, size_t speaker) {
    static const char *const NAMES[SPEAKERS] = {"alice", "bob", "game"};
    Caller *caller = &host->callers[speaker];
    host_dial(host, caller);
    Buffer login = {0};
    caller_put_login(caller, &login, NAMES[speaker], speaker == GAME ? ROLE_GAME : ROLE_PLAYER);
    caller_prove(caller, buffer_slice(&login));
    buffer_free(&login);
    host_run_jobs(host);
    caller_join(caller);
}

static void arrange(Host *host, size_t speaker, const Section *operation) {
    Buffer sections = {0};
    wire_put(&sections, operation);
    host->callers[speaker].answer_reason = -1;
    caller_request(&host->callers[speaker], buffer_slice(&sections));
    buffer_free(&sections);
    host_run_jobs(host);
    REQUIRE(host->callers[speaker].answer_reason == REASON_OK);
}

// Alice has a chest open, with wood in it.
static Host *open_world(void) {
    Host *host = host_create();
    Slice box = slice_of("box");
    log_in(host, GAME);
    log_in(host, ALICE);
    arrange(host, GAME, SECTION_OF(CREATE_CHEST, create_chest, box, 3, true));
    arrange(host, GAME, SECTION_OF(ADD, add, {{OWNER_CHEST, box}, .extent = EXTENT_ALL}, WOOD, 11));
    arrange(host, ALICE, SECTION_OF(OPEN, open, box));
    return host;
}

// A type's byte and then fields. With no length to keep right, more mutations survive.
static void send_operation(Caller *caller, Slice bytes) {
    Reader reader = reader_of(bytes);
    Buffer section = {0};
    buffer_put(&section, reader_int(&reader, 1), 2);
    buffer_put_sized(&section, reader.rest, 4);
    caller_request(caller, buffer_slice(&section));
    buffer_free(&section);
}

static void reload(Host *host) {
    Faults faults = {0};
    host->edition = !host->edition;
    REQUIRE(engine_reload(host->engine, &faults));
    buffer_free(&faults.lines); // warnings of held items that this edition lacks
    host_run_jobs(host);
    for (size_t i = 0; i < SPEAKERS; i++) {
        caller_join(&host->callers[i]);
    }
}

static void take_step(Host *host, Step step) {
    size_t speaker = step.action / ACTIONS % SPEAKERS;
    Caller *caller = &host->callers[speaker];
    switch (step.action % ACTIONS) {
    case OPERATION:
        send_operation(caller, step.bytes);
        break;
    case REQUEST:
        caller_request(caller, step.bytes);
        break;
    case MESSAGE:
        caller_send(caller, step.bytes);
        break;
    case RESEND:
        caller->sequence -= caller->sequence > 0;
        send_operation(caller, step.bytes);
        break;
    case LOG_IN:
        log_in(host, speaker);
        break;
    case SETTLE:
        host_run_jobs(host);
        break;
    case PASS_TIME:
        host_pass_time(host, step_number(step));
        break;
    case RELOAD:
        reload(host);
        break;
    default:
        host_crash(host);
    }
}

void fuzz_one(Slice input) {
    Host *host = open_world();
    Reader steps = reader_of(input);
    for (Step step; step_next(&steps, &step);) {
        take_step(host, step);
    }
    host_run_jobs(host);
    host_destroy(host);
}

static void put_operation(Buffer *seed, unsigned action, const Section *operation) {
    Buffer section = {0};
    Buffer bytes = {0};
    wire_put(&section, operation);
    buffer_put(&bytes, (uint64_t)operation->type, 1);
    buffer_append(&bytes, slice_from(buffer_slice(&section), SECTION_HEADER_BYTES));
    step_put(seed, action, &bytes);
    buffer_free(&section);
}

// The operation alone, guarded, and sent again after a reload and a crash.
static void save_seeds_of(unsigned speaker, const Section *operation) {
    unsigned by = speaker * ACTIONS;
    Buffer seed = {0};
    Buffer sections = {0};
    put_operation(&seed, by + OPERATION, operation);
    seed_save(&seed);

    WIRE_PUT(&sections, GUARD, guard, .revision = 1);
    wire_put(&sections, operation);
    step_put(&seed, by + REQUEST, &sections);
    step_put_number(&seed, PASS_TIME, 10000);
    seed_save(&seed);

    step_put(&seed, RELOAD, NULL);
    put_operation(&seed, by + OPERATION, operation);
    step_put(&seed, SETTLE, NULL);
    step_put(&seed, CRASH, NULL);
    step_put(&seed, by + LOG_IN, NULL);
    put_operation(&seed, by + RESEND, operation);
    seed_save(&seed);
}

static void save_player_seeds(int64_t chest) {
    Place own = {OWN_INVENTORY, slice_of("main"), 1};
    Place stored = {chest, {0}, 1};
    Packer places = {0};
    wire_pack(&places, FIELD_PLACES, &own);
    wire_pack(&places, FIELD_PLACES, &stored);
    save_seeds_of(ALICE, SECTION_OF(CLICK, click, own, true));
    save_seeds_of(ALICE, SECTION_OF(SHIFT, shift, own, chest));
    save_seeds_of(ALICE, SECTION_OF(GATHER, gather, stored, chest));
    save_seeds_of(ALICE, SECTION_OF(DRAG, drag, false, wire_packed(&places)));
    save_seeds_of(ALICE, SECTION_OF(MOVE, move, own, stored, 2));
    save_seeds_of(ALICE, SECTION_OF(MOVE, move, {.slot = 2}, {0, slice_of("worn"), 0}, 1));
    save_seeds_of(ALICE, SECTION_OF(SORT, sort, OWN_INVENTORY));
    save_seeds_of(ALICE, SECTION_OF(TAKE_ALL, take_all, chest));
    save_seeds_of(ALICE, SECTION_OF(DISCARD, discard, own, 1));
    save_seeds_of(ALICE, SECTION_OF(CRAFT, craft, 0, COUNT_MAX, true));
    save_seeds_of(ALICE, SECTION_OF(OPEN, open, slice_of("box")));
    save_seeds_of(ALICE, SECTION_OF(CLOSE, close, chest));
    save_seeds_of(ALICE, SECTION_OF(SYNC, sync, true));
    buffer_free(&places.bytes);
}

static void save_item_seeds(void) {
    Place wood = {.slot = 1};
    Place sword = {.slot = 2};
    Slice name = slice_of("alice");
    OwnerName alice = {OWNER_PLAYER, name};
    Slice bank = slice_of("bank");
    save_seeds_of(ALICE, SECTION_OF(MOVE, move, {.slot = 3}, {0, slice_of("bags"), 0}, 1));
    save_seeds_of(ALICE,
                  SECTION_OF(MOVE, move, sword, {0, slice_of("bags/0"), 0}, 1, .turn = true));
    save_seeds_of(ALICE, SECTION_OF(TURN, turn, sword));
    save_seeds_of(ALICE, SECTION_OF(USE, use, wood));
    save_seeds_of(ALICE, SECTION_OF(COMBINE, combine, wood, sword));
    save_seeds_of(ALICE, SECTION_OF(BELT, belt, 0, wood));
    save_seeds_of(ALICE, SECTION_OF(UNBELT, unbelt, 0));
    save_seeds_of(ALICE, SECTION_OF(PRESS, press, 0));
    save_seeds_of(ALICE, SECTION_OF(DROP, drop, wood, 1));
    save_seeds_of(ALICE, SECTION_OF(PICK_UP, pick_up, slice_of("pile.1")));
    save_seeds_of(GAME, SECTION_OF(SPEND, spend, {alice, 1}, 1));
    save_seeds_of(GAME, SECTION_OF(RETAG, retag, {alice, 1}, slice_of("wear"), RETAG_LOWER, 2));
    save_seeds_of(GAME, SECTION_OF(SET_LAYOUT, set_layout, name, slice_of("case")));
    save_seeds_of(GAME, SECTION_OF(IMPORT, import, alice));
    save_seeds_of(GAME, SECTION_OF(ALLOW_BANK, allow_bank, name, bank, 5));
    save_seeds_of(GAME, SECTION_OF(REVOKE_BANK, revoke_bank, name, bank));
    save_seeds_of(GAME,
                  SECTION_OF(MAKE_PILE, make_pile, WOOD, 20, .seconds = 1, .is_public = true));
    save_seeds_of(GAME, SECTION_OF(SHOW, show, {OWNER_CHEST, slice_of("box")}, name));
    save_seeds_of(GAME, SECTION_OF(SHOW, show, alice, name));
    save_seeds_of(GAME, SECTION_OF(HIDE, hide, alice, name));
    save_seeds_of(GAME, SECTION_OF(LISTEN, listen, name));
    save_seeds_of(GAME, SECTION_OF(CONFIRM, confirm, name, 1));
    save_seeds_of(GAME, SECTION_OF(FORGET, forget, name));
}

static void save_game_seeds(void) {
    Slice box = slice_of("box");
    Slice name = slice_of("alice");
    OwnerName alice = {OWNER_PLAYER, name};
    save_seeds_of(GAME, SECTION_OF(ADD, add, {alice, .extent = EXTENT_ALL}, PLANK, COUNT_MAX));
    save_seeds_of(GAME, SECTION_OF(REMOVE, remove, {alice}, WOOD, 10));
    save_seeds_of(GAME, SECTION_OF(CREATE_CHEST, create_chest, slice_of("bin"), 2));
    save_seeds_of(GAME, SECTION_OF(DESTROY_CHEST, destroy_chest, box, true));
    save_seeds_of(GAME, SECTION_OF(DESTROY_CHEST_INTO, destroy_chest_into, box, alice));
    save_seeds_of(GAME, SECTION_OF(ALLOW, allow, box, name, 5));
    save_seeds_of(GAME, SECTION_OF(REVOKE, revoke, box, name));
    save_seeds_of(GAME, SECTION_OF(SET_PUBLIC, set_public, box, false));
    save_seeds_of(GAME, SECTION_OF(SET_SLOT, set_slot, alice, slice_of("cursor"), 0, WOOD, 5));
    save_seeds_of(GAME, SECTION_OF(KICK, kick, name));
    save_seeds_of(GAME, SECTION_OF(ERASE, erase, name));
    save_seeds_of(GAME, SECTION_OF(INSPECT, inspect, alice));
    save_seeds_of(GAME, SECTION_OF(SUPPLY, supply, slice_of("wood")));
    save_seeds_of(GAME, SECTION_OF(ONLINE, online, slice_of("a")));
    save_seeds_of(GAME, SECTION_OF(RELOAD, reload, 0));
}

static void save_sandbox_seeds(void) {
    Slice name = slice_of("alice");
    Target alice = {{OWNER_PLAYER, name}, .extent = EXTENT_ALL};
    Target box = {{OWNER_CHEST, slice_of("box")}, .extent = EXTENT_CONTAINER};
    save_seeds_of(ALICE, SECTION_OF(SELECT, select, 1));
    save_seeds_of(ALICE, SECTION_OF(HOTBAR_SWAP, hotbar_swap, {.slot = 3}, 1));
    save_seeds_of(ALICE, SECTION_OF(DEPOSIT, deposit, 1));
    save_seeds_of(GAME, SECTION_OF(ADD, add, box, WOOD, 500, EXCESS_SPILLED));
    save_seeds_of(GAME, SECTION_OF(TRANSFER, transfer, alice, box));
    save_seeds_of(GAME, SECTION_OF(CLEAR, clear, box));
    save_seeds_of(GAME, SECTION_OF(SPILL, spill, alice, {.bound = true}));
    save_seeds_of(GAME, SECTION_OF(COLLECT, collect, slice_of("pile.1"), name));
    save_seeds_of(GAME, SECTION_OF(CRAFT_IN, craft_in, alice.owner, 0, 1));
    save_seeds_of(GAME, SECTION_OF(ALLOW_FLAG, allow_flag, name, name, 5, true));
    save_seeds_of(GAME, SECTION_OF(JOIN_GROUP, join_group, name, name, 5, true));
    save_seeds_of(GAME, SECTION_OF(ALLOW_GROUP, allow_group, name, name, .verbs = MAY_WITHDRAW,
                                   .container = slice_of("main"), .quota = 3, .period = 5));
    save_seeds_of(GAME, SECTION_OF(REVOKE_FLAG, revoke_flag, name, name));
    save_seeds_of(GAME, SECTION_OF(TAKE_OVER, take_over, 0));
    save_seeds_of(GAME, SECTION_OF(FOLLOW, follow, alice.owner, 1));
    save_seeds_of(GAME, SECTION_OF(UNFOLLOW, unfollow, alice.owner));
    save_seeds_of(GAME, SECTION_OF(CHESTS, chests, slice_of("b")));
    save_seeds_of(GAME, SECTION_OF(RIGHTS, rights, box.owner));
}

static void save_trade_seed(void) {
    Buffer seed = {0};
    step_put(&seed, BOB * ACTIONS + LOG_IN, NULL);
    put_operation(&seed, BOB * ACTIONS + OPERATION,
                  SECTION_OF(TRADE_ASK, trade_ask, slice_of("alice")));
    put_operation(&seed, ALICE * ACTIONS + OPERATION,
                  SECTION_OF(TRADE_ASK, trade_ask, slice_of("bob")));
    for (int64_t handle = 1; handle < 12; handle++) {
        put_operation(&seed, ALICE * ACTIONS + OPERATION,
                      SECTION_OF(TRADE_OFFER, trade_offer, handle, .count = 1));
    }
    put_operation(&seed, BOB * ACTIONS + OPERATION, SECTION_OF(TRADE_ACCEPT, trade_accept, 1, 1));
    seed_save(&seed);
}

static void save_economy_seeds(void) {
    Slice name = slice_of("alice");
    Slice wood = slice_of("wood");
    Packer records = {0};
    wire_pack(&records, FIELD_RECORDS, &(RecordId){1, SAMPLE_NOW_SECONDS * INT64_C(1000)});
    save_seeds_of(GAME, SECTION_OF(UNDO, undo, wire_packed(&records)));
    save_seeds_of(GAME, SECTION_OF(HISTORY, history, .item = wood));
    save_seeds_of(GAME, SECTION_OF(FLOWS, flows, wood));
    save_seeds_of(GAME, SECTION_OF(MAIL_NEW, mail_new, name, name, WOOD, 30));
    save_seeds_of(GAME, SECTION_OF(MAIL_FROM, mail_from, name, .from = {{OWNER_PLAYER, name}}));
    save_seeds_of(GAME, SECTION_OF(ROLL, roll, wood, {OWNER_PLAYER, name}, 9));
    save_seeds_of(GAME, SECTION_OF(ROLL_PILE, roll_pile, wood, 2));
    save_seeds_of(GAME, SECTION_OF(ROLL_LETTER, roll_letter, wood, name, name, 2));
    save_seeds_of(GAME, SECTION_OF(RESTOCK, restock, name, false, wood, 1));
    save_seeds_of(ALICE, SECTION_OF(BUY, buy, name, wood, 1));
    save_seeds_of(ALICE, SECTION_OF(MAIL, mail, name, .count = 1));
    save_seeds_of(ALICE, SECTION_OF(CLAIM, claim, 1));
    save_seeds_of(ALICE, SECTION_OF(CANCEL_ORDER, cancel_order, 1));
    save_seeds_of(ALICE, SECTION_OF(LETTERS, letters, name));
    buffer_free(&records.bytes);
    save_trade_seed();
}

static void save_message_seed(const Section *section) {
    Buffer seed = {0};
    Buffer message = {0};
    wire_put(&message, section);
    step_put(&seed, BOB * ACTIONS + LOG_IN, NULL);
    step_put(&seed, BOB * ACTIONS + MESSAGE, &message);
    seed_save(&seed);
}

void fuzz_write_seeds(void) {
    Host *host = open_world();
    const Caller *alice = &host->callers[ALICE];
    save_player_seeds(alice->answer_value);
    save_game_seeds();
    save_item_seeds();
    save_sandbox_seeds();
    save_economy_seeds();
    save_message_seed(SECTION_OF(FETCH, fetch, alice->catalog, 0));
    save_message_seed(SECTION_OF(GOODBYE, goodbye, REASON_LOGGED_OUT, true));
    save_message_seed(SECTION_OF(REQUEST, request, INT64_MAX, 1, alice->catalog));
    host_destroy(host);
}
