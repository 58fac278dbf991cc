// Sends a statement's request, and holds the answer against the statement's "-> ...".
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Call *call;
    int64_t leftover;
    CofferSlot filled; // the last one
    Buffer slot;       // the same, as a statement writes it
    Buffer text;
    cJSON *rolled; // for --json; NULL if nothing was
    bool is_dry_run;
    const char *born; // the player whom it made, or NULL
} Details;

static void put_text(Buffer *out, const CofferEvent *answer) {
    size_t length = strlen(answer->text);
    if (answer->reason == COFFER_HELD_ELSEWHERE) {
        buffer_printf(out, "the player is in the world %s\n", answer->text);
    } else if (answer->reason == COFFER_SIMILAR_NAME) {
        buffer_printf(
            out,
            "did you mean the player %s? If not, give --similar, or the line `similar` first\n",
            answer->text);
    } else if (length) {
        buffer_printf(out, answer->text[length - 1] == '\n' ? "%s" : "%s\n", answer->text);
    }
}

static void note_rolled(Details *details, const CofferEvent *answer) {
    Buffer *words = &details->call->actor->rolled;
    words->size = 0;
    draw_rolled(words, answer, " ");
    const CofferAmount *amount = NULL;
    for (size_t i = 0; (amount = coffer_rolled(answer, i)); i++) {
        details->rolled = details->rolled ? details->rolled : cJSON_CreateObject();
        cJSON_AddNumberToObject(details->rolled, amount->item, (double)amount->count);
    }
}

static void note_details(void *context, const CofferEvent *answer) {
    Details *details = context;
    details->leftover = answer->leftover;
    put_text(&details->text, answer);
    note_rolled(details, answer);
    if (answer->player && !answer->is_repeated) {
        details->born = call_text(details->call, slice_of(answer->player));
    }
    const CofferEntry *step = NULL;
    for (size_t i = 0; (step = coffer_entry(answer, i)); i++) {
        details->leftover += step->leftover;
    }
    if (answer->slot.container) {
        details->filled = answer->slot;
        details->filled.container = call_text(details->call, slice_of(answer->slot.container));
        draw_slot(&details->slot, NULL, details->filled);
    }
}

static void name_slot(void *context, const CofferEvent *answer) {
    Details *details = context;
    details->slot.size = 0;
    draw_slot(&details->slot, answer->inspected, details->filled);
}

// An answer has a slot's number. For "-> slot equipment:head", the owner's inventory has its name.
static bool look_up_slot_name(Call *call, Details *details) {
    const Captures *outcome = &call->statement->outcome;
    if (!details->filled.container || !outcome->slots.count || !outcome->slots.at[0].name.size) {
        return true;
    }
    if (actor_is_player(call->actor)) {
        name_slot(details, &(CofferEvent){.inspected = coffer_inventory(call->client, COFFER_OWN)});
        return true;
    }
    Awaited answer = call->actor->awaited;
    bool is_found = call_inspect(call, call->actor, call_owner(call, 0), name_slot, details);
    call->actor->awaited = answer;
    return is_found;
}

bool is_refusal_expected(const Statement *statement, CofferReason reason) {
    const Captures *outcome = &statement->outcome;
    return captures_have(outcome, "refused") &&
           (outcome->names.count == 0 ||
            strcmp(outcome->names.at[0], coffer_reason_name(reason)) == 0);
}

static bool is_expected(const Call *call, Details *details) {
    const Captures *outcome = &call->statement->outcome;
    const Awaited *answer = &call->actor->awaited;
    int64_t number = outcome->numbers.count ? outcome->numbers.at[0] : 0;
    if (answer->reason != COFFER_OK || captures_have(outcome, "refused")) {
        return answer->reason != COFFER_OK &&
               is_refusal_expected(call->statement, answer->reason) &&
               (!captures_have(outcome, "step") || answer->value == number);
    }
    bool is_judged = call->stage->path || outcome->keywords.count;
    if (is_judged && answer->is_repeated != captures_have(outcome, "repeated")) {
        return false;
    }
    if (captures_have(outcome, "crafted") || captures_have(outcome, "value")) {
        return answer->value == number;
    }
    return details->leftover == number &&
           (!outcome->slots.count ||
            strcmp(outcome->slots.at[0].text, buffer_text(&details->slot)) == 0);
}

static void describe_expected(Buffer *out, const Statement *statement) {
    const Words *words = &statement->words;
    size_t first = words->count;
    while (statement->outcome.keywords.count &&
           words->at[--first] != statement->outcome.keywords.at[0]) {
    }
    words_join(out, words->at + first, words->count - first, NULL);
    buffer_printf(out, "%s", out->size ? "" : "success, with nothing left over");
}

static void describe_found(Buffer *out, const Call *call, Details *details) {
    const Awaited *answer = &call->actor->awaited;
    FormId form = call->statement->form;
    if (answer->reason != COFFER_OK) {
        buffer_printf(out, "refused %s", coffer_reason_name(answer->reason));
        if (answer->value) {
            buffer_printf(out, " step %" PRId64, answer->value);
        }
        buffer_printf(out, " (%s)", coffer_reason_text(answer->reason));
    } else if (form == FORM_send_add || details->leftover) {
        buffer_printf(out, "leftover %" PRId64 "%s%s", details->leftover,
                      details->slot.size ? " slot " : "", buffer_text(&details->slot));
    } else if (form == FORM_send_craft || form == FORM_send_craft_in) {
        buffer_printf(out, "crafted %" PRId64, answer->value);
    } else {
        buffer_printf(out, answer->value ? "success, with value %" PRId64 : "success",
                      answer->value);
    }
    buffer_printf(out, "%s", answer->is_repeated ? ", repeated" : "");
}

