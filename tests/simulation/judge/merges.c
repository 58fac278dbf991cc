// Judges answers that share a message. Each is judged when its request runs, and must then leave
// as it was, in its order.
#include "records.h"

static uint64_t fingerprint_answer(const WireAnswer *answer) {
    int64_t numbers[] = {answer->sequence, answer->reason, answer->value, answer->leftover,
                         answer->slot};
    uint64_t hash = fingerprint_text(1, answer->container);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        hash = fingerprint_number(hash, numbers[i]);
    }
    return hash;
}

static bool check_plain(Judge *judge, Caller *caller, const WireAnswer *answer) {
    CHECK("protocol", caller->merges, "answers are merged unasked");
    happenings_expire_piles(judge);
    return answer_check(judge, caller,
                        &(Update){.has_answer = true, .answer = *answer, .listed = &(Sections){0}},
                        &(Expectation){0});
}

void merges_put_aside(Judge *judge, Caller *caller, const WireAnswer *answer) {
    bool is_overtaken = caller->is_overtaken; // which its own change does not make it
    caller->has_refusal_aside |= check_plain(judge, caller, answer);
    caller->is_overtaken = is_overtaken;
    LIST_ADD(caller->answers_aside, fingerprint_answer(answer));
}

bool merges_check_answers(Judge *judge, Caller *caller, const Update *update,
                          Expectation *expectation) {
    const Answers *answers = update->answers;
    CHECK("once", answers->count >= caller->answers_aside.count,
          "a message overtakes an answer that was put aside");
    expectation->interferes = caller->is_overtaken;
    judge->coverage->seen[SEEN_MERGED] += answers->count > 1;
    judge->coverage->seen[SEEN_MERGED_WITH_OTHERS] += caller->is_overtaken;
    bool is_refusal = caller->has_refusal_aside;
    LIST_EACH (i, *answers) {
        const WireAnswer *answer = &answers->at[i];
        bool is_last = i + 1 == answers->count;
        if (i < caller->answers_aside.count) {
            CHECK("once", fingerprint_answer(answer) == caller->answers_aside.at[i],
                  "the answer to request %" PRId64 " changes while it waits", answer->sequence);
        } else {
            is_refusal |= is_last ? answer_check(judge, caller, update, expectation)
                                  : check_plain(judge, caller, answer);
        }
        if (!is_last) {
            expectation->earlier_answers++;
            expectation->earlier_reasons =
                fingerprint_number(expectation->earlier_reasons + 1, answer->reason);
        }
    }
    CHECK("protocol",
          answers->count > caller->answers_aside.count ||
              (!update->attached && !update->attachments && !update->is_repeated &&
               !update->detail.size && !update->born.size),
          "sections are attached to no answer");
    caller->answers_aside.count = 0;
    caller->has_refusal_aside = caller->is_overtaken = false;
    return is_refusal;
}
