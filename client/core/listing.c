#include "core/client.h"
#include "formats/moved.h"

#include <inttypes.h>
#include <stdio.h>

// NULL for no text.
static const char *keep(Listing *listing, Slice text) {
    if (text.size == 0) {
        return NULL;
    }
    LIST_ADD(listing->texts, slice_alloc_text(text));
    return listing->texts.at[listing->texts.count - 1];
}

static void take_letter(Listing *listing, const WireLetter *letter) {
    const char *text = keep(listing, letter->text);
    LIST_ADD(listing->letters,
             (CofferLetter){letter->number, letter->unix_ms, keep(listing, letter->sender),
                            text ? text : "", .seconds = letter->seconds,
                            .is_returned = letter->is_returned});
}

static void take_record(Listing *listing, const WireRecord *record) {
    CofferRecord shown = {{record->number, record->unix_ms},
                          .by_game = record->by_game,
                          .undone_by = record->undone_by,
                          .by_support = record->by_support};
    shown.by = keep(listing, record->by);
    shown.cause = keep(listing, record->cause);
    shown.key = keep(listing, record->key);
    shown.world = keep(listing, record->world);
    shown.why = keep(listing, record->why);
    shown.about =
        (CofferOwner){(CofferOwnerKind)record->about.kind, keep(listing, record->about.name)};
    LIST_ADD(listing->records, (ListedRecord){shown, listing->moves.count});
}

static void take_move(Listing *listing, Catalog *catalog, const WireMoved *moved) {
    Move read = move_read(catalog, moved);
    LIST_ADD(listing->stacks, read.before);
    LIST_ADD(listing->stacks, read.after);
    CofferMove move = {.serial = moved->serial,
                       .count = moved->count,
                       .units = public_stack(read.after),
                       .was = public_stack(read.before)};
    move.from = (CofferOwner){(CofferOwnerKind)moved->from.kind, keep(listing, moved->from.name)};
    move.to = (CofferOwner){(CofferOwnerKind)moved->to.kind, keep(listing, moved->to.name)};
    move.item = keep(listing, moved->item);
    LIST_ADD(listing->moves, move);
}

static void take_flow(Listing *listing, const WireFlow *flow) {
    const char *item = keep(listing, flow->item);
    LIST_ADD(listing->flows,
             (CofferFlow){item, keep(listing, flow->cause), flow->made, flow->destroyed});
}

void listing_take_made(Listing *listing, const Catalog *catalog, Packed made) {
    for (WireMade stack; wire_unpack(&made, FIELD_MADE, &stack);) {
        const char *item = keep(listing, catalog_present_key(catalog, stack.item));
        LIST_ADD(listing->entries, (CofferEntry){item, .value = stack.serial});
    }
}

void listing_take_rolled(Listing *listing, const Catalog *catalog, Packed rolled) {
    for (WireTag amount; catalog && wire_unpack(&rolled, FIELD_AMOUNTS, &amount);) {
        const char *item = keep(listing, catalog_present_key(catalog, amount.name));
        LIST_ADD(listing->rolled, (CofferAmount){item, amount.value});
    }
}

void listing_take_exchange(Listing *listing, const Catalog *catalog, const WireEvent *event) {
    Packed list = event->price;
    for (WireTag part; wire_unpack(&list, FIELD_AMOUNTS, &part);) {
        const char *item = keep(listing, catalog_present_key(catalog, part.name));
        LIST_ADD(listing->entries, (CofferEntry){item, .value = part.value});
    }
    list = event->goods;
    for (WireGoods goods; wire_unpack(&list, FIELD_GOODS, &goods);) {
        const char *item = keep(listing, catalog_present_key(catalog, goods.item));
        LIST_ADD(listing->entries,
                 (CofferEntry){item, .value = goods.count, .serial = goods.serial,
                               .is_received = goods.is_received, .is_inside = goods.is_inside});
    }
}

