// The calls that say something about the next request, and those that gather a batch.
#include "client.h"

void coffer_guard(CofferClient *client, int64_t inventory, int64_t revision) {
    Requests *requests = &client->requests;
    Section guard = {.type = SECTION_GUARD, .guard = {inventory, revision}};
    Reason fault = ++requests->next.guard_count > GUARDS_MAX
                       ? REASON_LIMIT_REACHED
                       : wire_try_put(&requests->next.guards, &guard);
    requests->next.fault = fault ? fault : requests->next.fault;
}

void coffer_with_tags(CofferClient *client, const CofferTag *tags, size_t count) {
    Requests *requests = &client->requests;
    Reason fault = count > TAGS_MAX ? REASON_OUT_OF_RANGE : REASON_OK;
    buffer_free(&requests->next.tags.bytes);
    requests->next.tags.count = 0;
    for (size_t i = 0; i < count && !fault; i++) {
        fault = wire_try_pack(&requests->next.tags, FIELD_TAGS,
                              &(WireTag){slice_of(tags[i].name), tags[i].value});
    }
    requests->next.has_tags = true;
    requests->next.fault = fault ? fault : requests->next.fault;
}

void coffer_keep_bound(CofferClient *client) {
    client->requests.next.keeps_bound = true;
}

void coffer_keep(CofferClient *client, const char *item_or_kind) {
    NextOperation *next = &client->requests.next;
    Reason fault = wire_try_pack(&next->kept, FIELD_NAMES, &(WireName){slice_of(item_or_kind)});
    next->fault = fault ? fault : next->fault;
}

void coffer_with_session(CofferClient *client) {
    client->requests.next.with_session = true;
}

static void add_option(CofferClient *client, const Section *option) {
    NextRequest *whole = &client->requests.whole;
    Reason fault = wire_try_put(&whole->options, option);
    whole->fault = whole->fault ? whole->fault : fault;
}

void coffer_dry_run(CofferClient *client) {
    if (!client->requests.whole.is_dry_run) {
        client->requests.whole.is_dry_run = true;
        add_option(client, &(Section){.type = SECTION_DRY_RUN});
    }
}

void coffer_with_key(CofferClient *client, const char *key) {
    add_option(client, SECTION_OF(KEY, key, .name = slice_of(key)));
}

void coffer_with_note(CofferClient *client, const void *bytes, size_t size) {
    add_option(client, SECTION_OF(NOTE, note, .bytes = {bytes, size}));
}

void coffer_begin_batch(CofferClient *client) {
    NextRequest *whole = &client->requests.whole;
    whole->fault = whole->is_batch ? REASON_NOT_ALLOWED : whole->fault;
    whole->is_batch = true;
    whole->catalog = client->catalog ? client->catalog->hash : 0;
}

Reason composing_fault(const NextOperation *next, int type) {
    bool takes_tags = type == SECTION_ADD || type == SECTION_SET_SLOT ||
                      type == SECTION_MAKE_PILE || type == SECTION_MAIL_NEW;
    bool takes_keep = type == SECTION_TRANSFER || type == SECTION_CLEAR || type == SECTION_SPILL ||
                      type == SECTION_MAIL_FROM;
    bool takes_session =
        type == SECTION_ALLOW || type == SECTION_ALLOW_BANK || type == SECTION_ALLOW_FLAG;
    bool has_unused = (next->has_tags && !takes_tags) ||
                      ((next->keeps_bound || next->kept.count) && !takes_keep) ||
                      (next->with_session && !takes_session);
    return next->fault || !has_unused ? next->fault : REASON_MALFORMED;
}

static void forget_operation(Requests *requests) {
    buffer_free(&requests->next.guards);
    buffer_free(&requests->next.tags.bytes);
    buffer_free(&requests->next.kept.bytes);
    buffer_free(&requests->next.upload);
    requests->next = (NextOperation){0};
}

void composing_add_step(Requests *requests, const Section *operation, Reason fault) {
    NextRequest *whole = &requests->whole;
    if (++whole->step_count <= BATCH_STEPS_MAX && !whole->fault) {
        buffer_append(&whole->steps, buffer_slice(&requests->next.guards));
        fault = fault ? fault : composing_fault(&requests->next, operation->type);
        whole->fault = fault ? fault : wire_try_put(&whole->steps, operation);
        whole->faulty_step = whole->fault ? whole->step_count : 0;
    }
    forget_operation(requests);
}

CofferRequest coffer_send_batch(CofferClient *client) {
    NextRequest *whole = &client->requests.whole;
    whole->is_batch = false;
    return requests_make(client, SECTION_OF(BATCH, batch, .steps = whole->step_count), REASON_OK);
}

void composing_forget_request(Requests *requests) {
    forget_operation(requests);
    buffer_free(&requests->whole.options);
    buffer_free(&requests->whole.steps);
    requests->whole = (NextRequest){0};
}
