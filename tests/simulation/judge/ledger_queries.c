// Judges history, flows and an undo's plan. Other requests run while the store is read for a query,
// so any state since that query's turn came is right.
#include "records.h"

#include <string.h>

typedef struct {
    const Section *next;
    const Section *end;
} Listed;

static Listed listed_in(const Update *update) {
    const Sections *listed = update->listed;
    return listed->count ? (Listed){listed->at, listed->at + listed->count} : (Listed){0};
}

// NULL unless the next section is of that type.
static const Section *take(Listed *listed, int type) {
    return listed->next && listed->next != listed->end && listed->next->type == type
               ? listed->next++
               : NULL;
}

static bool names_party(OwnerName name, int party) {
    return slice_is(name.name, party_name(party).text) &&
           (party == NOBODY || name.kind == party_kind(party));
}

// These take the number of the record, or 0 for a plan, which is made as after the clean-up.
static const PastErasure *erasure_of(const Model *model, int party, int64_t number) {
    return party == NOBODY || number == 0 ? NULL
                                          : erasure_in_record(model, party % FIRST_MAILBOX, number);
}

static bool is_party(Judge *judge, int64_t number, OwnerName name, int party) {
    const PastErasure *erasure = erasure_of(&judge->model, party, number);
    return erasures_allow(judge, erasure, names_party(name, party),
                          erasure && name.kind == OWNER_ERASED &&
                              erasures_have_number(judge, erasure, name.name));
}

// Gives the model's line the binding that was listed, if it may have that.
static void allow_for_erasure(const Judge *judge, int64_t number, Line *due, const Line *listed) {
    if (number && is_binding_erased_in_record(&judge->model, due->bound_to, number) &&
        (listed->bound_to == NAME_OF_THE_ERASED || judge->is_cleaned_up)) {
        due->bound_to = NAME_OF_THE_ERASED;
    }
}

static bool is_lot(Judge *judge, int64_t number, const Line *line, const Lot *lot) {
    Line due = line_of_lot(lot);
    allow_for_erasure(judge, number, &due, line);
    return fingerprint_traits(0, line) == fingerprint_traits(0, &due) &&
           line->serial == serial_expected(judge, lot->identity, line->serial);
}

static void check_bag(Judge *judge, int64_t number, const WireMoved *moved, const Lot *bag) {
    Picture expected;
    Picture listed;
    picture_start(&expected, 0, 0, (Slice){0});
    picture_start(&listed, 0, 0, (Slice){0});
    if (bag->contents) {
        picture_add_lot(&expected, &judge->model, bag, 0);
        expected.lines[0].is_turned = false;
        judge->coverage->seen[SEEN_BAG_RECORDED]++;
    }
    if (moved->bag.size) {
        picture_read_stack(&listed, &(Reader){moved->bag}, 0, 0);
    }
    for (size_t i = 0; i < MIN_OF(expected.count, listed.count); i++) {
        allow_for_erasure(judge, number, &expected.lines[i], &listed.lines[i]);
    }
    for (size_t i = 0; i < expected.count; i++) {
        expected.lines[i].age = (LotAge){0}; // each item's own move has that
    }
    picture_remove_marks(&expected);
    picture_remove_marks(&listed);
    CHECK("ledger", shown_matches(judge, &expected, &listed),
          "a destroyed bag\n  server: %s\n  model:  %s", picture_text(&listed),
          picture_text(&expected));
}

static void check_age(Judge *judge, int64_t number, const WireMoved *moved, LotAge due) {
    CHECK("ledger", moved->time_ms == due.time_ms && moved->slowing == due.slowing,
          "record %" PRId64 " keeps the age %" PRId64 "/%" PRId64 " for %.*s, not %" PRId64 "/%d",
          number, moved->time_ms, moved->slowing, SLICE_ARGS(moved->item), due.time_ms,
          due.slowing);
    judge->coverage->seen[SEEN_AGE_RECORDED] += due.slowing != 0;
}

