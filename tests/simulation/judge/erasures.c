// Judges what becomes of erased players' names. Until the clean-up must be over, each of them may
// be in either form. No other name may ever be in the erased one.
#include "base/text.h"
#include "records.h"

bool erasures_allow(const Judge *judge, bool is_erased, bool is_as_before, bool is_as_after) {
    judge->coverage->seen[SEEN_NAME_NOT_YET_ERASED] += is_erased && is_as_before;
    return is_erased ? is_as_after || (is_as_before && !judge->is_cleaned_up) : is_as_before;
}

bool erasures_allow_name(const Judge *judge, bool is_erased, Slice sent, const char *name) {
    return erasures_allow(judge, is_erased, slice_equal(sent, slice_of(name)),
                          slice_is(sent, ERASED_NAME));
}

bool erasures_have_number(Judge *judge, const PastErasure *erasure, Slice name) {
    int64_t number = 0;
    if (!text_to_int(name, &number) || number <= 0) {
        return false;
    }
    size_t index = (size_t)(erasure - judge->model.books.erasures.at);
    while (judge->erased_numbers.count <= index) {
        LIST_ADD(judge->erased_numbers, 0);
    }
    LIST_EACH (i, judge->erased_numbers) {
        CHECK("erasure", i == index || judge->erased_numbers.at[i] != number,
              "two erased players have the number %" PRId64, number);
    }
    int64_t *known = &judge->erased_numbers.at[index];
    *known = *known ? *known : number;
    judge->coverage->seen[SEEN_ERASED_PARTY]++;
    return *known == number;
}

bool erasures_since(const Judge *judge, size_t erasures, const char *name) {
    for (size_t i = erasures; name && i < judge->model.books.erasures.count; i++) {
        if (slice_is(slice_of(name), HOLDER_NAMES[judge->model.books.erasures.at[i].player])) {
            return true;
        }
    }
    return false;
}

void erasures_clean_chest(Judge *judge, int chest) {
    happenings_expire_piles(judge);
    CHECK("erasure", judge->model.holders[chest].doomed_names,
          "%s is cleaned, though it has nothing of an erased player's", holder_name(chest).text);
    trace("%s loses the names of erased players", holder_name(chest).text);
    model_clean_chest(&judge->model, chest);
    judge->coverage->seen[SEEN_CHEST_CLEANED]++;
    views_note_early_changes(judge);
}

void erasures_check_changed(const Judge *judge) {
    LIST_EACH (i, judge->model.changed) {
        int holder = judge->model.changed.at[i];
        CHECK("erasure", !judge->model.holders[holder].doomed_names,
              "%s changes while it has an erased player's name", holder_name(holder).text);
    }
}

void judge_expect_clean_up(Judge *judge) {
    judge->is_cleaned_up = true;
    for (int chest = PLAYERS; chest < FIRST_PILE + judge->model.pile_count; chest++) {
        CHECK("erasure", !judge->model.holders[chest].doomed_names,
              "%s keeps an erased player's name", holder_name(chest).text);
    }
}
