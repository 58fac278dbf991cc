// Judges what is on the disk. This is the one file that knows how the server names its documents
// and cells: see the top of server/core/documents/owner.c and session.c.
#include "proto/codec.h"
#include "records.h"
#include "store/cells.h"

#include <string.h>

static SessionRecord *record_of(Judge *judge, Slice id) {
    SessionRecord *session = map_get(&judge->sessions, id);
    if (session == NULL) {
        session = NEW(SessionRecord);
        map_put(&judge->sessions, id, session);
    }
    return session;
}

static void note_answers(SessionRecord *session, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (cell.value.size && slice_strip(&cell.name, "a")) {
            Reader value = reader_of(cell.value);
            Section saved;
            reader_int(&value, 8);
            CHECK("saved", wire_get(&value, &saved) == REASON_OK && saved.type == SECTION_ANSWER,
                  "an answer is damaged");
            session->synced = MAX_OF(session->synced, saved.answer.sequence);
        }
    }
}

void judge_synced(Judge *judge, Slice patches) {
    Patch patch;
    for (Reader reader = reader_of(patches); patch_next(&reader, &patch);) {
        if (slice_strip(&patch.key, "session/")) {
            SessionRecord *session = record_of(judge, patch.key);
            note_answers(session, patch.cells);
            // A session that the same commit ends need not keep its last answers.
            session->synced = patch.erases ? INT64_MAX : session->synced;
        } else if (patch.erases && slice_strip(&patch.key, "chest/")) {
            judge->is_erased[holder_named(OWNER_CHEST, patch.key)] = true;
        }
    }
}

bool judge_knows_erased(const Judge *judge, int pile) {
    return judge->is_erased[pile];
}

// What documents hold, wherever in them it lies.
typedef struct {
    int64_t units[ITEMS];
    uint64_t traits; // a sum of fingerprints, one for each unit
} Tally;

typedef struct {
    Slice (*read)(void *context, Slice key);
    void *context;
    int64_t totals[ITEMS];
    LIST(int64_t) serials;
} Census;

static void tally_line(const Line *line, int64_t sign, Tally *tally) {
    tally->units[line->item] += sign * line->count;
    uint64_t age = fingerprint_number(fingerprint_number((uint64_t)line->item, line->age.time_ms),
                                      line->age.slowing);
    tally->traits += (uint64_t)(sign * line->count) * fingerprint_traits(age, line);
}

enum { AGE_BYTES = 12 };

// A saved stack has the form that it has in the state hash, and then its ages, as an offer has.
static void tally_saved(Census *census, Slice cells, Tally *tally) {
    Picture stacks;
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        stacks.count = 0;
        if (slice_strip(&cell.name, "s/")) {
            Reader value = reader_of(cell.value);
            picture_read_stack(&stacks, &value, 0, 0);
            picture_read_ages(
                &stacks, 0,
                (Packed){.count = (int64_t)value.rest.size / AGE_BYTES, .bytes = value.rest});
        }
        for (const Line *line = stacks.lines; line < stacks.lines + stacks.count; line++) {
            tally_line(line, 1, tally);
            if (line->serial) {
                LIST_ADD(census->serials, line->serial);
            }
        }
    }
}

static void subtract_rack(const Rack *rack, Tally *tally) {
    for (int i = 0; rack && i < rack->used; i++) {
        Line line = line_of_lot(&rack->lots[i]);
        tally_line(&line, -1, tally);
        subtract_rack(rack->lots[i].contents, tally);
    }
}

// Returns whether the party exists.
static bool subtract_party(const Model *model, int party, Tally *tally) {
    if (party >= FIRST_MAILBOX) {
        const Mailbox *mailbox = &model->mailboxes[party - FIRST_MAILBOX];
        for (int i = 0; i < mailbox->count; i++) {
            subtract_rack(mailbox->letters[i].stacks, tally);
        }
        return mailbox->last_number;
    }
    for (int rack = 0; rack < RACKS; rack++) {
        subtract_rack(model->holders[party].racks[rack], tally);
    }
    Rack *held;
    for (int i = 0; (held = next_held_rack(model, party, &i));) {
        subtract_rack(held, tally);
    }
    return model->holders[party].exists;
}

// A count that a refusal or a dry run has raised would change all the player's later rolls.
static void check_roll_counts(const Holder *player, const char *key, Slice cells) {
    int64_t saved[LOOT_TABLES] = {0};
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, "rolls/p")) {
            saved[key_index(LOOT_TABLE_KEYS, LOOT_TABLES, cell.name)] = cell_number(cell.value);
        }
    }
    CHECK("loot", memcmp(saved, player->rolls, sizeof saved) == 0,
          "%s is saved with the wrong counts of rolls", key);
}