void listing_take(Listing *listing, Catalog *catalog, const Section *section) {
    const WireEntry *entry = &section->entry;
    switch (section->type) {
    case SECTION_ENTRY:
        LIST_ADD(listing->entries,
                 (CofferEntry){keep(listing, entry->name), entry->seconds, entry->is_public,
                               entry->with_session, entry->value, .verbs = entry->verbs,
                               .container = keep(listing, entry->container), .quota = entry->quota,
                               .period = entry->period});
        break;
    case SECTION_STEP:
        LIST_ADD(listing->entries,
                 (CofferEntry){.value = section->step.value, .leftover = section->step.leftover});
        break;
    case SECTION_LETTER:
        take_letter(listing, &section->letter);
        break;
    case SECTION_RECORD:
        take_record(listing, &section->record);
        break;
    case SECTION_MOVED:
        take_move(listing, catalog, &section->moved);
        break;
    case SECTION_FLOW:
        take_flow(listing, &section->flow);
        break;
    case SECTION_ROLLED:
        listing_take_rolled(listing, catalog, section->rolled.items);
        break;
    case SECTION_MORE:
        listing->has_more = true;
        listing->more = section->more;
        break;
    default:
        break;
    }
}

void listing_find_stacks(Listing *listing, const Inventory *mailbox) {
    LIST_EACH (i, listing->letters) {
        char key[24];
        snprintf(key, sizeof key, "%" PRId64, listing->letters.at[i].number);
        listing->letters.at[i].stacks = coffer_find_container(mailbox, key);
    }
}

void listing_free(Listing *listing) {
    LIST_EACH (i, listing->texts) {
        free(listing->texts.at[i]);
    }
    LIST_EACH (i, listing->stacks) {
        stack_release(listing->stacks.at[i]);
    }
    free(listing->stacks.at);
    free(listing->texts.at);
    free(listing->entries.at);
    free(listing->letters.at);
    free(listing->records.at);
    free(listing->moves.at);
    free(listing->flows.at);
    free(listing->rolled.at);
}

static const Listing *listing_of(const CofferEvent *answer) {
    return &((const QueuedEvent *)answer)->listing;
}

const CofferEntry *coffer_entry(const CofferEvent *answer, size_t index) {
    const Listing *listing = listing_of(answer);
    return index < listing->entries.count ? &listing->entries.at[index] : NULL;
}

const CofferAmount *coffer_rolled(const CofferEvent *answer, size_t index) {
    const Listing *listing = listing_of(answer);
    return index < listing->rolled.count ? &listing->rolled.at[index] : NULL;
}

const CofferLetter *coffer_letter(const CofferEvent *answer, size_t index) {
    const Listing *listing = listing_of(answer);
    return index < listing->letters.count ? &listing->letters.at[index] : NULL;
}

const CofferRecord *coffer_record(const CofferEvent *answer, size_t index) {
    const Listing *listing = listing_of(answer);
    return index < listing->records.count ? &listing->records.at[index].shown : NULL;
}

const CofferMove *coffer_record_move(const CofferEvent *answer, size_t record, size_t index) {
    const Listing *listing = listing_of(answer);
    if (record >= listing->records.count) {
        return NULL;
    }
    size_t first = listing->records.at[record].first_move;
    size_t end = record + 1 < listing->records.count ? listing->records.at[record + 1].first_move
                                                     : listing->moves.count;
    return index < end - first ? &listing->moves.at[first + index] : NULL;
}

const CofferFlow *coffer_flow(const CofferEvent *answer, size_t index) {
    const Listing *listing = listing_of(answer);
    return index < listing->flows.count ? &listing->flows.at[index] : NULL;
}

bool coffer_search_on(const CofferEvent *answer, CofferSearch *search) {
    const Listing *listing = listing_of(answer);
    if (listing->has_more) {
        search->since_ms = listing->more.since_ms;
        search->after = listing->more.after;
    }
    return listing->has_more;
}