static void tell_rolled(Buffer *out, const Call *call) {
    FormId form = call->statement->form;
    int64_t value = call->actor->awaited.value;
    Slice rolled = buffer_slice(&call->actor->rolled);
    if (rolled.size) {
        buffer_printf(out, "rolled %.*s\n", SLICE_ARGS(rolled));
    } else if (form == FORM_send_roll || form == FORM_send_roll_pile ||
               form == FORM_send_roll_letter) {
        buffer_printf(out, "rolled nothing\n");
    }
    if (form == FORM_send_roll_pile && value) {
        buffer_printf(out, "it lies in @pile.%" PRId64 "\n", value);
    }
}

// For a person, who has no other way to learn it.
static void tell_answer(Buffer *out, const Call *call, int64_t leftover) {
    FormId form = call->statement->form;
    int64_t value = call->actor->awaited.value;
    bool has_spilled =
        captures_have(call->given, "spill") && value && (form == FORM_send_spill || leftover);
    if (call->actor->awaited.is_repeated) {
        buffer_printf(out, "this was done before, under that key\n");
    }
    tell_rolled(out, call);
    if (form == FORM_send_drop || form == FORM_send_pile || has_spilled) {
        buffer_printf(out, "it lies in @pile.%" PRId64 "\n", value);
    } else if (form == FORM_send_raise || form == FORM_send_lower) {
        buffer_printf(out, "now %" PRId64 "\n", value);
    } else if ((form == FORM_send_layout || form == FORM_send_roll) && value) {
        buffer_printf(out, "warning: %" PRId64 " %s past the end\n", value,
                      value == 1 ? "stack fits nowhere, and lies" : "stacks fit nowhere, and lie");
    }
}

static void report(const Call *call, Details *details) {
    Stage *stage = call->stage;
    if (!stage->is_json) {
        if (!stage->path || !is_refusal_expected(call->statement, call->actor->awaited.reason)) {
            buffer_append(&stage->output, buffer_slice(&details->text));
        }
        if (!stage->path && call->actor->awaited.reason == COFFER_OK) {
            tell_answer(&stage->output, call, details->leftover);
            if (details->born) {
                buffer_printf(&stage->output, "%s %s a new player\n", details->born,
                              details->is_dry_run ? "would be" : "is");
            }
        }
        return;
    }
    cJSON *object = answer_to_json(call->actor->awaited.reason);
    if (call->statement->form == FORM_send_add) {
        cJSON_AddNumberToObject(object, "leftover", (double)details->leftover);
    }
    if (details->rolled) {
        cJSON_AddItemToObject(object, "rolled", cJSON_Duplicate(details->rolled, true));
    }
    if (call->statement->form == FORM_send_roll_pile) {
        cJSON_AddNumberToObject(object, "pile", (double)call->actor->awaited.value);
    }
    if (call->statement->form == FORM_send_layout || call->statement->form == FORM_send_roll) {
        cJSON_AddNumberToObject(object, "past_end", (double)call->actor->awaited.value);
    }
    if (details->born) {
        cJSON_AddStringToObject(object, "new_player", details->born);
    }
    if (call->actor->awaited.is_repeated) {
        cJSON_AddTrueToObject(object, "repeated");
    }
    if (details->text.size) {
        cJSON_AddStringToObject(object, "detail", buffer_text(&details->text));
    }
    print_json(stage, object);
}

static bool judge(const Call *call, Details *details) {
    report(call, details);
    if (is_expected(call, details)) {
        return true;
    }
    Buffer expected = {0};
    Buffer found = {0};
    describe_expected(&expected, call->statement);
    describe_found(&found, call, details);
    if (call->stage->path || call->statement->outcome.keywords.count) {
        stage_fail(call->stage, "expected: %s\nfound:    %s", buffer_text(&expected),
                   buffer_text(&found));
    } else {
        stage_fail(call->stage, "%s", buffer_text(&found));
    }
    buffer_free(&expected);
    buffer_free(&found);
    return false;
}

static bool guard(const Call *call) {
    Actor *actor = call->actor;
    actor->is_composing |= actor->marks.count > 0;
    LIST_EACH (i, actor->marks) {
        coffer_guard(actor->client, actor->marks.at[i].inventory, actor->marks.at[i].revision);
    }
    return actor->marks.count ||
           stage_fail(call->stage, "\"if unchanged\" needs an earlier \"%s mark\"", actor->name);
}

bool perform_request(Call *call, CofferRequest (*send)(Call *call)) {
    Actor *actor = call->actor;
    const Statement *statement = call->statement;
    bool is_step = actor->is_batching && statement->form != FORM_send_commit;
    if (is_step && statement->outcome.keywords.count) {
        return stage_fail(call->stage, "a step has no answer of its own; put -> after commit");
    }
    if ((!is_step && !compose_check_unspoiled(call)) || (statement->is_guarded && !guard(call))) {
        return false;
    }
    Details details = {.call = call, .is_dry_run = actor->is_dry_run};
    CofferRequest request = send(call);
    if (is_step) {
        actor->is_spoiled |= call->is_failed;
    } else if (call->is_failed) {
        compose_give_up(actor);
    } else {
        actor_stop_composing(actor);
    }
    actor->is_due = true;
    if (call->is_failed || statement->is_unawaited || is_step) {
        stage_turn(call->stage);
        return !call->is_failed;
    }
    call->actor->awaited = (Awaited){request, note_details, &details};
    bool is_right = stage_wait_for_answer(call->actor) && look_up_slot_name(call, &details) &&
                    judge(call, &details);
    buffer_free(&details.slot);
    buffer_free(&details.text);
    cJSON_Delete(details.rolled);
    return is_right;
}
