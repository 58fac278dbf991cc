// A client's life, and the way of each message from the server through it.
#include "core/client.h"

#include "formats/snapshot.h"
#include "proto/codec.h"

enum { DEFAULT_TIMEOUT_MS = 5000, TIMEOUT_MS_MAX = 3600000, DEFAULT_QUIET_FRAMES = 30 };

CofferClient *client_create(ClientHost host) {
    CofferClient *client = NEW(CofferClient);
    client->host = host;
    client->timeout_ms = DEFAULT_TIMEOUT_MS;
    client->mirror.cues.quiet_frames = DEFAULT_QUIET_FRAMES;
    return client;
}

void client_destroy(CofferClient *client) {
    coffer_disconnect(client);
    requests_free(&client->requests);
    mirror_free(client);
    events_free(&client->events);
    catalog_destroy(client->catalog);
    download_free(&client->download);
    buffer_free(&client->login.claims);
    buffer_free(&client->exported);
    listening_free(&client->listening);
    buffer_free(&client->message);
    buffer_free(&client->opened);
    buffer_free(&client->parts);
    free(client);
}

void *client_context(const CofferClient *client) {
    return client->host.context;
}

int64_t client_timeout_ms(const CofferClient *client) {
    return client->timeout_ms;
}

void coffer_set_timeout(CofferClient *client, int64_t milliseconds) {
    client->timeout_ms = MIN_OF(MAX_OF(milliseconds, 1), TIMEOUT_MS_MAX);
}

void coffer_set_updates(CofferClient *client, unsigned choices) {
    client->update_choices = choices;
}

// One update, read to its end before any of it is applied.
typedef struct {
    LIST(WireAnswer) answers; // what is attached is the last one's
    Buffer text;
    Listing listing;
    bool is_repeated;
    Slice born;
    bool has_snapshot;
    WireSnapshot snapshot;
    size_t attached; // how many of the inventories belong to the answer
    SnapshotReader reader;
    LIST(Section) notices;
    Trade trade;
} Update;

int64_t coffer_clock_ms(const CofferClient *client) {
    const ToldClock *clock = &client->clock;
    return clock->told_ms + (clock->is_counting ? client->now_ms - clock->heard_at_ms : 0);
}

static bool read_snapshot(CofferClient *client, Update *update, const WireSnapshot *snapshot) {
    if (update->has_snapshot || (client->phase == PHASE_JOINING &&
                                 (update->reader.inventories.count || !download_adopt(client)))) {
        return false;
    }
    update->has_snapshot = true;
    update->snapshot = *snapshot;
    update->attached = update->reader.inventories.count;
    return true;
}

static bool read_changes(const CofferClient *client, Update *update, const WireChanges *changes) {
    const Inventory *base = coffer_inventory(client, changes->handle);
    if (base) {
        snapshot_read_changes(&update->reader, changes, base);
    }
    return base != NULL;
}

static bool read_section(CofferClient *client, Update *update, const Section *section) {
    switch (section->type) {
    case SECTION_WELCOME:
        return connecting_welcomed(client, &section->welcome);
    case SECTION_GOODBYE:
        connecting_dismissed(client, &section->goodbye, buffer_slice(&update->text));
        return true;
    case SECTION_CATALOG:
        return download_announced(client, &section->catalog);
    case SECTION_CATALOG_PART:
        return download_part(client, &section->catalog_part);
    case SECTION_ANSWER:
        LIST_ADD(update->answers, section->answer);
        return requests_await(&client->requests, update->answers.count - 1,
                              section->answer.sequence);
    case SECTION_DETAIL:
        buffer_append(&update->text, section->detail.text);
        return true;
    case SECTION_BORN:
        update->born = section->born.player;
        return true;
    case SECTION_REPEATED:
        update->is_repeated = true;
        return true;
    case SECTION_SNAPSHOT:
        return client->phase >= PHASE_JOINING && read_snapshot(client, update, &section->snapshot);
    case SECTION_CHANGES:
        return read_changes(client, update, &section->changes);
    case SECTION_PATCH:
    case SECTION_ORDER:
    case SECTION_INVENTORY:
    case SECTION_PLACEHOLDER:
    case SECTION_CONTAINER:
        update->reader.catalog = client->catalog;
        return client->catalog && snapshot_read(&update->reader, section);
    case SECTION_CLOCK:
        client->clock = (ToldClock){!section->clock.paused, section->clock.now_ms, client->now_ms};
        return true;
    case SECTION_TRADE:
    case SECTION_OFFERED:
        return trade_read(&update->trade, client->catalog, section);
    case SECTION_CLOSED:
    case SECTION_RETAGGED:
    case SECTION_FLAGS:
    case SECTION_PERMIT:
    case SECTION_NEWS:
    case SECTION_ASKED:
    case SECTION_MAILED:
    case SECTION_EVENT:
        LIST_ADD(update->notices, *section);
        return true;
    default:
        listing_take(&update->listing, client->catalog, section);
        return true;
    }
}

