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

static void check_moves(Judge *judge, Listed *listed, int64_t number, const LedgerMoves *moves,
                        size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const LedgerMove *due = &moves->at[i];
        const Section *section = take(listed, SECTION_MOVED);
        const WireMoved *moved = section ? &section->moved : NULL;
        CHECK("ledger",
              moved && names_party(moved->from, due->from) && names_party(moved->to, due->to) &&
                  item_keyed(moved->item) == due->item && moved->count == due->count &&
                  moved->serial == serial_expected(judge, due->identity, moved->serial),
              "move %zu of record %" PRId64 " must be of %" PRId64 " %s from `%s` to `%s`",
              i - first + 1, number, due->count, ITEM_KEYS[due->item], party_name(due->from).text,
              party_name(due->to).text);
    }
    CHECK("ledger", !take(listed, SECTION_MOVED), "record %" PRId64 " has too many moves", number);
}

void ledger_check_plan(Judge *judge, const Update *update) {
    Listed listed = listed_in(update);
    const Section *head = take(&listed, SECTION_RECORD);
    CHECK("ledger", head && head->record.number == 0, "an undo comes without its plan");
    const LedgerMoves *plan = &judge->model.books.plan;
    check_moves(judge, &listed, 0, plan, 0, plan->count);
}

// A player includes their mailbox.
static bool is_meant(OwnerName owner, int party) {
    return party != NOBODY &&
           (names_party(owner, party) ||
            (party >= FIRST_MAILBOX && names_party(owner, party - FIRST_MAILBOX)));
}

// Clients trace only serials that they have been shown, so the model knows them.
static bool has_serial(const Model *model, const LedgerMove *move, int64_t serial) {
    return move->identity && model->serials.at[move->identity - 1] == serial;
}

static bool matches(const Model *model, const LedgerRecord *record, const WireTrace *query) {
    const Books *books = &model->books;
    if (record->unix_ms < query->since_ms ||
        (query->until_ms && record->unix_ms >= query->until_ms) ||
        (query->by.size && bytes_digest(query->by) != record->by)) {
        return false;
    }
    for (size_t i = record->first_move; i < record->end_of_moves; i++) {
        const LedgerMove *move = &books->moves.at[i];
        if ((!query->serial || has_serial(model, move, query->serial)) &&
            (!query->item.size || item_keyed(query->item) == move->item) &&
            (!query->owner.name.size || is_meant(query->owner, move->from) ||
             is_meant(query->owner, move->to))) {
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
              bytes_digest(head->by) == due->by && head->by_game == due->by_game &&
              bytes_digest(head->key) == due->key &&
              (head->undone_by == due->undone_by || may_be_early),
          "record %" PRId64 " must be a %s at %" PRId64 ", undone by %" PRId64, head->number,
          cause_name(due->cause), due->unix_ms, due->undone_by);
    check_moves(judge, listed, head->number, &books->moves, due->first_move, due->end_of_moves);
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

static Found check_listed(Judge *judge, Bookmark turn, const WireTrace *query, Listed *listed) {
    const Books *books = &judge->model.books;
    Found found = {alloc_zeroed(books->records.count + 1, sizeof(bool)), INT64_MAX};
    RecordId last = {query->after, query->since_ms};
    for (const Section *head; (head = take(listed, SECTION_RECORD));) {
        RecordId id = {head->record.number, head->record.unix_ms};
        CHECK("ledger",
              id.number >= 1 && id.number <= (int64_t)books->records.count &&
                  matches(&judge->model, &books->records.at[id.number - 1], query),
              "record %" PRId64 " is listed, but not asked for", id.number);
        CHECK("ledger", id.number > turn.folded,
              "record %" PRId64 " is listed, though another search has left out %" PRId64,
              id.number, turn.folded);
        check_record(judge, turn, &head->record, listed);
        CHECK("ledger", comes_before(last, id), "record %" PRId64 " is listed out of order",
              id.number);
        judge->coverage->seen[SEEN_OUT_OF_ORDER] += id.number < found.highest;
        judge->coverage->seen[SEEN_TRACED] += query->serial != 0;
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
        if (!found.has[number] && matches(&judge->model, record, query) &&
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

static int cause_named(Slice name) {
    int cause = 0;
    while (!cause_name(cause) || !slice_is(name, cause_name(cause))) {
        CHECK("ledger", ++cause < SECTION_TYPES, "%.*s is no cause", SLICE_ARGS(name));
    }
    return cause;
}

static bool is_asked_for(const WireFlows *query, int item) {
    Slice key = slice_of(ITEM_KEYS[item]);
    return query->item.size ? slice_equal(key, query->item) : slice_compare(key, query->after) > 0;
}

void ledger_check_flows(const Judge *judge, Bookmark turn, const WireFlows *query,
                        const Update *update) {
    const Books *books = &judge->model.books;
    Surplus surplus = {0};
    Listed listed = listed_in(update);
    for (const Section *section; (section = take(&listed, SECTION_FLOW));) {
        int64_t *totals =
            surplus.of[item_keyed(section->flow.item)][cause_named(section->flow.cause)];
        CHECK("ledger", !totals[0] && !totals[1], "a flow is listed twice");
        count_in(&surplus, &totals[0], section->flow.made);
        count_in(&surplus, &totals[1], section->flow.destroyed);
    }
    for (size_t counted = 0; counted < turn.records || surplus.differences; counted++) {
        CHECK("ledger", counted < books->records.count, "the flows were never as they are listed");
        const LedgerRecord *record = &books->records.at[counted];
        for (size_t i = record->first_move; i < record->end_of_moves; i++) {
            const LedgerMove *move = &books->moves.at[i];
            if ((move->from == NOBODY || move->to == NOBODY) && is_asked_for(query, move->item)) {
                count_in(&surplus, &surplus.of[move->item][record->cause][move->to == NOBODY],
                         -move->count);
            }
        }
    }
}