static bool is_move(Judge *judge, Bookmark turn, int64_t number, const WireMoved *moved,
                    const LedgerMove *due) {
    Line units = line_of_moved(moved, false);
    Line was = line_of_moved(moved, true);
    return is_party(judge, number, moved->from, due->from) &&
           is_party(judge, number, moved->to, due->to) &&
           catalogs_item_keyed(judge, turn, moved->item) == due->units.item &&
           moved->count == due->units.count && is_lot(judge, number, &units, &due->units) &&
           is_lot(judge, number, &was, &due->was) &&
           (!moved->serial || moved->naming == due->naming);
}

static const char *lot_text(const Judge *judge, const Lot *lot) {
    Line line = line_of_lot(lot);
    line.serial = lot->identity ? judge->model.serials.at[lot->identity - 1] : 0;
    line.serial = line.serial ? line.serial : -lot->identity;
    return line_text(&line);
}

static const char *move_text(const Judge *judge, const LedgerMove *move) {
    Buffer text = {0};
    buffer_printf(&text, "`%s` to `%s`, naming %d,%s, was%s", party_name(move->from).text,
                  party_name(move->to).text, move->naming, lot_text(judge, &move->units),
                  lot_text(judge, &move->was));
    return buffer_text(&text);
}

static const char *moved_text(const WireMoved *moved) {
    Line units = line_of_moved(moved, false);
    Line was = line_of_moved(moved, true);
    Buffer text = {0};
    buffer_printf(&text, "`%.*s` to `%.*s`, naming %" PRId64 ",%s, was%s",
                  SLICE_ARGS(moved->from.name), SLICE_ARGS(moved->to.name), moved->naming,
                  line_text(&units), line_text(&was));
    return buffer_text(&text);
}

static void check_moves(Judge *judge, Bookmark turn, Listed *listed, int64_t number,
                        const LedgerMoves *moves, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const LedgerMove *due = &moves->at[i];
        const Section *section = take(listed, SECTION_MOVED);
        CHECK("ledger", section && is_move(judge, turn, number, &section->moved, due),
              "move %zu of record %" PRId64 "\n  server: %s\n  model:  %s", i - first + 1, number,
              section ? moved_text(&section->moved) : "none", move_text(judge, due));
        if (number) {
            check_bag(judge, number, &section->moved, &due->units);
            check_age(judge, number, &section->moved, due->age);
            judge->coverage->seen[SEEN_CHANGE_RECORDED] += due->from == due->to;
            judge->coverage->seen[SEEN_DATA_RECORDED] += due->units.data != NO_DATA;
        }
    }
    const Section *surplus = take(listed, SECTION_MOVED);
    CHECK("ledger", !surplus, "record %" PRId64 " also has %s", number,
          moved_text(&surplus->moved));
}

void ledger_check_plan(Judge *judge, const Update *update) {
    Listed listed = listed_in(update);
    const Section *head = take(&listed, SECTION_RECORD);
    CHECK("ledger", head && head->record.number == 0, "an undo comes without its plan");
    const LedgerMoves *plan = &judge->model.books.plan;
    check_moves(judge, histories_bookmark(judge), &listed, 0, plan, 0, plan->count);
}

// A player includes their mailbox.
static bool is_meant(OwnerName owner, int party) {
    return party != NOBODY &&
           (names_party(owner, party) ||
            (party >= FIRST_MAILBOX && names_party(owner, party - FIRST_MAILBOX)));
}

static bool is_asker_erased(const Model *model, int64_t number) {
    const LedgerRecord *record = &model->books.records.at[number - 1];
    return record->by && erasure_in_record(model, record->asker, number);
}

// Clients trace only serials that they have been shown, so the model knows them.
static bool has_serial(const Model *model, const Lot *lot, int64_t serial) {
    return lot->identity && model->serials.at[lot->identity - 1] == serial;
}

