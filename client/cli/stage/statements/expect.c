// The expectations about slots and events. Each reads that client's own state, never the server's.
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>
#include <string.h>

bool compare_numbers(const Call *call, int64_t found) {
    int64_t expected = call_number(call, 0);
    return expected == found ||
           stage_fail(call->stage, "expected: %" PRId64 "\nfound:    %" PRId64, expected, found);
}

// Whether the stack has just the tags written, in whatever order.
static bool has_tags(Call *call, CofferStack stack) {
    size_t count = 0;
    Slice name;
    int64_t value = 0;
    for (Slice inside = call->given->tags ? tags_inside(call->given->tags) : (Slice){0};
         next_tag(&inside, &name, &value); count++) {
        if (value == 0 || coffer_tag(stack, call_text(call, name)) != value ||
            !coffer_tag_at(stack, count).name) {
            return false;
        }
    }
    return coffer_tag_at(stack, count).name == NULL;
}

bool compare_slot(Call *call, const CofferInventory *inventory, CofferSlot slot, CofferStack stack,
                  const char *item) {
    if (captures_have(call->given, "spoils")) {
        return compare_spoiling(call, stack);
    }
    if (is_about_identity(call, stack)) {
        return compare_identity(call, stack);
    }
    const CofferContainer *container = coffer_find_container(inventory, slot.container);
    Buffer expected = {0};
    Buffer found = {0};
    buffer_printf(&expected, item ? "%s %" PRId64 : "empty", item, item ? call_number(call, 0) : 0);
    if (has_tags(call, stack) && coffer_tag_at(stack, 0).name) {
        buffer_printf(&expected, " ");
        draw_tags(&expected, stack);
    } else if (!has_tags(call, stack) && call->given->tags) {
        buffer_printf(&expected, " %s", call->given->tags);
    }
    draw_stack(&found, stack);
    // A slot that a new catalog or layout took away is as good as empty. Any other that is missing
    // is a typo.
    bool may_have_drained = call->stage->has_lost_slots && item == NULL;
    bool exists = stack.item || slot.index < coffer_container_capacity(container);
    if (inventory == NULL || slot.index < 0 || (!exists && !may_have_drained)) {
        found.size = 0;
        buffer_printf(&found, inventory        ? "no such slot"
                              : slot.inventory ? "that chest is not open"
                                               : "no inventory, as it has not connected");
    }
    bool is_same = stage_compare(call->stage, buffer_text(&expected), buffer_text(&found));
    buffer_free(&expected);
    buffer_free(&found);
    return is_same;
}

static bool expect_in_slot(Call *call, const char *item) {
    CofferSlot slot = call_slot(call, call->given->slots.at[0], NULL);
    CofferStack stack = captures_have(call->given, "predicts")
                            ? coffer_predicted(call->client, slot)
                            : coffer_confirmed(call->client, slot);
    return compare_slot(call, coffer_inventory(call->client, slot.inventory), slot, stack, item);
}

bool expect_empty(Call *call) {
    return expect_in_slot(call, NULL);
}

bool expect_stack(Call *call) {
    return expect_in_slot(call, call_name(call, 0));
}

bool has_inventory(const Call *call) {
    return coffer_inventory(call->client, COFFER_OWN) ||
           stage_fail(call->stage, "%s has not connected", call->actor->name);
}

static int64_t count_of(const CofferClient *client, const CofferInventory *inventory,
                        const char *item) {
    return coffer_count(inventory, coffer_find_item(client, item));
}

bool expect_count(Call *call) {
    const CofferInventory *own = coffer_inventory(call->client, COFFER_OWN);
    return has_inventory(call) &&
           compare_numbers(call, count_of(call->client, own, call_name(call, 0)));
}

bool expect_craftable(Call *call) {
    if (has_inventory(call) && !coffer_recipe_name(call->client, call_name(call, 0))) {
        return fail_refused(call->stage, COFFER_UNKNOWN_RECIPE);
    }
    return !call->stage->failure.size &&
           compare_numbers(call, coffer_craftable(call->client, call_name(call, 0)));
}

// The expected words are the statement's last `count`.
bool compare_words(const Call *call, size_t count, Buffer *found) {
    const Words *words = &call->statement->words;
    Buffer expected = {0};
    for (size_t i = words->count - count; i < words->count; i++) {
        buffer_printf(&expected, "%s%s", expected.size ? " " : "", words->at[i]);
    }
    bool is_same = strcmp(buffer_text(&expected), "any") == 0 ||
                   stage_compare(call->stage, buffer_text(&expected),
                                 found->size ? buffer_text(found) : "none");
    buffer_free(&expected);
    buffer_free(found);
    return is_same;
}

static bool compare_record(const Call *call, Buffer *record, size_t count) {
    Buffer found = {0};
    bool is_there = !actor_is_player(call->actor) || has_inventory(call);
    buffer_append(&found, is_there ? buffer_slice(record) : (Slice){0});
    bool is_same = is_there && compare_words(call, count, &found);
    buffer_free(&found);
    record->size = is_same || !call->statement->is_repeated ? 0 : record->size;
    return is_same;
}

bool expect_cues(Call *call) {
    return compare_record(call, &call->actor->cues, call->given->keywords.count - 2);
}

bool expect_events(Call *call) {
    Actor *actor = call->actor;
    Buffer *record = captures_have(call->given, "handling")  ? &actor->handling
                     : captures_have(call->given, "changes") ? &actor->changes
                     : captures_have(call->given, "news")    ? &actor->news
                                                             : &actor->events;
    return compare_record(call, record, call->given->names.count);
}

bool expect_snapshots(Call *call) {
    bool is_same = compare_numbers(call, call->actor->snapshots);
    call->actor->snapshots = is_same || !call->statement->is_repeated ? 0 : call->actor->snapshots;
    return is_same;
}

bool expect_any_snapshots(Call *call) {
    call->actor->snapshots = 0;
    return true;
}

bool expect_chest(Call *call) {
    bool is_open = coffer_find_chest(call->client, call_name(call, 0)) >= 0;
    return has_inventory(call) &&
           stage_compare(call->stage, captures_have(call->given, "open") ? "open" : "closed",
                         is_open ? "open" : "closed");
}

static bool has_one_login(const void *actor) {
    return ((const Actor *)actor)->older.count == 0;
}

bool expect_ended(Call *call) {
    const Actor *actor = call->actor;
    return stage_wait(call->stage, has_one_login, actor, "the older login to end") &&
           stage_compare(call->stage, call_name(call, 0),
                         actor->ended ? coffer_reason_name(actor->ended) : "no end");
}
