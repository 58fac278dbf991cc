// A world's own document. Its consumers and shops' stocks are known only to a backup. The rest can
// be read off the other documents, or skipped past as after a restore.
#include "access/rights.h"
#include "base/text.h"
#include "documents/former_items.h"
#include "ground/piles.h"
#include "guilds/quota_counts.h"
#include "mail/mailbox.h"
#include "mail/returns.h"
#include "mailings/mailing.h"
#include "maintenance/repairing.h"
#include "maintenance/restore.h"
#include "replication/events.h"
#include "transaction/pages.h"

// Nobody knows how long such a pile had left, and too long harms less than too short.
enum { RELISTED_PILE_MS = 3600 * 1000 };

World *repairing_world(const Repairing *repairing, int64_t number) {
    FoundWorld *found = number ? map_get(&repairing->worlds, MAP_KEY(number))
                               : map_value(repairing->worlds.entries);
    REQUIRE(found);
    return &found->world;
}

// What a backup of format 1 lacks, the clock, is found out anyway.
static bool read_copy(World *world, const Loss *loss, int64_t format) {
    Buffer cells = {0};
    buffer_append(&cells, buffer_slice(&loss->copy));
    if (format == 1) {
        Patches clock = {0};
        world_put_first_clock(&clock, buffer_slice(&loss->copy), 0);
        Patch patch;
        patch_next(&(Reader){.rest = buffer_slice(&clock.bytes)}, &patch);
        buffer_append(&cells, patch.cells);
        buffer_free(&clock.bytes);
    }
    bool is_read = world_read(world, buffer_slice(&cells));
    buffer_free(&cells);
    return is_read;
}

typedef struct {
    int64_t world;
    LIST(int64_t) numbers;
} KeptEvents;

static void note_event(void *context, const Document *event) {
    KeptEvents *kept = context;
    int64_t number = 0;
    if (event->world == kept->world &&
        text_to_int(slice_from(event->key, strlen(EVENT_PREFIX)), &number) && number > 0) {
        LIST_ADD(kept->numbers, number);
    }
}

// Events are deleted from the oldest on, so a hole among those that are kept is a restore's.
static void recount_events(Edit *edit, World *world, int64_t number) {
    KeptEvents kept = {number};
    edit_scan(edit, EVENT_PREFIX, note_event, &kept);
    Counters *counters = &world->counters;
    if (kept.numbers.count) {
        qsort(kept.numbers.at, kept.numbers.count, sizeof(int64_t), compare_numbers);
        counters->events = kept.numbers.at[0] - 1;
        map_clear(world_list(world, &EVENT_GAPS_LIST), free);
    }
    counters->deleted_events = counters->events;
    LIST_EACH (i, kept.numbers) {
        if (kept.numbers.at[i] - 1 > counters->events) {
            events_skip_to(world, kept.numbers.at[i] - 1);
        }
        counters->events = kept.numbers.at[i];
    }
    MAP_EACH (entry, *world_list(world, &CONSUMERS_LIST)) {
        int64_t *confirmed = map_value(entry);
        *confirmed = MIN_OF(MAX_OF(*confirmed, counters->deleted_events), counters->events);
    }
    free(kept.numbers.at);
}

static void end_timed_rights(void *context, const Document *owner) {
    rights_end_timed(edit_patches(context, owner->world), owner->key, owner->cells);
    quota_counts_end_saved(edit_patches(context, owner->world), owner->key, owner->cells);
}

