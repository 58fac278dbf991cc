// Saved documents, as patches. Whatever their bytes, judging and auditing them must not crash.
#include "dispatch/keys.h"
#include "documents/directory.h"
#include "documents/names.h"
#include "documents/outlines.h"
#include "fuzz.h"
#include "history/balances.h"
#include "mailings/mailing.h"
#include "maintenance/audit.h"
#include "replication/events.h"
#include "transaction/ledger.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

typedef struct {
    Store store;
    Slice patches;
} PatchStore;

static void scan(Store *store, StoreJob *job) {
    Patch patch;
    for (Reader patches = reader_of(((PatchStore *)store)->patches);
         patch_next(&patches, &patch);) {
        job->visit(job, patch.key, patch.cells);
    }
}

void fuzz_one(Slice input) {
    PatchStore store = {{scan, .format = STORED_FORMAT}, input};
    Audit audit = {0};
    REQUIRE(audit_run(&store.store, &audit, &(Problem){""}));
    REQUIRE((audit.differences > 0) == (audit.report.size > 0));
    buffer_free(&audit.report);
}

static void put_owner(Patches *patches, OwnerName alice) {
    static const char HEADER[] = "\1\0\0\0\0\0\0\0\0default";
    Buffer key = {0};
    Buffer stack = {0};
    owner_key(&key, alice);
    stack_encode(&stack, (Stack){&(Item){.key = (char[]){"wood"}}, 5, .serial = 1});
    patches_set(patches, buffer_slice(&key),
                (Cell){slice_of("header"), {(const uint8_t *)HEADER, sizeof HEADER - 1}});
    patches_set(patches, buffer_slice(&key), (Cell){slice_of("s/main:0"), buffer_slice(&stack)});
    key.size = 0;
    balance_key(&key, alice);
    patches_set_number(patches, buffer_slice(&key), slice_of("wood"), 2);
    buffer_free(&stack);
    buffer_free(&key);
}

static void put_ledger(Patches *patches, OwnerName alice) {
    Buffer record = {0};
    WIRE_PUT(&record, RECORD, record, 1, 1, .cause = slice_of("add"));
    WIRE_PUT(&record, MOVED, moved, .to = alice, .item = slice_of("wood"), .count = 3);
    patches_set(patches, page_key(&(PageKey){0}, (RecordId){1, 1}),
                (Cell){slice_of("00000001r"), buffer_slice(&record)});
    span_put(patches, &(Span){1, 1, 1, 1});
    buffer_free(&record);
}

static void put_mailing(Patches *patches) {
    Slice key = slice_of(MAILING_PREFIX "7");
    Buffer units = {0};
    Buffer counters = {0};
    Buffer order = {0};
    stack_encode(&units, (Stack){&(Item){.key = (char[]){"wood"}}, 5});
    mailing_put_counter(&counters, 1, 7);
    mailing_put_order(&order, &(MailingOrder){slice_of("game"), .stack_size = 2,
                                              buffer_slice(&units), buffer_slice(&counters)});
    patches_set(patches, key, (Cell){slice_of("order"), buffer_slice(&order)});
    patches_set(patches, key, (Cell){slice_of("walked"), slice_of("f")});
    patches_set(patches, key,
                (Cell){slice_of("r/0123456789abcdef0123456789abcdef"), slice_of("1")});
    buffer_free(&order);
    buffer_free(&counters);
    buffer_free(&units);
}

void fuzz_write_seeds(void) {
    OwnerName alice = {OWNER_PLAYER, slice_of("alice")};
    Patches patches = {0};
    World world = {0};
    events_skip_to(&world, 5);
    flows_correct(&world, slice_of("wood"), 5);
    world_put_whole(&patches, &world);
    put_owner(&patches, alice);
    put_ledger(&patches, alice);
    names_put_player(&patches, alice.name, 1);
    directory_put(&patches, alice.name, true);
    put_mailing(&patches);
    event_put_lost(&patches, 6);
    key_put_spent(&patches, slice_of(KEY_PREFIX "order"), 1);
    patches_set_number(&patches, slice_of(OUTLINE_PREFIX "1"), slice_of("entries"), 1);
    patches_set_number(&patches, slice_of(SESSION_PREFIX "1"), slice_of(EXPIRY_CELL), 1);
    seed_save(&patches.bytes);
    buffer_free(&patches.bytes);
    world_free(&world);
}