// Unless it `is_cleaned`, erased players are still found by their names.
static bool matches(const Model *model, int64_t number, const WireTrace *query, bool is_cleaned) {
    const Books *books = &model->books;
    const LedgerRecord *record = &books->records.at[number - 1];
    if (record->unix_ms < query->since_ms ||
        (query->until_ms && record->unix_ms >= query->until_ms) ||
        (query->by.size && (bytes_digest(query->by) != record->by ||
                            (is_cleaned && is_asker_erased(model, number))))) {
        return false;
    }
    for (size_t i = record->first_move; i < record->end_of_moves; i++) {
        const LedgerMove *move = &books->moves.at[i];
        int parties[] = {move->from, move->to};
        bool has_owner = query->owner.name.size == 0;
        for (size_t p = 0; !has_owner && p < COUNT_OF(parties); p++) {
            has_owner = is_meant(query->owner, parties[p]) &&
                        !(is_cleaned && erasure_of(model, parties[p], number));
        }
        if (has_owner &&
            (!query->serial || has_serial(model, &move->units, query->serial) ||
             has_serial(model, &move->was, query->serial)) &&
            (!query->item.size || item_keyed(query->item) == move->units.item)) {
            return true;
        }
    }
    return false;
}

static void check_record(Judge *judge, Bookmark turn, const WireRecord *head, Listed *listed) {
    const Books *books = &judge->model.books;
    const LedgerRecord *due = &books->records.at[head->number - 1];
    bool may_be_early = head->undone_by == 0 && due->undone_by > (int64_t)turn.records;
    CHECK("ledger",
          head->unix_ms == due->unix_ms && slice_is(head->cause, cause_name(due->cause)) &&
              erasures_allow(judge, is_asker_erased(&judge->model, head->number),
                             bytes_digest(head->by) == due->by, slice_is(head->by, ERASED_NAME)) &&
              head->by_game == due->by_game && head->is_detailed &&
              bytes_digest(head->key) == due->key &&
              (head->undone_by == due->undone_by || may_be_early),
          "record %" PRId64 " must be a %s at %" PRId64 ", undone by %" PRId64, head->number,
          cause_name(due->cause), due->unix_ms, due->undone_by);
    check_moves(judge, turn, listed, head->number, &books->moves, due->first_move,
                due->end_of_moves);
    judge->coverage->seen[SEEN_RECORD]++;
    judge->coverage->seen[SEEN_UNDONE_RECORD] += head->undone_by != 0;
}

// History goes by the minute of a record's date, and then by its number.
static bool comes_before(RecordId a, RecordId b) {
    enum { MINUTE_MS = 60000 };
    int64_t minutes = a.unix_ms / MINUTE_MS - b.unix_ms / MINUTE_MS;
    return minutes ? minutes < 0 : a.number < b.number;
}

// The records of one answer.
typedef struct {
    bool *has; // by number
    int64_t lowest;
    int64_t highest;
} Found;

// As the serial with which units arrived.
static bool lists_serial(const Section *head, const Section *end, int64_t serial) {
    for (const Section *move = head + 1; move < end; move++) {
        if (move->moved.serial == serial) {
            return true;
        }
    }
    return false;
}

static Found check_listed(Judge *judge, Bookmark turn, const WireTrace *query, Listed *listed) {
    const Books *books = &judge->model.books;
    Found found = {alloc_zeroed(books->records.count + 1, sizeof(bool)), INT64_MAX};
    RecordId last = {query->after, query->since_ms};
    for (const Section *head; (head = take(listed, SECTION_RECORD));) {
        RecordId id = {head->record.number, head->record.unix_ms};
        CHECK("ledger",
              id.number >= 1 && id.number <= (int64_t)books->records.count &&
                  matches(&judge->model, id.number, query, judge->is_cleaned_up),
              "record %" PRId64 " is listed, but not asked for", id.number);
        CHECK("ledger", id.number > turn.folded,
              "record %" PRId64 " is listed, though another search has left out %" PRId64,
              id.number, turn.folded);
        check_record(judge, turn, &head->record, listed);
        CHECK("ledger", comes_before(last, id), "record %" PRId64 " is listed out of order",
              id.number);
        judge->coverage->seen[SEEN_OUT_OF_ORDER] += id.number < found.highest;
        judge->coverage->seen[SEEN_TRACED] += query->serial != 0;
        judge->coverage->seen[SEEN_TRACED_BY_FORMER] +=
            query->serial && !lists_serial(head, listed->next, query->serial);
        found.has[id.number] = true;
        found.lowest = MIN_OF(found.lowest, id.number);
        found.highest = MAX_OF(found.highest, id.number);
        last = id;
    }
    return found;
}

