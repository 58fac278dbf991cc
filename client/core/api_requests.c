// The requests of coffer.h that take more than a row of the schema can say. calls.c has the rest.
#include "core/arguments.h"

_Static_assert((int)COFFER_EVERYTHING == (int)EXTENT_ALL &&
                   (int)COFFER_EXCESS_MAILED == (int)EXCESS_MAILED &&
                   (int)COFFER_OWNER_MAILBOX == (int)OWNER_MAILBOX &&
                   (int)COFFER_OWNER_ERASED == (int)OWNER_ERASED,
               "coffer.h differs from sections.h");

// On the wire, a count of 0 means something else.
static Reason refuse_count_of_zero(CofferClient *client) {
    return composing_refuse(&client->requests, REASON_OUT_OF_RANGE, "count must be from 1 to %d",
                            COUNT_MAX);
}

CofferRequest coffer_set_slot(CofferClient *client, CofferOwner owner, const char *container,
                              int64_t index, const char *item, int64_t count) {
    Reason fault = REASON_OK;
    Section *operation = SECTION_OF(SET_SLOT, set_slot, private_owner(owner), slice_of(container),
                                    index, .has_tags = client->requests.next.has_tags,
                                    .tags = argument_tags(client), .data = argument_data(client));
    if (item) {
        operation->set_slot.item = argument_item(client, item, &fault);
        operation->set_slot.count = count;
    }
    if (item && count == 0) {
        fault = refuse_count_of_zero(client);
    }
    return requests_make(client, operation, fault);
}

CofferRequest coffer_transfer_some(CofferClient *client, CofferTarget stack, CofferTarget to,
                                   int64_t count) {
    return requests_make(client,
                         SECTION_OF(TRANSFER, transfer, private_target(stack), private_target(to),
                                    argument_keep(client), .count = count),
                         count ? REASON_OK : refuse_count_of_zero(client));
}

CofferRequest coffer_change_tag(CofferClient *client, CofferTarget stack, const char *tag,
                                int64_t change) {
    return requests_make(client,
                         SECTION_OF(RETAG, retag, private_target(stack), slice_of(tag),
                                    change < 0 ? RETAG_LOWER : RETAG_RAISE,
                                    .amount = change < 0 && change > INT64_MIN ? -change : change),
                         REASON_OK);
}

CofferRequest coffer_import(CofferClient *client, CofferOwner owner, const char *json,
                            size_t size) {
    Slice text = {(const uint8_t *)json, size > UPLOAD_BYTES_MAX ? 0 : size};
    buffer_append(&client->requests.next.upload, text);
    return requests_make(
        client, SECTION_OF(IMPORT, import, private_owner(owner), .hash = digest_short(text)),
        text.size < size ? composing_refuse(&client->requests, REASON_LIMIT_REACHED,
                                            "bytes of an import: at most %d", UPLOAD_BYTES_MAX)
                         : REASON_OK);
}

static CofferRequest create_chest(CofferClient *client, const char *chest, const char *layout,
                                  int64_t slots, bool is_public, bool if_absent) {
    return requests_make(client,
                         SECTION_OF(CREATE_CHEST, create_chest, slice_of(chest), layout ? 1 : slots,
                                    is_public, slice_of(layout), .if_absent = if_absent),
                         REASON_OK);
}

CofferRequest coffer_create_chest(CofferClient *client, const char *chest, const char *layout,
                                  int64_t slots, bool is_public) {
    return create_chest(client, chest, layout, slots, is_public, false);
}

CofferRequest coffer_ensure_chest(CofferClient *client, const char *chest, const char *layout,
                                  int64_t slots, bool is_public) {
    return create_chest(client, chest, layout, slots, is_public, true);
}

CofferRequest coffer_list_letters(CofferClient *client, const char *player) {
    player = player ? player : coffer_inventory_name(client->mirror.reach.own);
    return requests_make(client, SECTION_OF(LETTERS, letters, .player = slice_of(player)),
                         REASON_OK);
}

CofferRequest coffer_history(CofferClient *client, const CofferSearch *search) {
    return requests_make(client,
                         SECTION_OF(HISTORY, history, search->since_ms, search->until_ms,
                                    search->after, slice_of(search->by),
                                    private_owner(search->owner), .item = slice_of(search->item)),
                         REASON_OK);
}

CofferRequest coffer_trace(CofferClient *client, int64_t serial, const CofferSearch *search) {
    return requests_make(client,
                         SECTION_OF(TRACE, trace, search->since_ms, search->until_ms, search->after,
                                    slice_of(search->by), private_owner(search->owner),
                                    slice_of(search->item), .serial = serial),
                         REASON_OK);
}

// Fills in the records, which are a field of the operation.
static CofferRequest make_undo(CofferClient *client, const Section *operation, Packed *field,
                               const CofferRecordId *records, size_t count) {
    Packer ids = {0};
    Reason fault = composing_check_length(&client->requests, "records", count, UNDONE_RECORDS_MAX);
    for (size_t i = 0; i < count && !fault; i++) {
        fault = composing_pack(&client->requests, &ids, FIELD_RECORDS,
                               &(RecordId){records[i].number, records[i].unix_ms});
    }
    *field = wire_packed(&ids);
    CofferRequest request = requests_make(client, operation, fault);
    buffer_free(&ids.bytes);
    return request;
}

CofferRequest coffer_undo(CofferClient *client, const CofferRecordId *records, size_t count) {
    Section undo = {.type = SECTION_UNDO};
    return make_undo(client, &undo, &undo.undo.records, records, count);
}

CofferRequest coffer_restore(CofferClient *client, const CofferRecordId *records, size_t count) {
    Section restore = {.type = SECTION_RESTORE};
    return make_undo(client, &restore, &restore.restore.records, records, count);
}
