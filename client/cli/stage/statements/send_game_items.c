// The statements by which the game makes, moves and destroys items.
#include "os/file.h"
#include "statements/perform.h"

#include <string.h>

enum { IMPORT_BYTES_MAX = 16 * 1024 * 1024 };

static void give_tags(Call *call) {
    LIST(CofferTag) tags = {0};
    if (call->given->tags == NULL) {
        return;
    }
    Slice name;
    int64_t value = 0;
    for (Slice inside = tags_inside(call->given->tags); next_tag(&inside, &name, &value);) {
        LIST_ADD(tags, (CofferTag){call_text(call, name), value});
    }
    coffer_with_tags(call->client, tags.at, tags.count);
    free(tags.at);
}

static void give_tags_and_data(Call *call) {
    give_tags(call);
    if (call_json(call)) {
        coffer_with_data(call->client, call_json(call));
    }
}

CofferRequest send_add(Call *call) {
    CofferTarget to = call_first_target(call);
    CofferExcess excess = captures_have(call->given, "exact")   ? COFFER_EXCESS_REFUSED
                          : captures_have(call->given, "spill") ? COFFER_EXCESS_SPILLED
                          : captures_have(call->given, "mail")  ? COFFER_EXCESS_MAILED
                                                                : COFFER_EXCESS_LEFT;
    if (call->is_failed) {
        return 0;
    }
    give_tags_and_data(call);
    return coffer_add_to(call->client, to, call_name(call, 1), call_number(call, 0), excess);
}

CofferRequest send_remove(Call *call) {
    CofferTarget from = call_first_target(call);
    return call->is_failed
               ? 0
               : coffer_remove_from(call->client, from, call_name(call, 1), call_number(call, 0));
}

CofferRequest send_remove_any(Call *call) {
    CofferTarget from = call_first_target(call);
    if (call->is_failed) {
        return 0;
    }
    return coffer_remove_any(call->client, from, call_name(call, 1), call_number(call, 0));
}

// Passes on the names after the statement's owners.
static void give_kept(const Call *call, size_t owners) {
    for (size_t i = owners; call_name(call, i); i++) {
        if (strcmp(call_name(call, i), "bound") == 0) {
            coffer_keep_bound(call->client);
        } else {
            coffer_keep(call->client, call_name(call, i));
        }
    }
}

CofferRequest send_transfer(Call *call) {
    const Captures *given = call->given;
    const WrittenSlot *source = captures_have(given, "from") ? given->slots.at : NULL;
    const WrittenSlot *place =
        captures_have(given, "to") ? given->slots.at + (source != NULL) : NULL;
    CofferTarget from = call_target(call, call_owner(call, 0), source);
    CofferTarget to = call_target(call, call_owner(call, 1), place);
    if (call->is_failed) {
        return 0;
    }
    give_kept(call, 2);
    return given->numbers.count ? coffer_transfer_some(call->client, from, to, call_number(call, 0))
                                : coffer_transfer(call->client, from, to);
}

CofferRequest send_clear(Call *call) {
    CofferTarget from = call_first_target(call);
    give_kept(call, 1);
    return call->is_failed ? 0 : coffer_clear(call->client, from);
}

CofferRequest send_spill(Call *call) {
    CofferTarget from = call_first_target(call);
    give_kept(call, 1);
    return call->is_failed ? 0 : coffer_spill(call->client, from, call_seconds(call));
}