static void apply_notice(CofferClient *client, const Section *notice) {
    if (notice->type == SECTION_CLOSED) {
        mirror_close(client, notice->closed.handle, reason_from_wire(notice->closed.reason));
    } else if (notice->type == SECTION_FLAGS) {
        mirror_set_flags(client, notice->flags.names);
    } else if (notice->type == SECTION_PERMIT) {
        mirror_set_permit(client, &notice->permit);
    } else if (notice->type == SECTION_ASKED) {
        event_set_names(event_add(client, COFFER_EVENT_TRADE_ASKED), notice->asked.player,
                        (Slice){0});
    } else if (notice->type == SECTION_MAILED) {
        event_set_names(event_add(client, COFFER_EVENT_MAIL), notice->mailed.sender, (Slice){0});
    } else if (notice->type == SECTION_NEWS) {
        listening_heard_news(client, &notice->news);
    } else if (client->catalog && notice->type == SECTION_RETAGGED) {
        changes_report_tag(client, &notice->retagged);
    } else if (client->catalog) {
        listening_heard(client, &notice->event);
    }
}

// The chest that a message opens may take the place of one that it closes.
static void make_room_for_a_chest(CofferClient *client, const Update *update) {
    LIST_EACH (i, update->notices) {
        if (update->notices.at[i].type == SECTION_CLOSED &&
            client->mirror.reach.chest_count == OPEN_CHESTS_MAX) {
            apply_notice(client, &update->notices.at[i]);
        }
    }
}

static void apply(CofferClient *client, Update *update) {
    OpenChest *inventories = update->reader.inventories.at;
    size_t count = update->reader.inventories.count;
    size_t attached = update->has_snapshot ? update->attached : count;
    if (update->has_snapshot) {
        make_room_for_a_chest(client, update);
        mirror_apply(client, &update->snapshot, count ? inventories + attached : NULL,
                     count - attached);
    }
    LIST_EACH (i, update->notices) {
        apply_notice(client, &update->notices.at[i]);
    }
    trade_replace(client, &update->trade);
    QueuedEvent *event = NULL;
    LIST_EACH (i, update->answers) {
        event = requests_answered(client, &update->answers.at[i]);
    }
    if (event) {
        event_set_text(event, buffer_slice(&update->text));
        event_set_names(event, update->born, (Slice){0});
        event->shown.is_repeated = update->is_repeated;
        event->listing = update->listing;
        update->listing = (Listing){0};
        if (attached) {
            event->shown.inspected = event->inspected = inventories[0].inventory;
            inventories[0].inventory = NULL;
            listing_find_stacks(&event->listing, event->inspected);
        }
    }
    if (update->has_snapshot && client->phase == PHASE_JOINING) {
        connecting_joined(client);
    }
    if (update->reader.has_drifted) {
        requests_refresh(client);
    }
    requests_send_more(client);
}

static bool read_update(CofferClient *client, Slice message) {
    Update update = {0};
    bool is_sound = true;
    Reader reader = reader_of(message);
    while (is_sound && reader.rest.size && client->phase >= PHASE_AWAITING_WELCOME) {
        Section section;
        is_sound =
            wire_get(&reader, &section) == REASON_OK && read_section(client, &update, &section);
    }
    if (is_sound && client->phase >= PHASE_JOINING) {
        apply(client, &update);
    }
    snapshot_reader_free(&update.reader);
    buffer_free(&update.text);
    listing_free(&update.listing);
    trade_free(&update.trade);
    free(update.notices.at);
    free(update.answers.at);
    return is_sound;
}

static bool read_part(CofferClient *client, const WireUpdatePart *part) {
    if (client->parts.size + part->bytes.size > UPDATE_BYTES_MAX) {
        return false;
    }
    buffer_append(&client->parts, part->bytes);
    if (!part->last) {
        return true;
    }
    Buffer whole = client->parts; // a goodbye in it would free the client's
    client->parts = (Buffer){0};
    bool is_sound = read_update(client, buffer_slice(&whole));
    buffer_free(&whole);
    return is_sound;
}

static bool read_message(CofferClient *client, Slice sealed) {
    if (!seal_open(&client->seal, sealed, &client->opened)) {
        return false;
    }
    Slice message = buffer_slice(&client->opened);
    Reader reader = reader_of(message);
    if (reader_int(&reader, 2) != SECTION_UPDATE_PART) {
        return read_update(client, message);
    }
    Section section;
    reader = reader_of(message);
    return wire_get(&reader, &section) == REASON_OK && read_part(client, &section.update_part);
}

void client_receive(CofferClient *client, Slice message) {
    if (client->phase < PHASE_AWAITING_CHALLENGE) {
        return;
    }
    client->login.waited_ms = 0;
    bool is_sound = client->phase == PHASE_AWAITING_CHALLENGE
                        ? connecting_challenged(client, message)
                        : read_message(client, message);
    if (!is_sound) {
        connecting_retry(client, REASON_BAD_MESSAGE);
    }
}
