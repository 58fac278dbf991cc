// The calls that say something about the next request, and those that gather a batch.
#include "catalog/catalog_parse.h"
#include "core/client.h"

Reason composing_refuse(Requests *requests, Reason fault, const char *format, ...) {
    if (!requests->whole.explained) {
        requests->whole.explained = fault;
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(&requests->whole.cause, format, arguments);
        va_end(arguments);
    }
    return fault;
}

Reason composing_put(Requests *requests, Buffer *out, const Section *section) {
    Reason fault = wire_try_put(out, section);
    if (fault == REASON_OUT_OF_RANGE && !requests->whole.explained) {
        requests->whole.explained = fault;
        wire_explain(&requests->whole.cause, section);
    }
    return fault;
}

Reason composing_pack(Requests *requests, Packer *list, FieldKind kind, const void *entry) {
    Reason fault = wire_try_pack(list, kind, entry);
    if (fault == REASON_OUT_OF_RANGE && !requests->whole.explained) {
        requests->whole.explained = fault;
        wire_explain_entry(&requests->whole.cause, kind, entry);
    }
    return fault;
}

Reason composing_check_length(Requests *requests, const char *list, size_t length, int most) {
    if (length <= (size_t)most) {
        return REASON_OK;
    }
    return composing_refuse(requests, REASON_OUT_OF_RANGE, "%s must have at most %d entries", list,
                            most);
}

const Catalog *composing_catalog(const CofferClient *client) {
    return client->requests.whole.catalog ? client->requests.whole.catalog : client->catalog;
}

void composing_keep_catalog(CofferClient *client) {
    NextRequest *whole = &client->requests.whole;
    if (whole->step_count && whole->catalog == NULL && client->catalog) {
        whole->catalog = catalog_share(client->catalog);
    }
}

void coffer_guard(CofferClient *client, int64_t inventory, int64_t revision) {
    Requests *requests = &client->requests;
    Section guard = {.type = SECTION_GUARD, .guard = {inventory, revision}};
    Reason fault = ++requests->next.guard_count > GUARDS_MAX
                       ? composing_refuse(requests, REASON_LIMIT_REACHED,
                                          "guards on a request: at most %d", GUARDS_MAX)
                       : composing_put(requests, &requests->next.guards, &guard);
    if (fault) {
        requests->next.fault = fault;
    }
}

void coffer_with_tags(CofferClient *client, const CofferTag *tags, size_t count) {
    Requests *requests = &client->requests;
    Reason fault = composing_check_length(requests, "tags", count, TAGS_MAX);
    buffer_free(&requests->next.tags.bytes);
    requests->next.tags.count = 0;
    for (size_t i = 0; i < count && !fault; i++) {
        fault = composing_pack(requests, &requests->next.tags, FIELD_TAGS,
                               &(WireTag){slice_of(tags[i].name), tags[i].value});
    }
    requests->next.has_tags = true;
    if (fault) {
        requests->next.fault = fault;
    }
}

void coffer_with_data(CofferClient *client, const char *json) {
    client->requests.next.data.size = 0;
    buffer_append(&client->requests.next.data, slice_of(json));
}

void coffer_keep_bound(CofferClient *client) {
    client->requests.next.keeps_bound = true;
}

void coffer_keep(CofferClient *client, const char *item_or_kind) {
    NextOperation *next = &client->requests.next;
    Reason fault = wire_try_pack(&next->kept, FIELD_NAMES, &(WireName){slice_of(item_or_kind)});
    if (fault) {
        next->fault = fault;
    }
}

void coffer_with_session(CofferClient *client) {
    client->requests.next.with_session = true;
}

static void add_option(CofferClient *client, const Section *option) {
    NextRequest *whole = &client->requests.whole;
    Reason fault = composing_put(&client->requests, &whole->options, option);
    if (!whole->fault) {
        whole->fault = fault;
    }
}

void coffer_dry_run(CofferClient *client) {
    if (!client->requests.whole.is_dry_run) {
        client->requests.whole.is_dry_run = true;
        add_option(client, &(Section){.type = SECTION_DRY_RUN});
    }
}

void coffer_allow_similar_name(CofferClient *client) {
    if (!client->requests.whole.allows_similar_name) {
        client->requests.whole.allows_similar_name = true;
        add_option(client, &(Section){.type = SECTION_ALLOW_SIMILAR});
    }
}

void coffer_with_key(CofferClient *client, const char *key) {
    add_option(client, SECTION_OF(KEY, key, .name = slice_of(key)));
}

void coffer_with_note(CofferClient *client, const void *bytes, size_t size) {
    add_option(client, SECTION_OF(NOTE, note, .bytes = {bytes, size}));
}

void coffer_with_why(CofferClient *client, const char *why) {
    if (slice_of(why).size) {
        add_option(client, SECTION_OF(WHY, why, .text = slice_of(why)));
    }
}

void coffer_begin_batch(CofferClient *client) {
    NextRequest *whole = &client->requests.whole;
    whole->fault = whole->is_batch ? REASON_NOT_ALLOWED : whole->fault;
    whole->is_batch = true;
}

// An option is a field of the operations that take it.
static bool is_unused(bool is_given, int type, const char *field) {
    return is_given && section_field(type, field) == NULL;
}

Reason composing_fault(const NextOperation *next, int type) {
    if (next->fault) {
        return next->fault;
    }
    if (is_unused(next->has_tags, type, "tags") || is_unused(next->data.size, type, "data") ||
        is_unused(next->keeps_bound || next->kept.count, type, "keep") ||
        is_unused(next->with_session, type, "with_session")) {
        return REASON_MALFORMED;
    }
    return REASON_OK;
}

static void forget_operation(Requests *requests) {
    buffer_free(&requests->next.guards);
    buffer_free(&requests->next.tags.bytes);
    buffer_free(&requests->next.data);
    buffer_free(&requests->next.kept.bytes);
    buffer_free(&requests->next.upload);
    requests->next = (NextOperation){0};
}

void composing_add_step(Requests *requests, const Section *operation, Reason fault) {
    NextRequest *whole = &requests->whole;
    if (++whole->step_count <= BATCH_STEPS_MAX && !whole->fault) {
        buffer_append(&whole->steps, buffer_slice(&requests->next.guards));
        if (!fault) {
            fault = composing_fault(&requests->next, operation->type);
        }
        if (!fault) {
            fault = composing_put(requests, &whole->steps, operation);
        }
        whole->fault = fault;
        whole->faulty_step = whole->fault ? whole->step_count : 0;
    }
    forget_operation(requests);
}

void composing_forget_request(Requests *requests) {
    forget_operation(requests);
    buffer_free(&requests->whole.options);
    buffer_free(&requests->whole.steps);
    buffer_free(&requests->whole.cause);
    catalog_destroy(requests->whole.catalog);
    requests->whole = (NextRequest){0};
}
