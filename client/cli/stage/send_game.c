// The statements that are the game's requests.
#include "file.h"
#include "perform.h"
#include "text.h"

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

// Those after "for", or 0 without it. "for 0" must not mean for good.
static int64_t seconds_of(const Call *call) {
    int64_t seconds =
        captures_have(call->given, "for") ? call_number(call, call->given->numbers.count - 1) : 0;
    return captures_have(call->given, "for") && seconds == 0 ? -1 : seconds;
}

CofferRequest send_add(Call *call) {
    give_tags(call);
    return (captures_have(call->given, "exact") ? coffer_add_exact : coffer_add)(
        call->client, call_owner(call, 0), call_name(call, 1), call_number(call, 0));
}

CofferRequest send_remove(Call *call) {
    return coffer_remove(call->client, call_owner(call, 0), call_name(call, 1),
                         call_number(call, 0));
}

static CofferRequest set_slot(Call *call, const char *item, int64_t count) {
    CofferSlot slot = call_owners_slot(call);
    if (call->is_failed) {
        return 0;
    }
    give_tags(call);
    return coffer_set_slot(call->client, call_owner(call, 0), slot.container, slot.index, item,
                           count);
}

CofferRequest send_set(Call *call) {
    return set_slot(call, NULL, 0);
}

CofferRequest send_set_item(Call *call) {
    return set_slot(call, call_name(call, 1), call_number(call, 0));
}

CofferRequest send_chest(Call *call) {
    return coffer_create_chest(call->client, call_name(call, 0), call_number(call, 0),
                               captures_have(call->given, "public"));
}

CofferRequest send_destroy(Call *call) {
    return captures_have(call->given, "into")
               ? coffer_destroy_chest_into(call->client, call_name(call, 0), call_owner(call, 1))
               : coffer_destroy_chest(call->client, call_name(call, 0),
                                      captures_have(call->given, "discard"));
}

CofferRequest send_allow(Call *call) {
    return coffer_allow(call->client, call_name(call, 0), call_name(call, 1), seconds_of(call));
}

CofferRequest send_revoke(Call *call) {
    return coffer_revoke(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_public(Call *call) {
    return coffer_set_public(call->client, call_name(call, 0), captures_have(call->given, "on"));
}

CofferRequest send_kick(Call *call) {
    return coffer_kick(call->client, call_name(call, 0));
}

CofferRequest send_erase(Call *call) {
    return coffer_erase(call->client, call_name(call, 0));
}

CofferRequest send_reload(Call *call) {
    call->stage->has_lost_slots = true;
    return coffer_reload(call->client);
}

static CofferTarget target_of(Call *call) {
    SlotRef written = call->given->slots.at[0];
    int64_t serial = 0;
    if (written.serial == NULL) {
        CofferSlot slot = call_owners_slot(call);
        return coffer_by_slot(call_owner(call, 0), slot.container, slot.index);
    }
    if (!text_to_int(slice_of(written.serial), &serial)) {
        text_to_int(slice_of(call_pinned(call, written.text)), &serial);
    }
    return coffer_by_serial(call_owner(call, 0), serial);
}

CofferRequest send_spend(Call *call) {
    CofferTarget stack = target_of(call);
    if (call->is_failed) {
        return 0;
    }
    return call->given->numbers.count ? coffer_spend(call->client, stack, call_number(call, 0))
                                      : coffer_spend_all(call->client, stack);
}

CofferRequest send_tag(Call *call) {
    CofferTarget stack = target_of(call);
    return call->is_failed
               ? 0
               : coffer_set_tag(call->client, stack, call_name(call, 1), call_number(call, 0));
}

static CofferRequest change_tag(Call *call, int64_t sign) {
    CofferTarget stack = target_of(call);
    int64_t amount = call_number(call, 0);
    // A negative amount is out of range, and not a change the other way.
    return call->is_failed ? 0
                           : coffer_change_tag(call->client, stack, call_name(call, 1),
                                               amount < 0 ? INT64_MAX : sign * amount);
}

CofferRequest send_raise(Call *call) {
    return change_tag(call, 1);
}

CofferRequest send_lower(Call *call) {
    return change_tag(call, -1);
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

CofferRequest send_allow_bank(Call *call) {
    return coffer_allow_bank(call->client, call_name(call, 1), call_name(call, 0),
                             seconds_of(call));
}

CofferRequest send_revoke_bank(Call *call) {
    return coffer_revoke_bank(call->client, call_name(call, 1), call_name(call, 0));
}

CofferRequest send_pile(Call *call) {
    give_tags(call);
    return coffer_make_pile(call->client, call_name(call, 0), call_number(call, 0),
                            seconds_of(call), captures_have(call->given, "public"));
}

CofferRequest send_show(Call *call) {
    return coffer_show(call->client, call_owner(call, 0), call_name(call, 1));
}

CofferRequest send_hide(Call *call) {
    return coffer_hide(call->client, call_owner(call, 0), call_name(call, 1));
}

CofferRequest send_listen(Call *call) {
    return coffer_listen(call->client, call_name(call, 0));
}

CofferRequest send_confirm(Call *call) {
    return coffer_confirm(call->client, call_name(call, 0),
                          call->given->numbers.count ? call_number(call, 0)
                                                     : call->actor->last_event);
}

CofferRequest send_forget(Call *call) {
    return coffer_forget_consumer(call->client, call_name(call, 0));
}
