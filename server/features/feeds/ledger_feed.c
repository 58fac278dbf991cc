#include "feeds/ledger_feed.h"

#include "access/access.h"
#include "documents/commits.h"
#include "feeds/ledger_slice.h"
#include "feeds/ledger_tail.h"
#include "feeds/pacing.h"
#include "history/shown_records.h"

#include <inttypes.h>

// For all feeds together, since the game's queries wait in the same lane.
enum { SCANS_AT_ONCE = 4 };

// On the engine: the scans that are under way, even for feeds that have ended.
static const AttachmentType SCANS = {sizeof(size_t)};

typedef struct {
    Feed feed;
    char name[NAME_BYTES_MAX + 1];
    OwnerName owner;
    bool is_tail_reader;
    int64_t opened_after; // older records come from the store, which has them as they are now

    int64_t after; // all up to this number is sent, or is among `unsent`
    bool is_from_oldest;
    LedgerSlice slice;
    Reader unsent; // of the slice's records
} LedgerFeed;

static Reason check_start(Request *request, Feed *feed) {
    const LedgerFeed *self = (LedgerFeed *)feed;
    if (self->owner.name.size && access_check(feed->engine, &feed->actor, self->owner, VERB_VIEW)) {
        return REASON_NOT_ALLOWED;
    }
    if (self->after < 0 || self->after > self->opened_after) {
        return request_refuse(request, REASON_NO_SUCH_RECORD,
                              "this world has had no record %" PRId64, self->after);
    }
    return REASON_OK;
}

static void start(Feed *feed, FeedWanted wanted) {
    LedgerFeed *self = (LedgerFeed *)feed;
    if (wanted.owner.name.size && !is_name(wanted.owner.name)) {
        feed_end(feed, REASON_BAD_NAME, (Slice){0});
        return;
    }
    slice_copy_text(wanted.owner.name, self->name, sizeof self->name);
    self->owner = (OwnerName){wanted.owner.kind, slice_of(self->name)};
    self->opened_after = feed->engine->world->counters.records;
    self->after = wanted.after == FEED_FROM_NOW ? self->opened_after : wanted.after;
    self->is_from_oldest = wanted.after == 0 && self->opened_after > 0;
    if (feed_check(feed, check_start)) {
        return;
    }
    ledger_tail_join(feed->engine);
    self->is_tail_reader = true;
    // Any other start is answered once its first slice shows that nothing is missing.
    if (self->is_from_oldest || self->after == self->opened_after) {
        feed_accept(feed, self->after);
    }
}

static void stop(Feed *feed) {
    if (((LedgerFeed *)feed)->is_tail_reader) {
        ledger_tail_leave(feed->engine);
    }
}

static void release(Feed *feed) {
    ledger_slice_free(&((LedgerFeed *)feed)->slice);
}

static void end_for_slice(LedgerFeed *self, Reason reason) {
    Buffer detail = {0};
    if (reason == REASON_NO_SUCH_RECORD) {
        buffer_printf(&detail, "what follows %" PRId64 " is no longer kept, or that was no record",
                      self->after);
    }
    if (reason == REASON_NO_SUCH_RECORD && self->slice.next_kept) {
        buffer_printf(&detail, "; the ledger goes on at %" PRId64, self->slice.next_kept);
    }
    feed_end(&self->feed, reason, buffer_slice(&detail));
    buffer_free(&detail);
}

static void take_slice(LedgerFeed *self) {
    if (!self->feed.is_answered) {
        feed_accept(&self->feed, self->after);
    }
    self->after = self->slice.until;
    self->is_from_oldest = self->slice.is_from_oldest;
    self->unsent = reader_of(buffer_slice(&self->slice.records));
}

static void finish_scan(void *context, StoreJob *scan);

// The feed gets no turn while its waiter has a ticket.
static void submit(Feed *feed, StoreJob *scan) {
    ++*(size_t *)attachment_get(&feed->engine->attachments, &SCANS);
    scan->ticket = waiter_begin(feed->engine, &feed->actor.waiter);
    commits_read(feed->engine, scan, finish_scan);
}

static void finish_scan(void *context, StoreJob *scan) {
    Engine *engine = context;
    --*(size_t *)attachment_get(&engine->attachments, &SCANS);
    const Waiter *waiter = waiter_find(engine, scan->ticket);
    if (waiter == NULL) {
        return;
    }
    LedgerFeed *self = waiter->context;
    int64_t began_ns = work_ns(&engine->work);
    StoreJob *next = NULL;
    Reason reason = ledger_slice_continue(engine, &self->slice, scan, &next);
    pacing_charge(&self->feed, began_ns);
    if (reason) {
        end_for_slice(self, reason);
    } else if (next) {
        submit(&self->feed, next);
    } else {
        waiter_wake(engine, scan->ticket);
    }
}

static void wake(void *feed) {
    take_slice(feed);
}

static bool begin_slice(LedgerFeed *self) {
    Engine *engine = self->feed.engine;
    if (*(size_t *)attachment_get(&engine->attachments, &SCANS) == SCANS_AT_ONCE) {
        return false;
    }
    self->slice = (LedgerSlice){self->after, self->is_from_oldest, self->owner};
    submit(&self->feed, ledger_slice_begin(engine, &self->slice));
    return true;
}

static void send_record(Feed *feed, Slice shown) {
    Buffer sections = {0};
    Section section;
    for (Reader reader = reader_of(shown); reader.rest.size && !wire_get(&reader, &section);) {
        record_put_present(&sections, feed->engine->catalog, section);
    }
    feed_send(feed, buffer_slice(&sections));
    buffer_free(&sections);
}

static bool send_from_tail(LedgerFeed *self) {
    enum { BYTES_IN_A_STEP = 64 };
    Engine *engine = self->feed.engine;
    SavedRecord record;
    if (!ledger_tail_next(engine, &self->after, &record)) {
        return false;
    }
    self->is_from_oldest = false;
    work_count_steps(&engine->work, (int64_t)record.size / BYTES_IN_A_STEP);
    if (self->owner.name.size == 0 || record_concerns(&record, self->owner)) {
        Buffer shown = {0};
        record_put_shown(&shown, &record);
        send_record(&self->feed, buffer_slice(&shown));
        buffer_free(&shown);
    }
    return true;
}

static bool step(Feed *feed) {
    LedgerFeed *self = (LedgerFeed *)feed;
    if (self->unsent.rest.size) {
        send_record(feed, reader_sized(&self->unsent, 4));
        return true;
    }
    ledger_slice_free(&self->slice);
    if (self->after >= self->opened_after && ledger_tail_reaches(feed->engine, self->after)) {
        return send_from_tail(self);
    }
    return begin_slice(self);
}

const FeedType LEDGER_FEED = {
    .size = sizeof(LedgerFeed),
    .like_request = SECTION_HISTORY,
    .backlog_bytes = BACKLOG_BYTES_BEHIND,
    .start = start,
    .wake = wake,
    .step = step,
    .stop = stop,
    .release = release,
};
