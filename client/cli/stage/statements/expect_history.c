// The expectations about one owner's records in the ledger.
#include "statements/history.h"
#include "text/drawing_moves.h"

#include <inttypes.h>

typedef struct {
    CofferOwner owner;
    Buffer words;
} Found;

static bool compare_records(Call *call, RecordVisitor *write) {
    Found found = {call_owner(call, 0)};
    bool is_same = history_search(call, &(Choice){.search.owner = found.owner}, write, &found) &&
                   compare_words(call, call->given->names.count - 1, &found.words);
    buffer_free(&found.words);
    return is_same;
}

// What the owner gained of one item from one party.
typedef struct {
    const char *item;
    CofferOwner party;
    int64_t count;
} Gain;

typedef LIST(Gain) Gains;

// Units that stack are summed, whatever their tags and data. A record lists its moves by item.
static void add_gain(Gains *gains, Gain gain, bool does_stack) {
    for (size_t i = gains->count;
         does_stack && i > 0 && strcmp(gains->at[i - 1].item, gain.item) == 0; i--) {
        Gain *earlier = &gains->at[i - 1];
        if (is_same_party(earlier->party, gain.party) ||
            (!earlier->party.name && !gain.party.name)) {
            earlier->count += gain.count;
            return;
        }
    }
    LIST_ADD(*gains, gain);
}

static void write_gains(void *context, const CofferEvent *answer, size_t record) {
    Found *found = context;
    Gains gains = {0};
    const CofferMove *move = NULL;
    for (size_t i = 0; (move = coffer_record_move(answer, record, i)); i++) {
        int sign = is_same_party(found->owner, move->to) - is_same_party(found->owner, move->from);
        if (sign) {
            Gain gain = {move->item, sign > 0 ? move->from : move->to, sign * move->count};
            add_gain(&gains, gain, coffer_item_max_stack(move->units.item) > 1);
        }
    }
    LIST_EACH (i, gains) {
        if (gains.at[i].count) {
            buffer_printf(&found->words, "%s%s:%s:%+" PRId64, found->words.size ? " " : "",
                          coffer_record(answer, record)->cause, gains.at[i].item,
                          gains.at[i].count);
        }
    }
    free(gains.at);
}

bool expect_history(Call *call) {
    return compare_records(call, write_gains);
}

static void write_changes(void *context, const CofferEvent *answer, size_t record) {
    Found *found = context;
    const CofferMove *move = NULL;
    for (size_t i = 0; (move = coffer_record_move(answer, record, i)); i++) {
        MoveChanges changes = move_changes(move);
        if (is_same_party(found->owner, move->to) &&
            (changes.tags || changes.data || changes.binding)) {
            buffer_printf(&found->words, "%s%s:%s:%" PRId64 "%s%s%s", found->words.size ? " " : "",
                          coffer_record(answer, record)->cause, move->item, move->count,
                          changes.tags ? ":tags" : "", changes.data ? ":data" : "",
                          changes.binding ? ":binding" : "");
        }
    }
}

bool expect_changed(Call *call) {
    return compare_records(call, write_changes);
}

static void write_why(void *context, const CofferEvent *answer, size_t record) {
    Found *found = context;
    const CofferRecord *head = coffer_record(answer, record);
    if (head->why) {
        buffer_printf(&found->words, "%s%s:%s:%s", found->words.size ? " " : "", head->cause,
                      head->by ? head->by : "", head->why);
    }
}

bool expect_why(Call *call) {
    return compare_records(call, write_why);
}