// A count is named by its player, and for one container also by a mark and that.
static Withdrawals *place_of_count(Withdrawals counts[PLAYERS][SCOPES], Slice name) {
    Slice player = {name.data, 0};
    while (player.size < name.size && name.data[player.size] >= ' ') {
        player.size++;
    }
    int scope = player.size < name.size
                    ? key_index(RACK_KEYS, RACKS, slice_from(name, player.size + 1))
                    : WHOLE_CHEST;
    return &counts[holder_named(OWNER_PLAYER, player)][scope];
}

static Withdrawals while_running(const Model *model, Withdrawals count) {
    return model->clock_ms < count.until_ms ? count : (Withdrawals){0};
}

// An erased player's counts may stay until the clean-up.
static void check_withdrawals(const Judge *judge, int chest, Slice cells) {
    Withdrawals counts[PLAYERS][SCOPES] = {0};
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, "quota/")) {
            Reader value = reader_of(cell.value);
            Withdrawals *count = place_of_count(counts, cell.name);
            count->until_ms = (int64_t)reader_int(&value, 8);
            count->units = (int64_t)reader_int(&value, 8);
        }
    }
    for (int player = 0; player < PLAYERS; player++) {
        for (int scope = 0; scope < SCOPES; scope++) {
            Withdrawals saved = while_running(&judge->model, counts[player][scope]);
            Withdrawals due =
                while_running(&judge->model, judge->model.holders[chest].counts[player][scope]);
            CHECK("quota",
                  (saved.units == due.units && saved.until_ms == due.until_ms) ||
                      (!due.units && !judge->is_cleaned_up &&
                       erasures_since(judge, 0, HOLDER_NAMES[player])),
                  "%s is saved with %" PRId64 " units withdrawn by %s, not %" PRId64,
                  HOLDER_NAMES[chest], saved.units, HOLDER_NAMES[player], due.units);
            judge->coverage->seen[SEEN_COUNT_SAVED] += due.units > 0;
        }
    }
}

// Where each stack lies is judged when the document is next loaded and shown.
static void check_party(const Judge *judge, int party, Census *census) {
    static const char *const PREFIXES[] = {"player/", "chest/", "mailbox/"};
    char key[32];
    snprintf(key, sizeof key, "%s%s", PREFIXES[party_kind(party)], party_name(party).text);
    Slice cells = census->read(census->context, slice_of(key));
    Tally surplus = {0};
    tally_saved(census, cells, &surplus);
    for (int item = 0; item < ITEMS; item++) {
        census->totals[item] += surplus.units[item];
    }
    bool exists = subtract_party(&judge->model, party, &surplus);
    CHECK("saved", exists == (cells.size > 0), "%s is %s", key,
          exists ? "not saved" : "saved, but does not exist");
    for (int item = 0; item < ITEMS; item++) {
        CHECK("saved", surplus.units[item] == 0, "%s is saved with %+" PRId64 " %s", key,
              surplus.units[item], ITEM_KEYS[item]);
    }
    CHECK("saved", surplus.traits == 0, "%s is saved with the wrong tags, data, binding or age",
          key);
    if (party < PLAYERS) {
        check_roll_counts(&judge->model.holders[party], key, cells);
    } else if (party < FIRST_PILE) {
        check_withdrawals(judge, party, cells);
    }
}

static int by_value(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void check_serials(Census *census) {
    if (census->serials.count) {
        qsort(census->serials.at, census->serials.count, sizeof(int64_t), by_value);
    }
    for (size_t i = 1; i < census->serials.count; i++) {
        CHECK("serials", census->serials.at[i - 1] != census->serials.at[i],
              "two saved stacks have the serial %" PRId64, census->serials.at[i]);
    }
}

void judge_saves(Judge *judge, Slice (*read)(void *context, Slice key), void *context) {
    happenings_expire_piles(judge);
    Census census = {read, context};
    for (int holder = 0; holder < FIRST_PILE + judge->model.pile_count; holder++) {
        if (holder >= FIRST_PILE && judge->is_audited_gone[holder]) {
            continue;
        }
        check_party(judge, holder, &census);
        judge->is_audited_gone[holder] = !judge->model.holders[holder].exists;
    }
    for (int mailbox = FIRST_MAILBOX; mailbox < PARTIES; mailbox++) {
        check_party(judge, mailbox, &census);
    }
    CHECK("supply", memcmp(census.totals, judge->model.supply, sizeof census.totals) == 0,
          "the saved totals are not what was made less what was destroyed");
    check_serials(&census);
    free(census.serials.at);
}
