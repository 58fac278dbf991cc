// The requests of a client that is not the library.
#include "choices.h"
#include "proto/codec.h"
#include "rogue.h"

enum { SECTION_HEAD_BYTES = 6, UNKNOWN_OPERATION = 127 };

typedef enum {
    MISTAKE_CUT_SHORT,
    MISTAKE_ZERO_COUNT,
    MISTAKE_CONTROL_CHARACTER,
    MISTAKE_UNKNOWN_TYPE,
    MISTAKE_TEN_GUARDS,
    MISTAKE_ANY_RECIPE,
    MISTAKE_ANY_COMBINE,
    MISTAKE_ANY_HANDLE,
    MISTAKE_OPEN,
    MISTAKE_PART_OF_A_STACK,
    MISTAKE_IMPORT_WITHOUT_TEXT,
    MISTAKE_OPTIONS,
    MISTAKE_STEPS,
    MISTAKE_TAKE_OVER,
    MISTAKE_REFRESH,
    MISTAKE_ANY_TRADE,
    MISTAKE_ANY_DATA,
    MISTAKE_ANY_ITEM,
    MISTAKES
} Mistake;

static void put_add(Buffer *out, Random *random, int player) {
    int holder = player == NOBODY ? random_below(random, FIRST_PILE) : player;
    OwnerName owner = {holder < PLAYERS ? OWNER_PLAYER : OWNER_CHEST,
                       slice_of(HOLDER_NAMES[holder])};
    int item = random_below(random, ITEMS + 2);
    WIRE_PUT(out, ADD, add, {owner, .extent = one_in(random, 10) ? EXTENT_CONTAINER : EXTENT_ALL},
             .item = item, .count = 3);
}

// Spoils a sound add, whose last eight bytes are its count, its excess, a flag and an empty list.
static void spoil(Buffer *out, Mistake mistake) {
    if (mistake == MISTAKE_CUT_SHORT) {
        out->size--;
    } else if (mistake == MISTAKE_ZERO_COUNT) {
        buffer_put_at(out, out->size - 8, 0, 4);
    } else if (mistake == MISTAKE_CONTROL_CHARACTER) {
        out->data[SECTION_HEAD_BYTES + 2] = '\n';
    } else if (mistake == MISTAKE_UNKNOWN_TYPE) {
        out->data[0] = UNKNOWN_OPERATION;
    }
}

// Each may come twice or too late. The keys are some that the library's games use.
static void put_option(Buffer *out, Random *random) {
    static const char *const ORDERS[] = {"order.1", "order.20", "spare"};
    int kind = random_below(random, 5);
    if (kind == 0) {
        WIRE_PUT(out, DRY_RUN, dry_run, 0);
    } else if (kind == 1) {
        WIRE_PUT(out, KEY, key, .name = slice_of(RANDOM_OF(random, ORDERS)));
    } else if (kind == 2) {
        WIRE_PUT(out, NOTE, note, .bytes = slice_of("a note"));
    } else if (kind == 3) {
        WIRE_PUT(out, ALLOW_SIMILAR, allow_similar, 0);
    } else {
        WIRE_PUT(out, GUARD, guard, .inventory = OWN_INVENTORY);
    }
}

static void put_odd_options(Buffer *out, Random *random, int player) {
    for (int i = random_below(random, 3); i >= 0; i--) {
        put_option(out, random);
    }
    if (!one_in(random, 8)) {
        put_add(out, random, player);
    }
    if (one_in(random, 4)) {
        put_option(out, random);
    }
}

static void put_odd_batch(Buffer *out, Random *random, int player) {
    if (one_in(random, 3)) {
        put_option(out, random);
    }
    WIRE_PUT(out, BATCH, batch, .steps = 2);
    put_add(out, random, player);
    size_t start = out->size;
    int oddity = random_below(random, 6);
    if (oddity == 0) {
        WIRE_PUT(out, BATCH, batch, .steps = 1);
    } else if (oddity == 1) {
        put_odd_options(out, random, player);
    } else if (oddity > 2) { // or else the step is missing
        put_add(out, random, player);
        out->data[start] = oddity == 3 ? UNKNOWN_OPERATION : out->data[start];
    }
}

void mistake_put(Buffer *out, Random *random, int player) {
    Mistake mistake = (Mistake)random_below(random, MISTAKES);
    int64_t small = random_below(random, RECIPES + 1);
    switch (mistake) {
    case MISTAKE_TEN_GUARDS:
        for (int i = 0; i <= GUARDS_MAX; i++) {
            WIRE_PUT(out, GUARD, guard, .inventory = OWN_INVENTORY);
        }
        put_add(out, random, player);
        break;
    case MISTAKE_ANY_RECIPE:
        WIRE_PUT(out, CRAFT, craft, .recipe = small, .times = 2, .up_to = one_in(random, 2));
        break;
    case MISTAKE_ANY_COMBINE: // the library's are seldom made under an old catalog
        WIRE_PUT(out, COMBINE, combine, .applied = {.slot = random_below(random, 3)},
                 .to = {.slot = random_below(random, 3)});
        break;
    case MISTAKE_ANY_HANDLE: // which may well be another player's
        WIRE_PUT(out, TAKE_ALL, take_all, .chest = random_between(random, 1, 2000));
        break;
    case MISTAKE_OPEN:
        WIRE_PUT(out, OPEN, open, .chest = slice_of(HOLDER_NAMES[PLAYERS + small]));
        break;
    case MISTAKE_PART_OF_A_STACK: // a ceiling that the library never sets
        WIRE_PUT(out, MOVE, move, .from = {.slot = small}, .to = {.slot = random_below(random, 6)},
                 .count = 3, .up_to = true);
        break;
    case MISTAKE_IMPORT_WITHOUT_TEXT:
        WIRE_PUT(out, IMPORT, import, {OWNER_PLAYER, slice_of(HOLDER_NAMES[small])}, .hash = 1);
        break;
    case MISTAKE_OPTIONS:
        put_odd_options(out, random, player);
        break;
    case MISTAKE_STEPS:
        put_odd_batch(out, random, player);
        break;
    case MISTAKE_TAKE_OVER: // under a name of its own
        WIRE_PUT(out, TAKE_OVER, take_over, 0);
        break;
    case MISTAKE_ANY_TRADE:
        WIRE_PUT(out, TRADE_ACCEPT, trade_accept, random_between(random, 1, 2000), small);
        break;
    case MISTAKE_ANY_DATA: // which the library would have checked and trimmed
        WIRE_PUT(out, SET_DATA, set_data,
                 {{OWNER_PLAYER, slice_of(HOLDER_NAMES[small])}, .extent = EXTENT_STACK},
                 .json = slice_of(choose_data_text(random)));
        break;
    case MISTAKE_REFRESH: // which the library needs only if its mirror is wrong
        WIRE_PUT(out, REFRESH, refresh, 0);
        break;
    default:
        put_add(out, random, player);
        spoil(out, mistake);
    }
}
