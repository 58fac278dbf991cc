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

// A saved stack has the form that it has in the state hash.
static void tally_saved(Reader *value, int64_t totals[ITEMS]) {
    int item = item_keyed(reader_sized(value, 1));
    totals[item] += (int64_t)reader_int(value, 4);
    if (reader_int(value, 1) == 0) {
        return;
    }
    reader_bytes(value, 8 + 1 + 1 + 2);
    for (uint64_t tags = reader_int(value, 2); tags > 0; tags--) {
        reader_sized(value, 1);
        reader_int(value, 4);
    }
    for (uint64_t inside = reader_int(value, 2); inside > 0; inside--) {
        reader_int(value, 2);
        tally_saved(value, totals);
    }
}

static void subtract_rack(Rack *rack, int64_t totals[ITEMS]) {
    lot_tally(&(Lot){.contents = rack}, -1, totals);
}

// Returns whether the party exists.
static bool subtract_party(const Model *model, int party, int64_t totals[ITEMS]) {
    if (party >= FIRST_MAILBOX) {
        const Mailbox *mailbox = &model->mailboxes[party - FIRST_MAILBOX];
        for (int i = 0; i < mailbox->count; i++) {
            subtract_rack(mailbox->letters[i].stacks, totals);
        }
        return mailbox->last_number;
    }
    for (int rack = 0; rack < RACKS; rack++) {
        subtract_rack(model->holders[party].racks[rack], totals);
    }
    return model->holders[party].exists;
}

// Where each stack lies is judged when the document is next loaded and shown.
static void check_party(Judge *judge, int party, Slice (*read)(void *context, Slice key),
                        void *context, int64_t totals[ITEMS]) {
    static const char *const PREFIXES[] = {"player/", "chest/", "mailbox/"};
    char key[32];
    snprintf(key, sizeof key, "%s%s", PREFIXES[party_kind(party)], party_name(party).text);
    Slice cells = read(context, slice_of(key));
    int64_t surplus[ITEMS] = {0};
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, "s/")) {
            tally_saved(&(Reader){cell.value}, surplus);
        }
    }
    for (int item = 0; item < ITEMS; item++) {
        totals[item] += surplus[item];
    }
    bool exists = subtract_party(&judge->model, party, surplus);
    CHECK("saved", exists == (cells.size > 0), "%s is %s", key,
          exists ? "not saved" : "saved, but does not exist");
    for (int item = 0; item < ITEMS; item++) {
        CHECK("saved", surplus[item] == 0, "%s is saved with %+" PRId64 " %s", key, surplus[item],
              ITEM_KEYS[item]);
    }
}

void judge_saves(Judge *judge, Slice (*read)(void *context, Slice key), void *context) {
    happenings_expire_piles(judge);
    int64_t totals[ITEMS] = {0};
    for (int holder = 0; holder < FIRST_PILE + judge->model.pile_count; holder++) {
        if (holder >= FIRST_PILE && judge->is_audited_gone[holder]) {
            continue;
        }
        check_party(judge, holder, read, context, totals);
        judge->is_audited_gone[holder] = !judge->model.holders[holder].exists;
    }
    for (int mailbox = FIRST_MAILBOX; mailbox < PARTIES; mailbox++) {
        check_party(judge, mailbox, read, context, totals);
    }
    CHECK("supply", memcmp(totals, judge->model.supply, sizeof totals) == 0,
          "the saved totals are not what was made less what was destroyed");
}