void ledger_check_history(Judge *judge, Bookmark turn, const WireTrace *query,
                          const Update *update) {
    const Books *books = &judge->model.books;
    Listed listed = listed_in(update);
    Found found = check_listed(judge, turn, query, &listed);
    const Section *more = take(&listed, SECTION_MORE);
    CHECK("ledger", listed.next == listed.end, "a history holds something else");
    RecordId start = {query->after, query->since_ms};
    RecordId end =
        more ? (RecordId){more->more.after, more->more.since_ms} : (RecordId){INT64_MAX, INT64_MAX};
    CHECK("ledger", comes_before(start, end), "a search does not get on");

    // Whatever their dates, records are made and folded in the order of their numbers.
    for (int64_t number = 1; number <= MAX_OF((int64_t)turn.records, found.highest); number++) {
        const LedgerRecord *record = &books->records.at[number - 1];
        RecordId id = {number, record->unix_ms};
        if (!found.has[number] && matches(&judge->model, number, query, true) &&
            comes_before(start, id) && !comes_before(end, id)) {
            CHECK("ledger", number < found.lowest && model_may_have_folded(&judge->model, number),
                  "record %" PRId64 " is left out", number);
            judge->folded = MAX_OF(judge->folded, number);
            judge->coverage->seen[SEEN_FOLDED]++;
        }
    }
    free(found.has);
}

// What the server lists, less what the model has counted so far.
typedef struct {
    int64_t of[ITEMS][SECTION_TYPES][2]; // made, and destroyed
    int64_t differences;
} Surplus;

static void count_in(Surplus *surplus, int64_t *total, int64_t units) {
    surplus->differences -= *total != 0;
    *total += units;
    surplus->differences += *total != 0;
}

static const char *surplus_text(const Surplus *surplus) {
    Buffer text = {0};
    for (int item = 0; item < ITEMS; item++) {
        for (int cause = 0; cause < SECTION_TYPES; cause++) {
            const int64_t *totals = surplus->of[item][cause];
            if (totals[0] || totals[1]) {
                buffer_printf(&text, " %s by %s: %+" PRId64 " made, %+" PRId64 " destroyed;",
                              ITEM_KEYS[item], cause_name(cause), totals[0], totals[1]);
            }
        }
    }
    return buffer_text(&text);
}

static int cause_named(Slice name) {
    int cause = 0;
    while (!cause_name(cause) || !slice_is(name, cause_name(cause))) {
        CHECK("ledger", ++cause < SECTION_TYPES, "%.*s is no cause", SLICE_ARGS(name));
    }
    return cause;
}

static bool is_asked_for(const Judge *judge, const WireFlows *query, int item) {
    Slice key = slice_of(item_key_in(judge->model.edition, item));
    return query->item.size ? item_keyed(query->item) == item
                            : slice_compare(key, query->after) > 0;
}

void ledger_check_flows(const Judge *judge, Bookmark turn, const WireFlows *query,
                        const Update *update) {
    const Books *books = &judge->model.books;
    Surplus surplus = {0};
    Listed listed = listed_in(update);
    if (query->after.size && turn.renamings != judge->renamings) {
        return; // the page may have begun under either key
    }
    for (const Section *section; (section = take(&listed, SECTION_FLOW));) {
        int64_t *totals = surplus.of[catalogs_item_keyed(judge, turn, section->flow.item)]
                                    [cause_named(section->flow.cause)];
        CHECK("ledger", !totals[0] && !totals[1], "a flow is listed twice");
        count_in(&surplus, &totals[0], section->flow.made);
        count_in(&surplus, &totals[1], section->flow.destroyed);
    }
    for (size_t counted = 0; counted < turn.records || surplus.differences; counted++) {
        CHECK("ledger", counted < books->records.count,
              "the flows were never as they are listed, and now differ by%s",
              surplus_text(&surplus));
        const LedgerRecord *record = &books->records.at[counted];
        for (size_t i = record->first_move; i < record->end_of_moves; i++) {
            const LedgerMove *move = &books->moves.at[i];
            if ((move->from == NOBODY || move->to == NOBODY) &&
                is_asked_for(judge, query, move->units.item)) {
                count_in(&surplus, &surplus.of[move->units.item][record->cause][move->to == NOBODY],
                         -move->units.count);
            }
        }
    }
}