void rebuild_world(Repairing *repairing, const Loss *loss) {
    World *world = repairing_world(repairing, loss->world);
    World copy = {0};
    bool has_copy = loss->copy.size && read_copy(&copy, loss, repairing->repair->backup->format);
    world_free(world);
    *world = (World){0};
    if (has_copy) {
        *world = copy;
    } else {
        world_free(&copy);
    }
    repairing->clock_ms = MAX_OF(repairing->clock_ms, world->counters.clock_ms);
    world->counters.clock_ms = repairing->clock_ms;
    map_clear(world_list(world, &GAME_SESSIONS_LIST), free);
    map_clear(world_list(world, &PILE_EXPIRY.list), free);
    former_items_remember_renamings(world, repairing->engine->catalog);
    recount_events(&repairing->edit, world, loss->world);
    restore_skip_counters(world, loss->world, NULL, repairing->repair->random);
    // The clock may now stand earlier than it did, and a right that had ended must not come back.
    edit_scan(&repairing->edit, PLAYER_PREFIX, end_timed_rights, &repairing->edit);
    edit_scan(&repairing->edit, CHEST_PREFIX, end_timed_rights, &repairing->edit);
    world_put_whole(edit_patches(&repairing->edit, loss->world), world);
    edit_save(&repairing->edit);
    repair_report(repairing, slice_of(WORLD_KEY),
                  "made again, %s; rights with a time limit have ended",
                  has_copy ? "with the backup's consumers and stocks"
                           : "without consumers, and with the catalog's stocks");
}

static void list_pile(void *context, const Document *pile) {
    const Repairing *repairing = context;
    World *world = repairing_world(repairing, pile->world);
    Slice name = slice_from(pile->key, strlen(CHEST_PREFIX));
    if (!map_get(world_list(world, &PILE_EXPIRY.list), name)) {
        world_remember(world, &PILE_EXPIRY.list, name, repairing->clock_ms + RELISTED_PILE_MS);
    }
}

// Its count of letters starts again.
static void list_mailing(void *repairing, const Document *mailing) {
    World *world = repairing_world(repairing, mailing->world);
    Slice number = slice_from(mailing->key, strlen(MAILING_PREFIX));
    if (!map_get(world_list(world, &MAILINGS_LIST), number)) {
        world_remember(world, &MAILINGS_LIST, number, 0);
    }
}

// A letter does not say from which world it was sent, and any of them may stay down.
static void list_returns(void *repairing, const Document *mailbox) {
    int64_t due_ms = mailbox_first_saved_return(mailbox->cells);
    if (due_ms == 0) {
        return;
    }
    Slice player = slice_from(mailbox->key, strlen(MAILBOX_PREFIX));
    MAP_EACH (entry, ((Repairing *)repairing)->worlds) {
        FoundWorld *found = map_value(entry);
        world_remember(&found->world, &LETTER_RETURN.list, player, due_ms);
    }
}

// For a list of the documents whose keys have that prefix.
static void unlist_missing(const Repairing *repairing, FoundWorld *found, const WorldList *list,
                           const char *prefix) {
    MAP_EACH (entry, *world_list(&found->world, list)) {
        Buffer key = {0};
        buffer_printf(&key, "%s%.*s", prefix, SLICE_ARGS(map_key(entry)));
        if (!is_present(repairing, found->number, buffer_slice(&key))) {
            world_remember(&found->world, list, map_key(entry), -1);
        }
        buffer_free(&key);
    }
}

static void count_page(void *repairing, const Document *page) {
    repairing_world(repairing, page->world)->counters.record_bytes +=
        page_record_bytes(page->cells);
}

void worlds_recount_and_save(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    MAP_EACH (entry, repairing->worlds) {
        FoundWorld *found = map_value(entry);
        found->world.counters.record_bytes = 0;
        unlist_missing(repairing, found, &PILE_EXPIRY.list, CHEST_PREFIX);
        unlist_missing(repairing, found, &MAILINGS_LIST, MAILING_PREFIX);
    }
    edit_scan(edit, CHEST_PREFIX PILE_PREFIX, list_pile, repairing);
    edit_scan(edit, MAILING_PREFIX, list_mailing, repairing);
    edit_scan(edit, MAILBOX_PREFIX, list_returns, repairing);
    edit_scan(edit, PAGE_PREFIX, count_page, repairing);
    MAP_EACH (entry, repairing->worlds) {
        const FoundWorld *found = map_value(entry);
        world_put_whole(edit_patches(edit, found->number), &found->world);
    }
    edit->clock_ms = repairing->clock_ms;
    edit_save(edit);
}