CofferRequest send_collect(Call *call) {
    return coffer_collect(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_craft_in(Call *call) {
    if (captures_have(call->given, "max")) {
        return coffer_craft_max_in(call->client, call_owner(call, 1), call_recipe(call));
    }
    return coffer_craft_in(call->client, call_owner(call, 1), call_recipe(call),
                           call->given->numbers.count ? call_number(call, 0) : 1);
}

static CofferRequest set_slot(Call *call, const char *item, int64_t count) {
    CofferSlot slot = call_owners_slot(call, call_owner(call, 0), call->given->slots.at[0]);
    if (call->is_failed) {
        return 0;
    }
    give_tags_and_data(call);
    return coffer_set_slot(call->client, call_owner(call, 0), slot.container, slot.index, item,
                           count);
}

CofferRequest send_set(Call *call) {
    return set_slot(call, NULL, 0);
}

CofferRequest send_set_item(Call *call) {
    return set_slot(call, call_name(call, 1), call_number(call, 0));
}

CofferRequest send_spend(Call *call) {
    CofferTarget stack = call_first_target(call);
    if (call->is_failed) {
        return 0;
    }
    return call->given->numbers.count ? coffer_spend(call->client, stack, call_number(call, 0))
                                      : coffer_spend_all(call->client, stack);
}

CofferRequest send_tag(Call *call) {
    CofferTarget stack = call_first_target(call);
    return call->is_failed
               ? 0
               : coffer_set_tag(call->client, stack, call_name(call, 1), call_number(call, 0));
}

static CofferRequest change_tag(Call *call, int64_t sign) {
    CofferTarget stack = call_first_target(call);
    int64_t amount = call_number(call, 0);
    // A negative amount is out of range, and not a change the other way.
    if (call->is_failed) {
        return 0;
    }
    return coffer_change_tag(call->client, stack, call_name(call, 1),
                             amount < 0 ? INT64_MAX : sign * amount);
}

CofferRequest send_raise(Call *call) {
    return change_tag(call, 1);
}

CofferRequest send_lower(Call *call) {
    return change_tag(call, -1);
}

CofferRequest send_data(Call *call) {
    CofferTarget stack = call_first_target(call);
    return call->is_failed ? 0 : coffer_set_data(call->client, stack, call_json(call));
}

CofferRequest send_bind(Call *call) {
    CofferTarget stack = call_first_target(call);
    return call->is_failed ? 0 : coffer_bind(call->client, stack, call_name(call, 1));
}

CofferRequest send_unbind(Call *call) {
    CofferTarget stack = call_first_target(call);
    return call->is_failed ? 0 : coffer_unbind(call->client, stack);
}

CofferRequest send_layout(Call *call) {
    call->stage->has_lost_slots = true;
    return coffer_set_layout(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_import(Call *call) {
    const char *source = call_name(call, 1);
    Buffer text = {0};
    if (source[0] == '$') {
        buffer_append(&text, slice_of(call_pinned(call, source)));
    } else {
        char *path =
            call->stage->path ? path_beside(call->stage->path, source) : alloc_text(source);
        Problem problem;
        call->is_failed = !file_read(path, IMPORT_BYTES_MAX, &text, &problem) &&
                          !stage_fail(call->stage, "%s", problem.text);
        free(path);
    }
    CofferRequest request = call->is_failed ? 0
                                            : coffer_import(call->client, call_owner(call, 0),
                                                            (const char *)text.data, text.size);
    buffer_free(&text);
    return request;
}

CofferRequest send_pile(Call *call) {
    give_tags_and_data(call);
    return coffer_make_pile(call->client, call_name(call, 0), call_number(call, 0),
                            call_seconds(call), captures_have(call->given, "public"));
}

CofferRequest send_mail_new(Call *call) {
    give_tags_and_data(call);
    return coffer_mail_new_for(call->client, call_name(call, 0), call_name(call, 2),
                               call_name(call, 1), call_number(call, 0), call_seconds(call));
}

CofferRequest send_mail_all(Call *call) {
    give_tags_and_data(call);
    return coffer_mail_all_for(call->client, call_name(call, 1), call_name(call, 0),
                               call_number(call, 0), call_seconds(call));
}

CofferRequest send_mail_from(Call *call) {
    CofferTarget from = call_target(call, call_owner(call, 1), call->given->slots.at);
    return call->is_failed ? 0
                           : coffer_mail_from_for(call->client, call_name(call, 0),
                                                  call_name(call, 2), from, call_seconds(call));
}
