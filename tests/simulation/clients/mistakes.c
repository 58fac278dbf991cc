// The requests of a client that is not the library.
#include "codec.h"
#include "rogue.h"

enum { SECTION_HEAD_BYTES = 6, UNKNOWN_OPERATION = 127 };

typedef enum {
    MISTAKE_CUT_SHORT,
    MISTAKE_ZERO_COUNT,
    MISTAKE_CONTROL_CHARACTER,
    MISTAKE_UNKNOWN_TYPE,
    MISTAKE_TEN_GUARDS,
    MISTAKE_ANY_RECIPE,
    MISTAKE_ANY_HANDLE,
    MISTAKE_OPEN,
    MISTAKE_PART_OF_A_STACK,
    MISTAKE_IMPORT_WITHOUT_TEXT,
    MISTAKE_ANY_ITEM,
    MISTAKES
} Mistake;

static void put_add(Buffer *out, Random *random, int player) {
    int holder = player == NOBODY ? random_below(random, FIRST_PILE) : player;
    OwnerName owner = {holder < PLAYERS ? OWNER_PLAYER : OWNER_CHEST,
                       slice_of(HOLDER_NAMES[holder])};
    WIRE_PUT(out, ADD, add, owner, .item = random_below(random, ITEMS + 2), .count = 3);
}

// Spoils a sound add, whose last eight bytes are its count, two flags and an empty list.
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
    default:
        put_add(out, random, player);
        spoil(out, mistake);
    }
}
