// The expectations about a stack's data and binding. They find their slot as those about its item
// do, and compare_slot hands it back here.
#include "statements/perform.h"
#include "text/drawing.h"

// The word that says what is expected: "data" in "... 0 data {}", or "unbound". NULL for any other.
static const char *subject_of(const Call *call) {
    const Words *words = &call->statement->words;
    if (captures_have(call->given, "unbound")) {
        return "unbound";
    }
    const char *word = words->at[words->count - 2];
    bool ends_in_value = call->given->json || captures_have(call->given, "bound") ||
                         (call->given->numbers.count && !call->given->tags);
    return ends_in_value && (strcmp(word, "data") == 0 || strcmp(word, "bound") == 0) ? word : NULL;
}

bool is_about_identity(const Call *call, CofferStack stack) {
    const char *subject = subject_of(call);
    if (subject == NULL || call->given->numbers.count == 0) {
        return subject != NULL;
    }
    // "data 3" and "bound 3" are an item and its count, wherever there is such an item.
    return !coffer_find_item(call->client, subject) &&
           !(stack.item && strcmp(coffer_item_key(stack.item), subject) == 0);
}

static bool compare_data(Stage *stage, const char *expected, const char *data) {
    if (is_same_data(strcmp(expected, "none") == 0 ? NULL : expected, data)) {
        return true;
    }
    Buffer found = {0};
    draw_json(&found, data ? data : "none");
    stage_fail(stage, "expected: data %s\nfound:    data %s", expected, buffer_text(&found));
    buffer_free(&found);
    return false;
}

static bool compare_binding(Stage *stage, const char *expected, const char *found) {
    bool is_same = expected && found ? strcmp(expected, found) == 0 : expected == found;
    return is_same ||
           stage_fail(stage, "expected: %s%s\nfound:    %s%s", expected ? "bound " : "unbound",
                      expected ? expected : "", found ? "bound " : "unbound", found ? found : "");
}

bool compare_identity(Call *call, CofferStack stack) {
    const Words *words = &call->statement->words;
    const char *value = words->at[words->count - 1];
    const char *subject = subject_of(call);
    if (stack.item == NULL) {
        return stage_compare(call->stage, "a stack", "empty, or no such slot");
    }
    if (strcmp(subject, "data") == 0) {
        return compare_data(call->stage, value, coffer_stack_data(stack));
    }
    return compare_binding(call->stage, strcmp(subject, "bound") == 0 ? value : NULL,
                           coffer_stack_bound_to(stack));
}

bool expect_data(Call *call) {
    return expect_stack(call);
}

bool expect_bound(Call *call) {
    return expect_stack(call);
}

bool expect_unbound(Call *call) {
    return expect_stack(call);
}

bool expect_saved_data(Call *call) {
    return expect_saved_stack(call);
}

bool expect_saved_bound(Call *call) {
    return expect_saved_stack(call);
}

bool expect_saved_unbound(Call *call) {
    return expect_saved_stack(call);
}

bool expect_sees_data(Call *call) {
    return expect_sees_stack(call);
}
