// The ledger's requests, as coffer.h offers them.
#include "core/client.h"

CofferRequest coffer_history(CofferClient *client, const CofferSearch *search) {
    return requests_make(client,
                         SECTION_OF(HISTORY, history, search->since_ms, search->until_ms,
                                    search->after, slice_of(search->by),
                                    private_owner(search->owner), .item = slice_of(search->item)),
                         REASON_OK);
}

CofferRequest coffer_list_flows(CofferClient *client, const char *item, const char *after) {
    return requests_make(client, SECTION_OF(FLOWS, flows, slice_of(item), .after = slice_of(after)),
                         REASON_OK);
}

CofferRequest coffer_undo(CofferClient *client, const CofferRecordId *records, size_t count) {
    Packer ids = {0};
    Reason fault = composing_check_length(&client->requests, "records", count, UNDONE_RECORDS_MAX);
    for (size_t i = 0; i < count && !fault; i++) {
        fault = composing_pack(&client->requests, &ids, FIELD_RECORDS,
                               &(RecordId){records[i].number, records[i].unix_ms});
    }
    CofferRequest request =
        requests_make(client, SECTION_OF(UNDO, undo, .records = wire_packed(&ids)), fault);
    buffer_free(&ids.bytes);
    return request;
}
